import type { SignHit, SignResults } from '../features/sign-search';
import type { CommandTarget } from './session';

export const SEARCH_SIGNS = 'emebal/searchSigns';

/** Typed signs, or a selection. */
export type SignQuery = { readonly query: string } | CommandTarget;

export interface ShownHit extends SignHit {
  /** The line that the hit starts in, cut short if it is long. */
  readonly line: string;
}

export type SearchAnswer =
  (Omit<SignResults, 'hits'> & { readonly hits: readonly ShownHit[] }) | { readonly refusal: string };
