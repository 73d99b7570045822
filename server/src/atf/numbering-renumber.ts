import { labelReferences, lineAtLabel } from './alignment';
import { numberOf } from './lines/classify';
import { isMain, type LineNumber, numberOfLine, readNumber, successor, writeNumber } from './numbering';
import { rangeOf, sourceOf } from './positions';
import type { AtfText, Edit, Line, Span, TextLine } from './tree';

export interface Renumbering {
  readonly edits: readonly Edit[];
  readonly lines: number;
  readonly labels: number;
  /** Labels that a translation used and that several lines had. They now name the last of these. */
  readonly repeated: readonly string[];
}

const FIRST: LineNumber = { series: '', count: 1, last: 1, width: 1, primes: '', part: '' };

const headOf = (line: TextLine): string => line.label.slice(0, line.label.length - numberOf(line).length);
const allPrimes = ({ primes, part }: LineNumber): number => (primes + part).replace(/[a-zA-Z\d.]/g, '').length;

/** What came between a line and the one before. */
type Boundary = 'none' | 'section' | 'break';

/** The count of a line that had the number `old`, after one whose number went from `before.old` to `before.now`. */
function countOf(old: LineNumber, before: { old: LineNumber; now: LineNumber }, boundary: Boundary): number {
  if (old.series !== before.old.series) return old.count;
  const next = before.now.last + 1;
  if (boundary === 'none' && allPrimes(old) === allPrimes(before.old)) {
    const isPart = old.part !== '' && old.count === before.old.last && old.part !== before.old.part;
    return isPart ? before.now.last : next;
  }
  // Some editions count on over surfaces and breaks, and some start again.
  const countsOn = old.count > 1 && Math.abs(old.count - before.old.last - 1) < old.count - 1;
  if (!countsOn || (boundary === 'break' && old.count < before.old.last)) return old.count;
  if (old.part && old.count === before.old.last) return before.now.last;
  return Math.max(next, old.count + before.now.last - before.old.last);
}

function newNumbers(text: AtfText, firstRow: number, lastRow: number): Map<TextLine, LineNumber> {
  const numbers = new Map<TextLine, LineNumber>();
  let before: { old: LineNumber; now: LineNumber } | undefined;
  let head: string | undefined;
  let boundary: Boundary = 'none';
  for (const line of text.lines) {
    if (line.row < firstRow || line.row > lastRow) continue;
    if (line.kind === 'state' && line.reports !== 'ruling') boundary = 'break';
    if (line.kind === 'tag' && line.level !== 'heading' && boundary === 'none') boundary = 'section';
    if (!isMain(line)) continue;
    const old = numberOfLine(line);
    if (line.number && !old) continue;
    if (line.number && headOf(line) !== head && boundary === 'none' && head !== undefined) boundary = 'section';
    if (line.number) head = headOf(line);
    let now: LineNumber;
    if (old) {
      const count = before ? countOf(old, before, boundary) : old.count;
      now = { ...old, count, last: count + old.last - old.count };
    } else now = before && boundary !== 'section' ? successor({ ...before.now, part: '' }) : FIRST;
    before = { old: old ?? (boundary === 'section' || !before ? { ...now, count: 0, last: 0 } : before.old), now };
    boundary = 'none';
    numbers.set(line, now);
  }
  return numbers;
}

interface Mention {
  readonly line: Line;
  readonly span: Span;
  readonly target: TextLine | undefined;
}

/** The labels of `$@(r 2)`, `@notelabel{o 3}` and `@lab{3}`. */
const INLINE_LABEL = /^\s*\$\s*@\(([^)]{1,60})\)|@(?:notelabel|lab)\{([^}]{1,60})\}/dg;

function mentionsIn(text: AtfText): Mention[] {
  const mentions: Mention[] = labelReferences(text);
  const paragraphs = new Map(mentions.map(({ line, target }) => [line, target]));
  let head = '';
  for (const line of text.lines) {
    const near = isMain(line) ? line : paragraphs.get(line);
    if (near) head = headOf(near);
    if (line.kind === 'text' || !line.source.includes('@')) continue;
    for (const { indices } of line.source.matchAll(INLINE_LABEL)) {
      const [start, end] = indices![1] ?? indices![2]!;
      const label = line.source.slice(start, end);
      mentions.push({
        line,
        span: { start, end },
        target: lineAtLabel(text, head + label) ?? lineAtLabel(text, label),
      });
    }
  }
  return mentions;
}

/**
 * Numbers the lines of a text, or of some rows, without gaps or repeats, and makes the labels of its translations
 * follow. The first line keeps its number, and so does one that starts a new count.
 */
export function renumber(text: AtfText, firstRow = text.firstRow, lastRow = text.lastRow): Renumbering {
  const numbers = newNumbers(text, firstRow, lastRow);
  const edits: Edit[] = [];
  for (const [line, now] of numbers) {
    const { start } = line.content;
    if (!line.number) edits.push({ range: rangeOf(line, { start, end: start }), newText: `${writeNumber(now)}. ` });
    else if (now.count !== numberOfLine(line)!.count)
      edits.push({ range: rangeOf(line, line.number), newText: writeNumber(now) });
  }
  const lines = edits.length;
  // Enter gives a new line the number of the old one below it.
  const lastWithLabel = new Map(text.lines.filter(isMain).map((line) => [line.label, line]));
  const repeated = new Set<string>();
  for (const { line, span, target } of mentionsIn(text)) {
    const meant = target && lastWithLabel.get(target.label);
    const [old, now] = [meant && numberOfLine(meant), meant && numbers.get(meant)];
    if (!old || !now || now.count === old.count) continue;
    const start = span.start + sourceOf(line, span).search(/\S+\s*$/);
    const written = readNumber(line.source.slice(start, span.end));
    // Without `mylines`, a label may be ORACC's own count, which this leaves as it is.
    if (written?.count !== old.count) continue;
    if (meant !== target) repeated.add(meant!.label);
    const newText = writeNumber({ ...written, count: now.count, last: now.count + written.last - written.count });
    edits.push({ range: rangeOf(line, { start, end: span.end }), newText });
  }
  return { edits, lines, labels: edits.length - lines, repeated: [...repeated] };
}
