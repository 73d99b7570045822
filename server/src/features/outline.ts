import { type DocumentSymbol, type FoldingRange, SymbolKind } from 'vscode-languageserver';
import type { AtfFile, Header, Range, TagLine } from '../atf/tree';
import { lastContentRow, type Section, sectionsOf } from './sections';

const KINDS: Partial<Record<TagLine['level'], SymbolKind>> = {
  object: SymbolKind.Package,
  surface: SymbolKind.Class,
  column: SymbolKind.Field,
  heading: SymbolKind.String,
};

export const titleOf = ({ id, name }: Header): string => [id, name].filter(Boolean).join(' = ');

export function outlineOf(file: AtfFile): DocumentSymbol[] {
  const rows = (first: number, last: number): Range => ({
    start: { line: first, character: 0 },
    end: { line: last, character: file.rows[last]!.length },
  });
  const symbolOf = ({ tag, lastRow, sections }: Section): DocumentSymbol => ({
    name: tag.source.trim().replace(/^@(h\d\s+|m=)?/, '') || '@',
    kind: KINDS[tag.level] ?? SymbolKind.Namespace,
    range: rows(tag.row, lastRow),
    selectionRange: rows(tag.row, tag.row),
    children: sections.map(symbolOf),
  });
  return file.texts.flatMap((text) => {
    const children = sectionsOf(text).map(symbolOf);
    const name = titleOf(text.header);
    if (!name) return children;
    const range = rows(text.firstRow, lastContentRow(text));
    return { name, kind: SymbolKind.File, range, selectionRange: rows(text.firstRow, text.firstRow), children };
  });
}

export function foldsOf(file: AtfFile): FoldingRange[] {
  const folds: FoldingRange[] = [];
  const visit = ({ range, children = [] }: DocumentSymbol): void => {
    if (range.end.line > range.start.line) folds.push({ startLine: range.start.line, endLine: range.end.line });
    children.forEach(visit);
  };
  outlineOf(file).forEach(visit);
  return folds;
}
