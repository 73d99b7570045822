import type { TextDocumentContentChangeEvent } from 'vscode-languageserver/node';
import { applyEdits } from '../atf/edits';
import { clamped, type ParseOptions, parse, reparse } from '../atf/parse';
import type { AtfFile, Edit, Position } from '../atf/tree';

/** Each edit costs a little of the whole file, so more than these at once are parsed as one. */
const MAX_SINGLY = 32;

const isAfter = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) > 0;

/** One edit of whole rows that does the work of several, which come in the file's order. */
function merged(file: AtfFile, edits: readonly Edit[]): Edit {
  const first = clamped(file, edits[0]!.range.start).line;
  const last = clamped(file, edits.at(-1)!.range.end).line;
  const part = { ...file, rows: file.rows.slice(first, last + 1), breaks: file.breaks.slice(first, last) };
  const within = ({ line, character }: Position): Position => ({ line: line - first, character });
  const moved = edits.map(({ range, newText }) => ({
    range: { start: within(range.start), end: within(range.end) },
    newText,
  }));
  const end = { line: last, character: file.rows[last]!.length };
  return { range: { start: { line: first, character: 0 }, end }, newText: applyEdits(part, moved) };
}

/** A file after the changes of one notification. Editors list those of one command from the last to the first. */
export function changed(
  file: AtfFile,
  changes: readonly TextDocumentContentChangeEvent[],
  options: ParseOptions,
): AtfFile {
  const edits = changes.flatMap((change) => ('range' in change ? { range: change.range, newText: change.text } : []));
  const apart = edits.every((edit, at) => at === 0 || !isAfter(edit.range.end, edits[at - 1]!.range.start));
  if (edits.length > MAX_SINGLY && edits.length === changes.length && apart)
    return reparse(file, merged(file, edits.reverse()), options);
  return changes.reduce(
    (before, change) =>
      'range' in change
        ? reparse(before, { range: change.range, newText: change.text }, options)
        : parse(change.text, options),
    file,
  );
}
