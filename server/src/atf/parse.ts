import { startsText } from './lines/classify';
import { textAt } from './positions';
import { type Before, moved, readText } from './text';
import type { AtfFile, AtfText, Dialect, Edit, Position } from './tree';

export interface ParseOptions {
  /** Left out, each text's dialect is told from the text. */
  readonly dialect?: Dialect | undefined;
}

function split(source: string): { rows: string[]; breaks: string[] } {
  if (source.includes('\r')) return { rows: source.split(/\r\n?|\n/), breaks: source.match(/\r\n?|\n/g)! };
  const rows = source.split('\n');
  return { rows, breaks: new Array<string>(rows.length - 1).fill('\n') };
}

function* readTexts(
  rows: readonly string[],
  first: number,
  last: number,
  dialect?: Dialect,
  before?: Before,
): Iterable<AtfText> {
  let start = first;
  for (let row = first + 1; row <= last + 1; row++) {
    if (row <= last && !startsText(rows[row]!)) continue;
    yield readText(rows, start, row - 1, dialect, before);
    start = row;
  }
}

/** Never fails: whatever the source holds gives a tree, and `check` says what is wrong with it. */
export function parse(source: string, options: ParseOptions = {}): AtfFile {
  const { rows, breaks } = split(source);
  return { rows, breaks, eol: breaks[0] ?? '\n', texts: [...readTexts(rows, 0, rows.length - 1, options.dialect)] };
}

/** The texts that `parse` gives, each parsed only when it is reached. */
export function textsOf(source: string): Iterable<AtfText> {
  const { rows } = split(source);
  return readTexts(rows, 0, rows.length - 1);
}

/** A position past the end of its row or of the file stands for that end, as in LSP. */
export function clamped({ rows }: AtfFile, { line, character }: Position): Position {
  if (line >= rows.length) return { line: rows.length - 1, character: rows.at(-1)!.length };
  return { line, character: Math.min(character, rows[line]!.length) };
}

function shifted(text: AtfText, by: number): AtfText {
  const lines = text.lines.map((line) => moved(line, line.row + by));
  return { ...text, firstRow: text.firstRow + by, lastRow: text.lastRow + by, lines };
}

/** The tree that `parse` gives for the edited source, at the cost of the lines that changed. The options must be the file's. */
export function reparse(file: AtfFile, edit: Edit, options: ParseOptions = {}): AtfFile {
  const start = clamped(file, edit.range.start);
  const end = clamped(file, edit.range.end);
  // A CR and an LF that the edit brings together are one break, so the rows on both sides are split again with it.
  const first = Math.max(0, start.line - 1);
  const last = Math.min(file.rows.length - 1, end.line + 1);
  const head =
    (first < start.line ? file.rows[first]! + file.breaks[first]! : '') +
    file.rows[start.line]!.slice(0, start.character);
  const tail =
    file.rows[end.line]!.slice(end.character) + (last > end.line ? file.breaks[end.line]! + file.rows[last]! : '');
  const fresh = split(head + edit.newText + tail);
  const rows = file.rows.slice(0, first).concat(fresh.rows, file.rows.slice(last + 1));
  const breaks = file.breaks.slice(0, first).concat(fresh.breaks, file.breaks.slice(last));
  const shift = rows.length - file.rows.length;

  const edited = textAt(file, start.line);
  // An edit to an &-line may join its text to the one before.
  const keepsStart =
    start.line > edited.firstRow || (rows[start.line] === undefined ? false : startsText(rows[start.line]!));
  const from = file.texts.indexOf(keepsStart ? edited : textAt(file, first));
  const to = file.texts.indexOf(textAt(file, file.breaks[first] === '\r' ? last : end.line), from);
  const before = { text: file.texts[from]!, firstRow: start.line, lastRow: end.line + shift + 1, shift };
  const texts = file.texts.slice(0, from).concat(
    [...readTexts(rows, before.text.firstRow, file.texts[to]!.lastRow + shift, options.dialect, before)],
    file.texts.slice(to + 1).map((text) => (shift ? shifted(text, shift) : text)),
  );
  return { rows, breaks, eol: breaks[0] ?? '\n', texts };
}
