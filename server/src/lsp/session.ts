import type {
  ClientCapabilities,
  CodeAction,
  CompletionItem,
  Connection,
  DocumentHighlight,
  ServerCapabilities,
} from 'vscode-languageserver/node';
import type { Edit, Position, Problem, Range } from '../atf/tree';
import type { Document } from '../features/document';
import type { Workspace } from '../features/workspace';
import type { Settings } from './settings';

/** What the server's parts share. */
export interface Session {
  readonly connection: Connection;
  /** The open documents by URI, always parsed up to their last edit. */
  readonly documents: ReadonlyMap<string, Document>;
  readonly workspace: Workspace;
  settings(): Settings;
  /** What the editor can do. It is known once the first `settingsChanged` is called. */
  client(): ClientCapabilities;
}

export interface HoverSection {
  readonly markdown: string;
  readonly range?: Range;
}

/** A command's one argument. VS Code's client supplies the active editor's when there is none. */
export interface CommandTarget {
  readonly uri: string;
  readonly range: Range;
}

/** Edits are applied as one undo step, and only if the document has not changed meanwhile. */
export interface CommandOutcome {
  readonly edits?: readonly Edit[];
  readonly select?: Range;
  readonly message?: string;
}

type Soon<T> = T | Promise<T>;

export type Command = (document: Document, target: CommandTarget) => Soon<CommandOutcome>;

/**
 * One part of the server. Where several parts answer a request, the server joins their answers in order. A part
 * registers the requests that it alone answers on the connection.
 */
export interface Part {
  readonly capabilities?: ServerCapabilities;
  readonly commands?: Readonly<Record<string, Command>>;
  problems?(document: Document): readonly Problem[];
  hover?(document: Document, position: Position): Soon<HoverSection | undefined>;
  complete?(document: Document, position: Position): readonly CompletionItem[];
  highlights?(document: Document, position: Position): readonly DocumentHighlight[];
  /** Actions other than the fixes of problems. */
  actions?(document: Document, range: Range): readonly CodeAction[];
  /** After a document is opened or edited. */
  changed?(document: Document): void;
  closed?(uri: string): void;
  settingsChanged?(): void;
  shutdown?(): Soon<void>;
}
