import { optionEdits } from './convert-header';
import { type Convention, respelt } from './convert-sign';
import { isAlphabetic } from './languages';
import { offsetOf, positionOf, rangeOf, sourceOf } from './positions';
import { toAscii } from './spelling';
import { type AtfFile, type AtfText, type Edit, Mark, type Range, type Span, type TextLine } from './tree';

export interface Conversion {
  readonly edits: readonly Edit[];
  /** The rows that still hold a character with no ASCII spelling. */
  readonly unconverted: readonly number[];
}

interface Change extends Span {
  readonly text: string;
}

/** Marks between signs that have a plain twin. */
const ASCII_MARKS = new Map(
  Object.entries({
    '—': '--',
    '–': '-',
    '‐': '-',
    '‑': '-',
    '…': '...',
    '‹': '<',
    '›': '>',
    '«': '<<',
    '»': '>>',
    '〈': '<',
    '〉': '>',
    '⟨': '<',
    '⟩': '>',
  }),
);
const ASCII_MARK = new RegExp(`[${[...ASCII_MARKS.keys()].join('')}]`, 'g');
const HALF_OPEN = /^[⸢⌈˹⸤]$/;
const HALF_CLOSE = /^[⸣⌉˺⸥]$/;
const HALF_BRACKETS = /[⸢⌈˹⸤⸣⌉˺⸥]/g;
const NOT_ASCII = /[^\0-\x7f\s]/;

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The half brackets that open and close within a span, as pairs. */
function halfBracketsIn(line: TextLine, within: Span): Span[] {
  const pairs: Span[] = [];
  let start: number | undefined;
  for (const symbol of line.content.symbols) {
    if (symbol.start < within.start || symbol.end > within.end) continue;
    const text = sourceOf(line, symbol);
    if (HALF_OPEN.test(text)) start ??= symbol.start;
    else if (HALF_CLOSE.test(text) && start !== undefined) {
      pairs.push({ start, end: symbol.end });
      start = undefined;
    }
  }
  return pairs;
}

/** Normalised text has no indices, and its accents are no convention. A word with a long vowel has no ASCII form. */
function respeltLetters(written: string, convention: Convention, { header }: AtfText): string {
  if (convention !== 'ascii') return written.replace(/sz|[st],|s'|'/gi, (letter) => respelt(letter, 'unicode', header));
  const ascii = toAscii(written.normalize());
  return NOT_ASCII.test(ascii) ? written : ascii;
}

