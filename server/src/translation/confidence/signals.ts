/**
 * The cheap evidence from which confidence is predicted. Most misses are right translations worded otherwise, so much of
 * it tells how settled the wording is, not whether the sense is right.
 */
import { baseLanguage } from '../../atf/languages';
import type { Hypothesis } from '../../inference/protocol';
import { isName } from '../../lexicon/gloss';
import type { Profile } from '../../lexicon/profile';
import { type GlossedWord, isMinor } from '../alignment';
import { logProbabilityOf } from '../choosing';
import { damageOf, isLost } from '../damage';
import type { Rendering, SaidWord } from '../rendering';

export type Signals = Readonly<Record<string, number>>;

/** About this many of a token's character n-grams reach back into the token before it. */
const OVERLAP = 2.5;
/** The logarithm of the usual number of letters for each sign. */
const USUAL_RATIO = 1.2;
/** Figures that have passed the check on numbers are as good as a usual wording. */
const CHECKED = 0.9;
/** Counts above about 3,000 say no more. */
const MAX_LOG_COUNT = 8;

/** Words that could be looked up: whole, and not numerals. */
export function wholeWords(source: readonly GlossedWord[]): GlossedWord[] {
  return source.filter(({ word }) => !word.signs.some((sign) => isLost(sign) || sign.kind === 'number'));
}

const shareOf = <T>(items: readonly T[], test: (item: T) => boolean): number =>
  items.reduce((count, item) => count + Number(test(item)), 0) / Math.max(items.length, 1);

/** The share of character n-grams that would match if the model's odds, raised to a power, were the true ones. */
function expectedMatch({ text, ends, logProbabilities }: Hypothesis, power: number): number {
  let sum = 0;
  let before = 1;
  for (let token = 0; token < ends.length - 1; token++) {
    const length = ends[token]! - (ends[token - 1] ?? 0);
    const probability = Math.exp(power * logProbabilities[token]!);
    sum += probability * (length - Math.min(length, OVERLAP) * (1 - before));
    before = probability;
  }
  return sum / Math.max(text.length, 1);
}

function ofSearch({ chosen, rivals }: Rendering): Signals {
  const total = logProbabilityOf(chosen);
  return {
    probability: Math.exp(total / chosen.logProbabilities.length),
    expectedMatch: expectedMatch(chosen, 1),
    lenientMatch: expectedMatch(chosen, 0.4),
    surprise: Math.log(0.01 - total / (chosen.text.length + 1)),
    leastLikely: Math.exp(Math.min(...chosen.logProbabilities)),
    shareOfBeam: 1 / rivals.reduce((sum, rival) => sum + Math.exp(logProbabilityOf(rival) - total), 1),
  };
}

function ofEnglish({ said, usual, source }: Rendering): Signals {
  const isFigures = ({ text }: SaidWord): boolean => text[0]! <= '9';
  const letters = said.reduce((sum, { text }) => sum + text.length, 0);
  const byLetter = (value: (word: SaidWord) => number): number =>
    said.reduce((sum, word) => sum + word.text.length * value(word), 0) / Math.max(letters, 1);
  const usage = (word: SaidWord): number => (isFigures(word) ? CHECKED : Math.min(1, usual.get(word.text) ?? 0));
  const present = new Set(said.map(({ text }) => text));
  let [found, expected] = [1, 2];
  for (const [word, share] of usual) {
    const due = word.length * Math.min(1, share) ** 2;
    expected += due;
    if (present.has(word)) found += due;
  }
  const signs = source.reduce((sum, { word }) => sum + word.signs.filter((sign) => !isLost(sign)).length, 1);
  return {
    usualWords: byLetter(usage),
    usualAndLikely: byLetter((word) => usage(word) * word.probability),
    usualFound: found / expected,
    wordLength: Math.log(Math.max(letters, 1) / Math.max(said.length, 1)),
    oddLength: Math.abs(Math.log((letters + 3) / signs) - USUAL_RATIO),
    figures: byLetter((word) => Number(isFigures(word))),
    minorWords: shareOf(said, ({ text }) => isMinor(text)),
    capitals: shareOf(said, ({ text }) => text[0] !== text[0]!.toLowerCase() && !isMinor(text)),
  };
}

function ofSource({ source }: Rendering): Signals {
  const { legible, restored, worn, lost } = damageOf(source.map(({ word }) => word));
  const whole = wholeWords(source);
  const counts = whole.map(({ glosses: [gloss] }) => Math.log1p(gloss && !gloss.guess ? gloss.count : 0));
  return {
    lost: lost / (lost + legible),
    restored: restored / legible,
    worn: worn / legible,
    unknown: shareOf(whole, ({ glosses }) => glosses.length === 0),
    names: shareOf(whole, ({ glosses: [gloss] }) => gloss !== undefined && isName(gloss.partOfSpeech)),
    rarest: Math.min(MAX_LOG_COUNT, ...counts),
  };
}

/** A unit's pieces count by their length. */
export function signalsOf(renderings: readonly Rendering[], { language, period, genre }: Profile): Signals {
  const length = renderings.reduce((sum, { english }) => sum + english.length + 1, 0);
  const signals: Record<string, number> = {};
  for (const rendering of renderings) {
    const weight = (rendering.english.length + 1) / length;
    for (const group of [ofSearch(rendering), ofEnglish(rendering), ofSource(rendering)])
      for (const name in group) signals[name] = (signals[name] ?? 0) + weight * group[name]!;
  }
  signals.length = Math.log(length);
  for (const kind of [baseLanguage(language), period, genre]) if (kind !== 'unknown') signals[kind] = 1;
  return signals;
}
