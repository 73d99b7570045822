/** Makes the English brackets answer to the source's. Editions differ: many bracket only the transliteration. */
import type { MarkedWord } from '../../../server/src/translation/formats/compact';
import { bare, isGap, isLegible, LEANING } from './english';
import type { Example } from './example';

const LINKED = 0.25;

export function withMatchingBrackets(example: Example, links: Float32Array): Example {
  const source = example.lines.flat();
  const legible = source.filter(isLegible);
  const restored = legible.filter((word) => word.restored).length;
  const gaps = source.filter((word) => word.text.includes('…'));
  const isBroken = gaps.some((word) => word.restored || !isGap(word));
  const edited = example.english.some((word) => word.restored);

  /** The source word behind each English word. A small word goes with the next, and any other with the one before. */
  const linked = example.english.map((word, j) => {
    const row = links.subarray(j * source.length, (j + 1) * source.length);
    const strongest = row.reduce((a, b) => Math.max(a, b), 0);
    return strongest > (LEANING.has(bare(word)) ? 0.5 : LINKED) ? source[row.indexOf(strongest)] : undefined;
  });
  const behind = (j: number): MarkedWord | undefined => {
    const [before, after] = [linked.slice(0, j).findLast(Boolean), linked.slice(j).find(Boolean)];
    return linked[j] ?? (LEANING.has(bare(example.english[j]!)) ? (after ?? before) : (before ?? after));
  };

  const english = example.english.map((word, j): MarkedWord => {
    if (restored === legible.length) return { ...word, restored: true };
    if (!isLegible(word) && !isGap(word)) return { ...word, restored: word.restored && restored > 0 };
    if (isGap(word)) return { ...word, restored: edited ? word.restored && (isBroken || restored > 0) : isBroken };
    if (restored > 0)
      return edited ? word : { ...word, restored: behind(j)?.restored === true && isLegible(behind(j)!) };
    // The editor's guess at what a break held is not for the model to imitate.
    const guessed = word.restored && isBroken && !(linked[j] && isLegible(linked[j])) && !LEANING.has(bare(word));
    return guessed && !legible.some(({ text }) => text.includes('…'))
      ? { text: word.text.replace(/^.*?(?=[,;:.]?$)/, '…'), restored: true }
      : { ...word, restored: word.restored && isBroken && LEANING.has(bare(word)) };
  });
  return { ...example, english };
}