function changesIn(line: TextLine, within: Span, convention: Convention, text: AtfText): Change[] {
  const changes: Change[] = [];
  const damaged = convention === 'ascii' ? halfBracketsIn(line, within) : [];
  let pair = 0;
  /** ASCII has no half brackets: each sign in them gets `#` instead. */
  const flagged = (span: Span, spelling: string, broken: boolean): string => {
    while (damaged[pair] && damaged[pair]!.end <= span.start) pair++;
    if (!damaged[pair] || !overlaps(damaged[pair]!, span)) return spelling;
    const whole = spelling.replace(HALF_BRACKETS, '');
    const hasFlag = whole.includes('#') || /^[⸣⌉˺⸥?!*]{0,5}#/.test(line.source.slice(span.end, span.end + 6));
    return broken || hasFlag ? whole : `${whole}#`;
  };
  const signs = line.content.words.flatMap(({ signs, language }) => signs.map((sign) => ({ sign, language })));
  for (const { sign, language } of signs) {
    if (!overlaps(sign, within)) continue;
    const written = sourceOf(line, sign);
    let spelling = written;
    if (sign.kind === 'gap') spelling = convention === 'ascii' ? written.replace('…', '...') : written;
    else if (sign.kind !== 'letters') spelling = respelt(written, convention, text.header);
    else if (!language || !isAlphabetic(language) || language.endsWith('-949'))
      spelling = respeltLetters(written, convention, text);
    changes.push({ start: sign.start, end: sign.end, text: flagged(sign, spelling, (sign.marks & Mark.Broken) !== 0) });
  }
  pair = 0;
  for (const symbol of line.content.symbols) {
    if (!overlaps(symbol, within) || (symbol.kind !== 'remark' && symbol.kind !== 'punctuation')) continue;
    let spelling = sourceOf(line, symbol);
    if (/^[:*/]/.test(spelling)) {
      const qualified = spelling.replace(/\(.+/, (qualifier) => respelt(qualifier, convention, text.header));
      spelling = flagged(symbol, qualified, false);
    }
    // Even unchanged, it shields its characters from the changes below.
    changes.push({ start: symbol.start, end: symbol.end, text: spelling });
  }
  for (const { start, end } of damaged)
    changes.push({ start, end: start + 1, text: '' }, { start: end - 1, end, text: '' });
  for (const { 0: mark, index } of convention === 'ascii' ? sourceOf(line, within).matchAll(ASCII_MARK) : [])
    changes.push({ start: within.start + index, end: within.start + index + 1, text: ASCII_MARKS.get(mark)! });
  return changes.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** One edit a row, so that the breaks of a continued line stay as they are. A change inside another is dropped. */
function editsOf(line: TextLine, changes: readonly Change[]): Edit[] {
  const merged: Change[] = [];
  let done = 0;
  for (const change of changes) {
    if (change.start < done) continue;
    done = change.end;
    if (change.text === sourceOf(line, change)) continue;
    const last = merged.at(-1);
    const between = last ? line.source.slice(last.end, change.start) : '\n';
    if (!last || between.includes('\n')) merged.push(change);
    else merged[merged.length - 1] = { start: last.start, end: change.end, text: last.text + between + change.text };
  }
  return merged.map((change) => ({ range: rangeOf(line, change), newText: change.text }));
}

/** The part of a line's content that a selection covers. */
function selectedIn(line: TextLine, selection: Range | undefined): Span {
  const { start, end } = line.content;
  if (!selection) return { start, end };
  const lastRow = positionOf(line, end).line;
  if (selection.end.line < line.row || selection.start.line > lastRow) return { start, end: start };
  return {
    start: selection.start.line < line.row ? start : Math.max(start, offsetOf(line, selection.start)),
    end: selection.end.line > lastRow ? end : Math.min(end, offsetOf(line, selection.end)),
  };
}

function keepsUnicode(line: TextLine, changes: readonly Change[]): boolean {
  let rest = '';
  let done = line.content.start;
  for (const { start, end, text } of changes) {
    if (start < done) continue;
    rest += line.source.slice(done, start) + text;
    done = end;
  }
  return NOT_ASCII.test((rest + line.source.slice(done)).replace(/\(\$.*?\$\)|\(#.*?#\)/g, ''));
}

/** Respells the signs of a file or a selection. Labels, remarks, lemmas, notes and translations stay as they are. */
export function convert(file: AtfFile, convention: Convention, selection?: Range): Conversion {
  const edits: Edit[] = [];
  const unconverted: number[] = [];
  for (const text of file.texts) {
    if (selection && (text.lastRow < selection.start.line || text.firstRow > selection.end.line)) continue;
    const own: Edit[] = [];
    let whole = true;
    let signs = false;
    for (const line of text.lines) {
      if (line.kind !== 'text') continue;
      const within = selectedIn(line, selection);
      const covered = within.start === line.content.start && within.end === line.content.end;
      whole &&= covered;
      if (within.start >= within.end) continue;
      signs = true;
      const changes = changesIn(line, within, convention, text);
      for (const edit of editsOf(line, changes)) own.push(edit);
      if (convention === 'ascii' && covered && keepsUnicode(line, changes)) unconverted.push(line.row);
    }
    if (signs) edits.push(...optionEdits(file, text, convention, own, whole));
    for (const edit of own) edits.push(edit);
  }
  return { edits, unconverted };
}

export function describeUnconverted(rows: readonly number[]): string {
  const shown = rows.slice(0, 5).map((row) => row + 1);
  const more = rows.length > shown.length ? ` and ${rows.length - shown.length} more` : '';
  return `Characters with no ASCII spelling were left on line${rows.length > 1 ? 's' : ''} ${shown.join(', ')}${more}.`;
}
