import { SymbolKind, type WorkspaceSymbol } from 'vscode-languageserver';
import { titleOf } from './outline';
import type { Workspace, WorkspaceIndex } from './workspace';

const MAX_SYMBOLS = 500;

/** Editions differ in blanks, commas and leading zeros: `SAA 10, 001` is found by `saa10 1`. */
const termsOf = (title: string): string[] =>
  (
    title
      .normalize()
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? []
  ).map((term) => term.replace(/^0+(?=\d)/, ''));

/** The workspace's texts, by number and name. */
export class TextSymbols {
  private readonly index: WorkspaceIndex<{ title: string; terms: string; row: number }>;

  constructor(workspace: Workspace) {
    this.index = workspace.index(({ header, firstRow }) => {
      // A copy, since a slice would keep its whole file in memory.
      const title = structuredClone(titleOf(header));
      return { title, terms: termsOf(title).join(' '), row: firstRow };
    });
  }

  matching(query: string): WorkspaceSymbol[] {
    const wanted = termsOf(query).join(' ');
    const symbols: WorkspaceSymbol[] = [];
    for (const [uri, texts] of this.index.entries())
      for (const { title, terms, row } of texts) {
        if (!title || !(terms.includes(wanted) || title.includes(query))) continue;
        const start = { line: row, character: 0 };
        symbols.push({ name: title, kind: SymbolKind.File, location: { uri, range: { start, end: start } } });
        if (symbols.length === MAX_SYMBOLS) return symbols;
      }
    return symbols;
  }
}
