import type { Sense } from '../gloss';

/** One way to take a word apart. It is worked out by rule, and no edition vouches for it. */
export interface Analysis {
  readonly lemma: Sense;
  /** `uštābilakkum`. For Sumerian, the morphemes: `mu.na.n.du`. */
  readonly normalised: string;
  /** Plain text: `Š perfect, 1st or 3rd singular, ventive, “to you” (m.)`. */
  readonly parse: string;
  /** What speaks against it, roughly as a negative log-probability. */
  readonly cost: number;
  /** Its part of the likelihood of all the word's analyses, from 0 to 1. */
  readonly share: number;
}

export type Candidate = Omit<Analysis, 'share'>;

/** Rivals this far behind the best are not worth a reader's time. */
const MARGIN = 5;
const MOST = 5;

export function ranked(candidates: readonly Candidate[]): Analysis[] {
  const sorted = candidates.toSorted((a, b) => a.cost - b.cost);
  const best = sorted[0]?.cost ?? 0;
  const total = sorted.reduce((sum, { cost }) => sum + Math.exp(best - cost), 0);
  return sorted
    .filter(({ cost }) => cost <= best + MARGIN)
    .slice(0, MOST)
    .map((analysis) => ({ ...analysis, share: Math.exp(best - analysis.cost) / total }));
}
