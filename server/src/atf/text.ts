import { type Setting, settingOf } from './header';
import { isBlank } from './inline/inline';
import { numberOf, type Place, readLine, skipBlanks } from './lines/classify';
import { Labeller } from './lines/labels';
import type { AtfText, Dialect, Header, Line, TranslationBlock } from './tree';

/** A text as it was before an edit. Its rows after the edit have moved by `shift`. */
export interface Before {
  readonly text: AtfText;
  readonly editedRow: number;
  readonly shift: number;
}

const contexts = new WeakMap<Header, Setting['context']>();

/** Whether lines read under one header read the same under another. */
function readsAlike({ header, context }: Setting, old: Header): boolean {
  const same = header.dialect === old.dialect && header.type === old.type && header.project === old.project;
  return (
    same &&
    [...header.options].join() === [...old.options].join() &&
    JSON.stringify(context) === JSON.stringify(contexts.get(old))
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
  return block !== undefined || !/^\s+(?:#[a-z.]+:|@(?:obverse|reverse|column)\b|\d+['′]?\.\s|\$ )/.test(row);
}

function sameBlock(a: TranslationBlock | undefined, b: TranslationBlock | undefined): boolean {
  return a === b || (a?.style === b?.style && a?.language === b?.language && a?.code === b?.code);
}

/** The same line at another row. */
export function moved(line: Line, row: number, label?: string): Line {
  if (line.kind !== 'text') return row === line.row ? line : { ...line, row };
  if (row === line.row && (label ?? line.label) === line.label) return line;
  const { source, stream, number, content } = line;
  return { kind: 'text', row, source, stream, number, label: label ?? line.label, content };
}

/** Hands out the lines of the old text that are still good, in order. */
class OldLines {
  private next = 0;
  /** The block that was open before the next line. */
  private block: TranslationBlock | undefined;

  constructor(private readonly before: Before) {}

  at(row: number, source: string, block: TranslationBlock | undefined): Line | undefined {
    const { text, editedRow, shift } = this.before;
    const oldRow = row > editedRow ? row - shift : row;
    let line = text.lines[this.next];
    for (; line && line.row < oldRow; line = text.lines[++this.next]) if (line.kind === 'tag') this.block = line.block;
    return line?.row === oldRow && line.source === source && sameBlock(block, this.block) ? line : undefined;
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
  contexts.set(header, context);
  const old = before && readsAlike(setting, before.text.header) ? new OldLines(before) : undefined;
  const lines: Line[] = [];
  const labeller = new Labeller();
  let place: Place = { header, context, block: undefined };
  let label = '';
  for (let row = firstRow; row <= lastRow; row++) {
    const start = row;
    let source = rows[row]!;
    if (row < lastRow && continues(rows[row + 1], place) && takesContinuation(source, place)) {
      while (row < lastRow && continues(rows[row + 1], place)) row++;
      source = rows.slice(start, row + 1).join('\n');
    }
    const kept = old?.at(start, source, place.block);
    const line = kept ?? readLine(start, source, place);
    if (line.kind === 'text') {
      if (line.stream === 'main') label = line.number ? labeller.prefix + numberOf(line) : '';
      if (!kept) (line as { label: string }).label = label;
    } else if (line.kind === 'tag') {
      if (!line.block && !place.block) labeller.enter(line);
      if (line.block !== place.block) place = { header, context, block: line.block };
    }
    lines.push(kept ? moved(line, start, label) : line);
  }
  return { header, firstRow, lastRow, lines, revision: {} };
}
