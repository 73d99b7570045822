/** The reasons for leaving a pair out of training. */
import type { MarkedWord } from '../../../server/src/translation/formats/compact';
import { bare, isLegible, LEANING } from './english';
import type { Example } from './example';

const FOREIGN_WORDS = new Set(
  `der das und ist nicht von des dem den ein eine für mit sich auf zu hat ich er sie wird sohn könig les et du est pour
  une dans qui il roi fils`.split(/\s+/),
);

/** Letters that the vocabulary has. Any other is a scanning error or too rare to learn. */
const UNUSUAL = /[^ -~…°—–§×ʾʿšŠṣṢṭṬśŚḫḪḥĝĜŋāēīūĀĒĪŪâêîûôöáéíúàìùÁÉÍÚÀÌÙαβγδεζηθμπρ]/u;

/** A logogram or a numeral stands for more English than its letters suggest. */
function sizeOf(words: readonly MarkedWord[]): number {
  return words.reduce((size, word) => size + (isLegible(word) ? 4 + word.text.length / 2 : 0), 0);
}

const hasGap = (words: readonly MarkedWord[]): boolean => words.some(({ text }) => text.includes('…'));

export function faultOf({ lines, english, domain }: Example): string | undefined {
  const source = lines.flat();
  const legible = source.filter(isLegible);
  const words = english.filter(isLegible);
  if (legible.length === 0) return 'no legible source';
  // A few signs beside a break teach the model to leave them alone.
  if (words.length === 0) return english.length > 0 && legible.length <= 3 && hasGap(source) ? undefined : 'no English';

  const foreign = words.filter((word) => FOREIGN_WORDS.has(bare(word))).length;
  if (foreign > words.filter((word) => LEANING.has(bare(word))).length) return 'not English';
  if (english.some(({ text }) => UNUSUAL.test(text))) return 'stray characters';
  // The colons that say “means” in a commentary are not in the input, so the model would say it of any rare word.
  if (domain === 'scholarly' && words.some((word) => bare(word) === 'means')) return 'commentary';
  const isDitto = source.length <= 3 && source.some(({ text }) => /^(?:KI\.)?MIN$/.test(text));
  if (isDitto && !words.some((word) => /ditto|alternativ/.test(bare(word)))) return 'ditto spelt out';
  // Some editions' ditto marks are missing from the corpus. A determinative that stands alone shows where one was.
  const marksDitto = source.some(({ text }) => /MIN|min$|^\{[^}]+\}$/.test(text));
  if (!marksDitto && words.some((word) => bare(word) === 'ditto')) return 'ditto with no sign';

  const [read, said] = [sizeOf(legible), sizeOf(words)];
  if (said > 2.9 * read + 16) return 'English too long';
  // A broken manuscript often has the English of the whole composition's line.
  if (hasGap(source) && !hasGap(english) && said > 2 * read + 6) return 'English of a lost line';
  const whole = legible.filter(({ text }) => !text.includes('…'));
  const allowance = english.length > words.length ? 0.35 : 0.55;
  return said < allowance * sizeOf(whole) - 5 ? 'English too short' : undefined;
}

/** Whether few of the words on both sides find a partner, as when the English belongs to the next line. */
export function isMisaligned({ lines, english }: Example, links: Float32Array): boolean {
  const source = lines.flat();
  const partnered = [new Set<number>(), new Set<number>()] as const;
  for (const [at, link] of links.entries()) {
    if (link < 0.25) continue;
    partnered[0].add(at % source.length);
    partnered[1].add(Math.floor(at / source.length));
  }
  const shares = [source, english].map((words, side) => {
    const telling = [...words.keys()].filter((at) => isLegible(words[at]!) && !LEANING.has(bare(words[at]!)));
    return (telling.filter((at) => partnered[side]!.has(at)).length + 1) / (telling.length + 1);
  });
  return Math.min(...shares) < 0.3;
}
