/** The messages about English that the server and the client share. */
import type { InlineEnglish } from '../features/inline-english';
import type { LiveStatus } from '../features/live-translations';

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

export type { InlineEnglish };

/** Server to client, whenever it changes. */
export const STATUS = 'emebal/status';

export type StatusParams = LiveStatus;
