/** The messages about the panel and export that the server and the client share. */
import type { Layout } from '../features/edition/layout';
import type { Edition } from '../features/edition/live-edition';

/** Client to server: what the panel shows. The answer is `EDITION`, again whenever it changes. */
export const PREVIEW = 'emebal/preview';

export interface Shown {
  readonly uri: string;
  readonly row: number;
  readonly layout: Layout;
}

export interface PreviewParams {
  /** Undefined when the panel is closed or hidden. */
  readonly shown?: Shown;
  /** The panel is empty, and needs the edition even if it is the one that was last sent. */
  readonly fresh?: boolean;
}

/** Server to client: the edition of the rows around the panel's own. */
export const EDITION = 'emebal/edition';

export interface EditionParams extends Edition {
  readonly uri: string;
  readonly cuneiformFont: string;
}

/** Client to server, with a place in the panel: the row of the next doubtful line after it, or why there is none. */
export const NEXT_DOUBT = 'emebal/nextDoubt';

/** Client to server: a request for the content of an exported file. It reports progress and can be cancelled. */
export const EXPORT = 'emebal/export';

export interface ExportParams {
  readonly uri: string;
  readonly format: 'html' | 'csv' | 'atf';
  readonly layout: Layout;
  readonly workDoneToken?: string;
}
