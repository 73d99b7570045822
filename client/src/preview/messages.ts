/** What the extension and its webview say to each other. */
import type { Layout } from '../../../server/src/features/edition/layout';
import type { EditionParams } from '../../../server/src/lsp/preview-messages';

/** A row of the file, and how far down the view it stands, from 0 to 1. */
export interface Place {
  readonly row: number;
  readonly height: number;
}

/** What VS Code keeps of the panel while it is hidden, and over a reload. */
export interface PanelState {
  readonly uri: string;
  readonly layout: Layout;
  readonly place: Place;
}

export type ToWebview =
  | { readonly kind: 'open'; readonly state: PanelState }
  | { readonly kind: 'edition'; readonly edition: EditionParams }
  | { readonly kind: 'gone' }
  | { readonly kind: 'cursor'; readonly row: number; readonly reveal: boolean }
  | { readonly kind: 'doubt'; readonly found: number | string }
  | { readonly kind: 'follow'; readonly place: Place };

export type FromWebview =
  | { readonly kind: 'ready' }
  | { readonly kind: 'state'; readonly state: PanelState; readonly byUser: boolean }
  | { readonly kind: 'go'; readonly row: number }
  | { readonly kind: 'doubtful'; readonly after: number }
  | { readonly kind: 'export' };
