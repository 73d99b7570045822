import type { Word } from '../../atf/tree';

/** Words in one language, from one line or from several: what a model reads in one call. */
export interface Stretch {
  /** The full tag, declared or guessed. */
  readonly language: string;
  readonly lines: readonly (readonly Word[])[];
}

/** How a model wants its input spelt, and how its output turns back into English. */
export interface InputFormat {
  /** The string for the tokenizer. It depends on nothing but the stretch. */
  input(stretch: Stretch): string;
  english(output: string): string;
  /** Whether the model is shown restorations and brackets its English to match. */
  readonly keepsBrackets: boolean;
}
