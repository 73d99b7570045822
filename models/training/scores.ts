import { chrfCounts, chrfOf } from '../../server/src/translation/chrf';
import { bleuCounts, bleuOf } from './bleu';

export type Comparison = readonly [english: string, reference: string];

export interface Scores {
  readonly chrf: number;
  readonly bleu: number;
  /** √(BLEU × chrF++), the measure of the Deep Past challenge. */
  readonly deepPast: number;
  /** Our length over the editors', in characters. */
  readonly length: number;
}

function summed(comparisons: readonly Comparison[], count: (english: string, reference: string) => number[]): number[] {
  return comparisons
    .map(([english, reference]) => count(english, reference))
    .reduce((sums, counts) => counts.map((value, at) => value + (sums[at] ?? 0)), []);
}

export function scoresOf(comparisons: readonly Comparison[]): Scores {
  const counts = summed(comparisons, (english, reference) => chrfCounts(english, reference, 2));
  const bleu = bleuOf(summed(comparisons, bleuCounts));
  const [said = 0, wanted = 1] = summed(comparisons, (english, reference) => [english.length, reference.length]);
  // The last two orders are chrF++'s words.
  return { chrf: chrfOf(counts.slice(0, -6)), bleu, deepPast: Math.sqrt(bleu * chrfOf(counts)), length: said / wanted };
}
