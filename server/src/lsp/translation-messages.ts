/** The messages about English that the server and the client share. */
import type { Doubt, Shade } from '../translation/types';

/** Client to server: where the user is looking. The answer is `INLINE`, again whenever it changes. */
export const VIEW = 'emebal/view';

export interface ViewParams {
  readonly uri: string;
  readonly cursorRow: number;
  readonly visible: readonly (readonly [first: number, last: number])[];
}

/** Server to client: all the English to draw in and around the visible rows. */
export const INLINE = 'emebal/inline';

export interface InlineParams {
  readonly uri: string;
  readonly version: number;
  readonly lines: readonly InlineEnglish[];
}

export interface InlineEnglish {
  readonly row: number;
  readonly text: string;
  /** `own` is a scholar's translation; `stale` stands until an edited line's new English is ready. */
  readonly style: Shade | 'own' | 'stale';
  readonly doubts: readonly Doubt[];
  /** How many columns to leave after the line, so that the English lines up. */
  readonly indent: number;
}

/** Server to client, whenever it changes. */
export const STATUS = 'emebal/status';

export interface StatusParams {
  readonly model: string;
  /** `cpu, int8`; undefined while no model is loaded. */
  readonly device: string | undefined;
  readonly waiting: number;
  readonly error: string | undefined;
}
