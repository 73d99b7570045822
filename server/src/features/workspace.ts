import { setImmediate } from 'node:timers/promises';
import { URI } from 'vscode-uri';
import { textsOf } from '../atf/parse';
import type { AtfFile, AtfText } from '../atf/tree';
import { filesAt, readText } from './atf-files';
import type { Document } from './document';

/** A file is read text by text, so it may be as large as all of CDLI. */
const MAX_MIB = 128;

/** What one feature keeps of every text in the workspace. Trees of closed files are dropped, to save memory. */
export class WorkspaceIndex<T> {
  private readonly saved = new Map<string, readonly T[]>();
  private readonly ofText = new WeakMap<AtfText, T>();
  private readonly ofFile = new WeakMap<AtfFile, readonly T[]>();

  constructor(
    private readonly digest: (text: AtfText) => T,
    private readonly open: ReadonlyMap<string, Document>,
  ) {}

  /**
   * Each file's digests, one a text, as far as the workspace has been read. An open document stands in for its file.
   * A file's array keeps its identity until the file changes.
   */
  *entries(): Iterable<[uri: string, digests: readonly T[]]> {
    for (const [uri, { file }] of this.open) yield [uri, this.digestsOf(file)];
    for (const entry of this.saved) if (!this.open.has(entry[0])) yield entry;
  }

  /** Digests a file from disk text by text. It replaces the file's old digests once it is `done`. */
  reading(uri: string): { add(text: AtfText): void; done(): void } {
    const digests: T[] = [];
    return { add: (text) => digests.push(this.digest(text)), done: () => this.saved.set(uri, digests) };
  }

  forget(uri: string): void {
    this.saved.delete(uri);
  }

  private digestOf(text: AtfText): T {
    if (!this.ofText.has(text)) this.ofText.set(text, this.digest(text));
    return this.ofText.get(text)!;
  }

  private digestsOf(file: AtfFile): readonly T[] {
    const digests = this.ofFile.get(file) ?? file.texts.map((text) => this.digestOf(text));
    this.ofFile.set(file, digests);
    return digests;
  }
}

/** The `.atf` and `.glo` files of the editor's folders, read once in the background and again when they change. */
export class Workspace {
  /** The text of each `.glo` file, by URI. */
  readonly glossaries = new Map<string, string>();
  private readonly indexes: WorkspaceIndex<unknown>[] = [];
  private readonly listeners: (() => void)[] = [];
  private readonly known = new Set<string>();
  private work: Promise<void> = Promise.resolve();

  constructor(private readonly open: ReadonlyMap<string, Document>) {}

  /** Call it before the first `read`. */
  index<T>(digest: (text: AtfText) => T): WorkspaceIndex<T> {
    const index = new WorkspaceIndex(digest, this.open);
    this.indexes.push(index);
    return index;
  }

  /** Settles when all that was asked for has been read. */
  ready(): Promise<void> {
    return this.work;
  }

  /** Called after files on disk have been read. */
  onDidRead(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Reads a file or a folder, or forgets it if it is gone. */
  read(uri: string): void {
    const { scheme, fsPath } = URI.parse(uri);
    if (scheme !== 'file') return;
    this.work = this.work.then(async () => {
      const paths = await filesAt(fsPath, ['.atf', '.glo']).catch(() => []);
      if (paths.length === 0) this.forget(uri);
      // One file that fails must not keep the others from being read, now or later.
      for (const path of paths) await this.readFile(path).catch((error) => console.error(`${path}:`, error));
      for (const listener of this.listeners) listener();
    });
  }

  forget(uri: string): void {
    for (const known of this.known) {
      if (known !== uri && !known.startsWith(`${uri}/`)) continue;
      this.known.delete(known);
      this.glossaries.delete(known);
      for (const index of this.indexes) index.forget(known);
    }
  }

  private async readFile(path: string): Promise<void> {
    const uri = URI.file(path).toString();
    const source = (await readText(path, MAX_MIB).catch(() => undefined))?.replace(/^\ufeff/, '');
    if (source === undefined) return this.forget(uri);
    this.known.add(uri);
    if (/\.glo$/i.test(path)) {
      this.glossaries.set(uri, source);
      return;
    }
    const readings = this.indexes.map((index) => index.reading(uri));
    for (const text of textsOf(source)) {
      for (const reading of readings) reading.add(text);
      await setImmediate();
    }
    for (const reading of readings) reading.done();
  }
}
