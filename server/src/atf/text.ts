import { isAsPrinted, type Setting, settingOf } from './header';
import { isBlank } from './inline/blanks';
import { numberOf, readLine } from './lines/classify';
import { Labeller } from './lines/labels';
import { type Place, skipBlanks } from './lines/scan';
import { markLongBreaks } from './long-breaks';
import { lineIndexAt } from './positions';
import type { AtfText, Dialect, Line, TranslationBlock } from './tree';

/** A text as it was before an edit. Its rows after the edit have moved by `shift`. */
export interface Before {
  readonly text: AtfText;
  /** The rows that the edit's new text stands in. */
  readonly firstRow: number;
  readonly lastRow: number;
  readonly shift: number;
}

/** What a text's `revision` holds, which is nobody else's business. */
interface Revision {
  readonly context: Setting['context'];
}

/** Whether lines read under one header read the same under another. */
function readsAlike({ header, context }: Setting, { header: old, revision }: AtfText): boolean {
  const same = header.dialect === old.dialect && header.type === old.type && header.project === old.project;
  return (
    same &&
    [...header.options].join() === [...old.options].join() &&
    JSON.stringify(context) === JSON.stringify((revision as Revision).context)
  );
}

function takesContinuation(row: string, { header, block }: Place): boolean {
  if (header.dialect === 'free' && !row.startsWith('#')) return false;
  if (row.startsWith('#')) return /^#(?:lem|tr|note)\b/.test(row);
  return block ? !/^(?:\$|@[a-km-z]|\s*$)/.test(row) : !/^(?:[&@$]|>>|<<|\|\||\s*$)/.test(row);
}

/** An indented protocol, tag or numbered line is a slip of the hand, not the rest of the line above. */
function continues(row: string | undefined, { block }: Place): boolean {
  if (!row || !isBlank(row.charCodeAt(0)) || skipBlanks(row) === row.length) return false;
  return block !== undefined || !/^\s+(?:#[a-z.]+:|@(?:obverse|reverse|column)\b|\d+['′]?\.\s|\$ |>>)/.test(row);
}

function sameBlock(a: TranslationBlock | undefined, b: TranslationBlock | undefined): boolean {
  return a === b || (a?.style === b?.style && a?.language === b?.language && a?.code === b?.code);
}

/** The same line at another row. */
export function moved(line: Line, row: number, label?: string): Line {
  if (line.kind !== 'text' && row === line.row) return line;
  // Enter moves every line below it, and a literal is several times quicker than a spread.
  if (line.kind === 'translation') {
    const { source, language, block, labels, body } = line;
    return { kind: 'translation', row, source, language, block, labels, body };
  }
  if (line.kind !== 'text') return { ...line, row };
  if (row === line.row && (label ?? line.label) === line.label) return line;
  const { source, stream, number, content } = line;
  return { kind: 'text', row, source, stream, number, label: label ?? line.label, content };
}

/** Hands out the lines of the old text that are still good, in order. */
class OldLines {
  private next: number;
  /** Whether a tag has come or gone, which may change every label below. */
  private restructured = false;

  constructor(
    private readonly before: Before,
    skipped: number,
    /** The block that was open before the next line. */
    private block: TranslationBlock | undefined,
  ) {
    this.next = skipped;
  }

  take(row: number, source: string, block: TranslationBlock | undefined): Line | undefined {
    const { text, firstRow, shift } = this.before;
    const oldRow = row > firstRow ? row - shift : row;
    for (let line = text.lines[this.next]; line && line.row <= oldRow; line = text.lines[this.next]) {
      const same = line.row === oldRow && line.source === source && sameBlock(block, this.block);
      // It may yet turn up below what was inserted before it.
      if (line.row === oldRow && !same) break;
      this.next++;
      if (line.kind === 'tag') this.block = line.block;
      if (same) return line;
      this.restructured ||= line.kind === 'tag';
    }
    return undefined;
  }

  sawNew(line: Line): void {
    this.restructured ||= line.kind === 'tag';
  }

  /** The lines after one that was just taken, if nothing but their rows can have changed. */
  rest(taken: Line, row: number, lastRow: number): Line[] | undefined {
    const { text, shift } = this.before;
    const settled = taken.kind === 'text' ? taken.stream === 'main' : taken.kind === 'translation' && taken.block;
    if (!settled || this.restructured || row <= this.before.lastRow || text.lastRow + shift !== lastRow)
      return undefined;
    const lines = text.lines.slice(this.next);
    return shift ? lines.map((line) => moved(line, line.row + shift)) : lines;
  }
}

/** What the lines so far mean for the next one. */
class Cursor {
  private readonly labeller = new Labeller();
  /** That of the last numbered line, which its streams share. */
  label = '';

  constructor(public place: Place) {}

  pass(line: Line): void {
    if (line.kind === 'text' && line.stream === 'main')
      this.label = line.number ? this.labeller.prefix + numberOf(line) : '';
    else if (line.kind === 'tag') {
      if (!line.block && !this.place.block) this.labeller.enter(line);
      if (line.block !== this.place.block) this.place = { ...this.place, block: line.block };
      this.label = '';
    }
  }
}

/** Reads the text in rows `firstRow` to `lastRow`, keeping what it can of the text that stood there before. */
export function readText(
  rows: readonly string[],
  firstRow: number,
  lastRow: number,
  dialect?: Dialect,
  before?: Before,
): AtfText {
  const setting = settingOf(rows, firstRow, lastRow, dialect);
  const { header, context } = setting;
  const cursor = new Cursor({ header, context, block: undefined });
  let lines: Line[] = [];
  let old: OldLines | undefined;
  let row = firstRow;
  if (before && readsAlike(setting, before.text)) {
    if (before.text.firstRow === firstRow) {
      // The line above the edit is read again, since it may have gained or lost a continuation.
      lines = before.text.lines.slice(0, lineIndexAt(before.text, before.firstRow - 1));
      row = before.text.lines[lines.length]!.row;
      const main = lines.findLast((line) => line.kind === 'text' && line.stream === 'main');
      for (const line of lines) if (line.kind === 'tag' || line === main) cursor.pass(line);
    }
    old = new OldLines(before, lines.length, cursor.place.block);
  }
  for (; row <= lastRow; row++) {
    const { place } = cursor;
    const start = row;
    let source = rows[row]!;
    if (row < lastRow && continues(rows[row + 1], place) && takesContinuation(source, place)) {
      while (row < lastRow && continues(rows[row + 1], place)) row++;
      source = rows.slice(start, row + 1).join('\n');
    }
    const kept = old?.take(start, source, place.block);
    const line = kept ?? readLine(start, source, place);
    cursor.pass(line);
    if (!kept) {
      old?.sawNew(line);
      if (line.kind === 'text') (line as { label: string }).label = cursor.label;
      lines.push(line);
      continue;
    }
    lines.push(moved(line, start, cursor.label));
    const rest = old!.rest(line, start, lastRow);
    if (rest) {
      lines = lines.concat(rest);
      break;
    }
  }
  if (isAsPrinted(header)) markLongBreaks(lines);
  const revision: Revision = { context };
  return { header, firstRow, lastRow, lines, revision };
}
