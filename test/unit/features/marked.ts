import { parse } from '../../../server/src/atf/parse';
import { Workspace } from '../../../server/src/features/workspace';

export const ORACC = '&X000001 = Sample\n#project: test\n#atf: lang akk\n#atf: use unicode\n#atf: use mylines\n';
export const CDLI = '&P900001 = Sample\n#atf: lang sux\n';

/** A source whose `‸` is the cursor, or whose two `‸` are a selection. */
export function marked(fixture: string) {
  const parts = fixture.split('‸');
  const after = (count: number) => {
    const rows = parts
      .slice(0, count)
      .join('')
      .split(/\r\n?|\n/);
    return { line: rows.length - 1, character: rows.at(-1).length };
  };
  const range =
    parts.length === 1 ? { start: after(0), end: after(0) } : { start: after(1), end: after(parts.length - 1) };
  return { file: parse(parts.join('')), position: range.end, range };
}

/** A workspace of open documents, whose names are their URIs. */
export function workspaceOf(sources: Record<string, string>) {
  const documents = new Map();
  const open = (uri: string, source: string) => documents.set(uri, { uri, version: 1, file: parse(source) });
  for (const [uri, source] of Object.entries(sources)) open(uri, source);
  const textAt = ({ uri, range: { start, end } }) => {
    const rows = documents.get(uri).file.rows.slice(start.line, end.line + 1);
    rows.push(rows.pop().slice(0, end.character));
    return rows.join('\n').slice(start.character);
  };
  return { workspace: new Workspace(documents), open, textAt };
}
