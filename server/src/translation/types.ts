import type { AtfText, Span, TextLine } from '../atf/tree';

export type Grouping = 'line' | 'passage';

/** A line or a passage: what gets one translation. */
export interface Unit {
  readonly text: AtfText;
  readonly lines: readonly TextLine[];
}

export type Shade = 'high' | 'fair' | 'low' | 'poor';

/** One model call. */
export interface Part {
  readonly language: string;
  readonly input: string;
  /** The best hypothesis, before any repair. */
  readonly output: string;
}

/** A piece of the English to look at twice. */
export interface Doubt extends Span {
  readonly kind: 'unlikely' | 'name' | 'number' | 'negation';
}

export interface Translated {
  readonly english: string;
  readonly language: string;
  /** The predicted chrF divided by 100. */
  readonly confidence: number;
  readonly shade: Shade;
  readonly calibrated: boolean;
  /** Why the confidence is no higher, in words. */
  readonly reasons: readonly string[];
  readonly doubts: readonly Doubt[];
  readonly alternatives: readonly string[];
  readonly parts: readonly Part[];
}

export interface Untranslated {
  readonly english: null;
  readonly language: string;
  readonly reason: string;
  /** Whether the model was missing or broke down. Only the editor's queue gives this: a `Translator` rejects. */
  readonly failed?: true;
  /** Whether it is its language that no model at hand can read. */
  readonly untrained?: true;
  /** Whether there is a model to download that would translate it. */
  readonly downloadable?: true;
  readonly parts: readonly Part[];
}

export type Translation = Translated | Untranslated;
