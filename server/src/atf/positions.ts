import type { AtfFile, AtfText, Line, Position, Range, Span } from './tree';

export function positionOf(line: Line, offset: number): Position {
  let row = line.row;
  let start = 0;
  for (let at = line.source.indexOf('\n'); at >= 0 && at < offset; at = line.source.indexOf('\n', start)) {
    row++;
    start = at + 1;
  }
  return { line: row, character: offset - start };
}

export function offsetOf(line: Line, position: Position): number {
  let start = 0;
  for (let row = line.row; row < position.line; row++) start = line.source.indexOf('\n', start) + 1;
  return start + position.character;
}

/** The range of a span, or of the whole line. */
export function rangeOf(line: Line, span: Span = { start: 0, end: line.source.length }): Range {
  return { start: positionOf(line, span.start), end: positionOf(line, span.end) };
}

export function lastRowOf(line: Line): number {
  return positionOf(line, line.source.length).line;
}

export function sourceOf(line: Line, span: Span): string {
  return line.source.slice(span.start, span.end);
}

/** The index of the last item that starts at or before a row. */
function indexAt<T>(items: readonly T[], row: number, startOf: (item: T) => number): number {
  let low = 0;
  let high = items.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (startOf(items[middle]!) <= row) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function textAt(file: AtfFile, row: number): AtfText {
  return file.texts[indexAt(file.texts, row, (text) => text.firstRow)]!;
}

export function lineIndexAt(text: AtfText, row: number): number {
  return indexAt(text.lines, row, (line) => line.row);
}

export function lineAt(text: AtfText, row: number): Line {
  return text.lines[lineIndexAt(text, row)]!;
}

/** The span that holds or ends at an offset, preferring one that holds it. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans.findLast((span) => span.start <= offset && offset <= span.end);
}

/** The rows that a selection covers. One that ends at the start of a row leaves that row out. */
export function rowsOf({ start, end }: Range): [first: number, last: number] {
  return [start.line, end.character === 0 && end.line > start.line ? end.line - 1 : end.line];
}
