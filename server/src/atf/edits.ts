import { clamped } from './parse';
import type { AtfFile, Edit, Position } from './tree';

export function sourceOfFile({ rows, breaks }: AtfFile): string {
  return rows.map((row, at) => row + (breaks[at] ?? '')).join('');
}

/** The file's source after edits that do not overlap. Insertions at one place keep their order, as in LSP. */
export function applyEdits(file: AtfFile, edits: readonly Edit[]): string {
  const source = sourceOfFile(file);
  const starts = [0];
  file.breaks.forEach((eol, row) => {
    starts.push(starts[row]! + file.rows[row]!.length + eol.length);
  });
  const offsetOf = (position: Position): number => {
    const { line, character } = clamped(file, position);
    return starts[line]! + character;
  };
  const spans = edits.map(({ range, newText }) => ({
    start: offsetOf(range.start),
    end: offsetOf(range.end),
    newText,
  }));
  let result = '';
  let done = 0;
  for (const { start, end, newText } of spans.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < done) throw new Error('The edits overlap.');
    result += source.slice(done, start) + newText;
    done = end;
  }
  return result + source.slice(done);
}
