/** A text as an edition lays it out, before any markup. */
import { ownTranslations } from '../../atf/alignment';
import { lineIndexAt, sourceOf } from '../../atf/positions';
import type { AtfText, Line, StateLine, TagLine, TextLine } from '../../atf/tree';
import type { Grouping, Unit } from '../../translation/types';
import { unitAt } from '../../translation/units';

export type OwnTranslation = ReturnType<typeof ownTranslations>[number];

/** A line or a passage, with the editor's translations that end in it. */
export interface Entry {
  readonly kind: 'entry';
  readonly row: number;
  readonly lines: readonly TextLine[];
  /** Undefined for a stream that is not translated. */
  readonly unit: Unit | undefined;
  readonly own: readonly OwnTranslation[];
}

export type Block =
  | Entry
  | { readonly kind: 'heading'; readonly row: number; readonly words: string; readonly major: boolean }
  | { readonly kind: 'ruling'; readonly row: number; readonly words: string }
  | { readonly kind: 'state' | 'note'; readonly row: number; readonly words: string }
  | { readonly kind: 'unaligned'; readonly row: number; readonly own: OwnTranslation };

const ownByLine = new WeakMap<AtfText, ReadonlyMap<Line, readonly OwnTranslation[]>>();

/** Each translation under the last line that it covers, or under its own first line if its label fits none. */
function ownOf(text: AtfText): ReadonlyMap<Line, readonly OwnTranslation[]> {
  const known = ownByLine.get(text);
  if (known) return known;
  const byLine = new Map<Line, OwnTranslation[]>();
  for (const own of ownTranslations(text)) {
    const line = own.lines.at(-1) ?? own.source[0];
    if (!line || !own.prose) continue;
    if (!byLine.has(line)) byLine.set(line, []);
    byLine.get(line)!.push(own);
  }
  ownByLine.set(text, byLine);
  return byLine;
}

function headingOf({ row, name, argument, level, block }: TagLine): Block | undefined {
  if (block || level === 'type' || level === 'end' || level === 'translation') return undefined;
  // Nearly every object is a tablet, and an edition does not say so.
  if (name === 'tablet') return undefined;
  const edge = ['left', 'right', 'top', 'bottom'].includes(name) && !argument.includes('edge');
  const bare = level === 'heading' || ['object', 'surface', 'div', 'm'].includes(name);
  const words = [!bare && name, edge && 'edge', argument].filter(Boolean).join(' ');
  const tidy = words.replace(/^=?(division|locator|textname|textdesc) /, '').replace(/ (?=[?!*'])/, '');
  return tidy ? { kind: 'heading', row, words: tidy, major: level !== 'column' && level !== 'fragment' } : undefined;
}

function stateOf(line: StateLine): Block | undefined {
  if (line.block) return undefined;
  const words = sourceOf(line, line.body)
    .trim()
    .replace(/^\((.*)\)$/s, '$1');
  if (!words || words === 'SPACER') return undefined;
  return { kind: line.reports === 'ruling' ? 'ruling' : 'state', row: line.row, words };
}

/** The blocks with a line in these rows, in the order of their first lines. */
export function blocksOf(text: AtfText, by: Grouping, firstRow = text.firstRow, lastRow = text.lastRow): Block[] {
  const own = ownOf(text);
  const seen = new Set<Unit>();

  function blockOf(line: Line): Block | undefined {
    const { row } = line;
    switch (line.kind) {
      case 'text': {
        const unit = unitAt(text, row, by);
        if (unit && seen.has(unit)) return undefined;
        if (unit) seen.add(unit);
        const lines = unit?.lines ?? [line];
        return { kind: 'entry', row: lines[0]!.row, lines, unit, own: lines.flatMap((each) => own.get(each) ?? []) };
      }
      case 'tag':
        return headingOf(line);
      case 'state':
        return stateOf(line);
      case 'protocol':
        return line.name === 'note' ? { kind: 'note', row, words: sourceOf(line, line.body) } : undefined;
      case 'translation':
        return own.has(line) ? { kind: 'unaligned', row, own: own.get(line)![0]! } : undefined;
      case 'unknown':
        return { kind: 'note', row, words: line.source };
      default:
        return undefined;
    }
  }

  return text.lines
    .slice(lineIndexAt(text, firstRow), lineIndexAt(text, lastRow) + 1)
    .flatMap((line) => blockOf(line) ?? [])
    .sort((a, b) => a.row - b.row);
}

export function entriesIn(blocks: readonly Block[]): Entry[] {
  return blocks.filter((block) => block.kind === 'entry');
}
