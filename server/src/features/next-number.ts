import { isMain, numberOfLine, successor, writeNumber } from '../atf/numbering';
import { lastRowOf, lineIndexAt, textAt } from '../atf/positions';
import type { AtfFile, Edit, Line, Position } from '../atf/tree';

/** A line that starts with one of these has no number. `&` is not among them, since it also starts a table cell. */
export const UNNUMBERED_STARTS = ['#', '@', '$'];

/** Whether a line belongs to the line of transliteration above it. */
function isAttached(line: Line | undefined): boolean {
  if (line?.kind === 'text') return line.stream !== 'main';
  if (line?.kind === 'translation') return !line.block;
  return line?.kind === 'lemmas' || line?.kind === 'link' || line?.kind === 'protocol';
}

const within = (line: number, from: number, to: number): Edit['range'] => ({
  start: { line, character: from },
  end: { line, character: to },
});

/** The number for the row that Enter has just opened. `file` holds the new row already. */
export function numberAfterEnter(file: AtfFile, { line: row }: Position): Edit | undefined {
  const rest = file.rows[row];
  const text = textAt(file, row);
  if (rest === undefined || row <= text.firstRow || /^\s*(?:[#@$&=]|\S{0,20}\d\S{0,20}\.(?:\s|$))/.test(rest))
    return undefined;
  const { lines } = text;
  let at = lineIndexAt(text, row - 1);
  const above = lines[at]!;
  const splits = rest.trim() !== '';
  if (splits ? !isMain(above) : isAttached(lines[lineIndexAt(text, row) + 1])) return undefined;
  if (above.kind === 'state' && above.reports === 'ruling' && !above.block) at--;
  while (isAttached(lines[at]) || lines[at]?.kind === 'comment') at--;
  const previous = lines[at];
  if (!isMain(previous) || (previous.content.start === previous.content.end && !splits)) return undefined;
  const number = numberOfLine(previous);
  if (!number || lastRowOf(previous) > row) return undefined;
  const before = previous.source.slice(0, previous.number!.start).replace(/[|\ufeff] ?/, '');
  const after = previous.source.slice(previous.number!.end, previous.content.start);
  const newText = before + writeNumber(successor(number)) + (/^[.:)]?[ \t]+$/.test(after) ? after : '. ');
  return { range: within(row, 0, rest.length - rest.trimStart().length), newText };
}

/** Takes back a number that Enter has just given, when the next key shows that the row needs none. */
export function withdrawal(file: AtfFile, given: Edit, { line, character }: Position, key: string): Edit | undefined {
  const row = given.range.start.line;
  const { length } = given.newText;
  if (key === '\n') {
    if (line !== row + 1 || file.rows[row]?.trimEnd() !== given.newText.trimEnd() || file.rows[line]?.trim())
      return undefined;
    return { range: { start: { line: row, character: 0 }, end: { line, character } }, newText: '' };
  }
  // In a lexical list, these start the first field.
  if (textAt(file, row).header.options.has('lexical') && key !== '$') return undefined;
  if (line !== row || character !== length + 1 || !file.rows[row]?.startsWith(given.newText + key)) return undefined;
  return { range: within(row, 0, length), newText: '' };
}
