import { lastRowOf, lineAt, sourceOf, textAt } from '../atf/positions';
import type { AtfFile, AtfText, Line, TextLine } from '../atf/tree';
import { passagesOf } from './passages';
import type { Grouping, Unit } from './types';

/** A normalised line or one in the order of its signs only says its main line again. */
function isTranslatable(line: Line): line is TextLine {
  return line.kind === 'text' && line.stream !== '=.' && line.stream !== '=:';
}

const passages = new WeakMap<AtfText, ReadonlyMap<TextLine, Unit>>();
const units: Record<Grouping, WeakMap<AtfText, readonly Unit[]>> = { line: new WeakMap(), passage: new WeakMap() };

function passagesByLine(text: AtfText): ReadonlyMap<TextLine, Unit> {
  const known = passages.get(text);
  if (known) return known;
  const byLine = new Map<TextLine, Unit>();
  for (const lines of passagesOf(text)) {
    const unit = { text, lines };
    for (const line of lines) byLine.set(line, unit);
  }
  passages.set(text, byLine);
  return byLine;
}

function unitOf(text: AtfText, line: TextLine, by: Grouping): Unit {
  return (by === 'passage' && passagesByLine(text).get(line)) || { text, lines: [line] };
}

/** In the order of their first lines. */
export function unitsOf(text: AtfText, by: Grouping): readonly Unit[] {
  const found = units[by].get(text) ?? [
    ...new Set(text.lines.filter(isTranslatable).map((line) => unitOf(text, line, by))),
  ];
  units[by].set(text, found);
  return found;
}

/** The unit that holds the line at a row. */
export function unitAt(text: AtfText, row: number, by: Grouping): Unit | undefined {
  const line = lineAt(text, row);
  return isTranslatable(line) ? unitOf(text, line, by) : undefined;
}

/** The transliteration as written, without line numbers. */
export function sourceOfUnit({ lines }: Unit): string {
  return lines
    .map((line) => sourceOf(line, line.content))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** `o 1`, or `o 1 - o 3`. */
export function labelOfUnit({ lines }: Unit): string {
  const first = lines[0]!.label;
  const last = lines.at(-1)!.label;
  return first === last || !first || !last ? first || last : `${first} - ${last}`;
}

/** The units that have a line in some rows, both ends included. */
export function unitsIn(file: AtfFile, first: number, last: number, by: Grouping): Unit[] {
  const found = new Set<Unit>();
  for (let row = Math.max(first, 0); row <= Math.min(last, file.rows.length - 1); ) {
    const text = textAt(file, row);
    const unit = unitAt(text, row, by);
    if (unit) found.add(unit);
    row = Math.max(row, lastRowOf(lineAt(text, row))) + 1;
  }
  return [...found];
}
