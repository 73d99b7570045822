/** A text as an edition lays it out, before any markup. */
import { DRAFT_MARK, type OwnTranslation, ownTranslations } from '../../atf/alignment';
import { plainProse } from '../../atf/markup';
import { lineIndexAt, sourceOf } from '../../atf/positions';
import type { AtfText, Line, StateLine, TagLine, TextLine, TranslationLine } from '../../atf/tree';
import type { Grouping, Unit } from '../../translation/types';
import { unitAt } from '../../translation/units';
import { printedTag } from './labels';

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
  | { readonly kind: 'state' | 'note'; readonly row: number; readonly words: string };

const ownByLine = new WeakMap<AtfText, ReadonlyMap<Line, readonly OwnTranslation[]>>();

/** Each translation under the last line that it covers, and under the lines of its own prose. */
function ownOf(text: AtfText): ReadonlyMap<Line, readonly OwnTranslation[]> {
  const known = ownByLine.get(text);
  if (known) return known;
  const byLine = new Map<Line, OwnTranslation[]>();
  for (const own of ownTranslations(text)) {
    for (const line of [...own.lines.slice(-1), ...own.source]) {
      if (!byLine.has(line)) byLine.set(line, []);
      byLine.get(line)!.push(own);
    }
  }
  ownByLine.set(text, byLine);
  return byLine;
}

function headingOf(line: TagLine): Block | undefined {
  const { row, name, level, block } = line;
  // Nearly every object is a tablet, and an edition does not say so.
  if (block || level === 'type' || level === 'end' || level === 'translation' || name === 'tablet') return undefined;
  const words = printedTag(line);
  return words ? { kind: 'heading', row, words, major: level !== 'column' && level !== 'fragment' } : undefined;
}

function stateOf(line: StateLine): Block | undefined {
  if (line.block) return undefined;
  const words = sourceOf(line, line.body)
    .trim()
    .replace(/^\((.*)\)$/s, '$1');
  if (!words || words === 'SPACER') return undefined;
  return { kind: line.reports === 'ruling' ? 'ruling' : 'state', row: line.row, words };
}

/** A note runs on through the comment lines directly beneath it. The mark of a machine draft is no note. */
function noteOf(text: AtfText, line: Line, body: string): Block | undefined {
  const parts = [body];
  for (let at = lineIndexAt(text, line.row) + 1; text.lines[at]?.kind === 'comment'; at++)
    parts.push(text.lines[at]!.source.replace(/^\s*#/, ''));
  const marked = parts.filter((part) => !part.includes(DRAFT_MARK)).join(' ');
  const words = plainProse(marked.replace(/^\s*\^(\w+)\^/, '$1.'));
  return words ? { kind: 'note', row: line.row, words } : undefined;
}

/** A normalised transcription, or a translation whose label fits no line. It is still the editor's work. */
function unalignedOf(line: TranslationLine): Block | undefined {
  const prose = plainProse(sourceOf(line, line.body));
  const label = line.labels.map((span) => sourceOf(line, span)).join(' - ');
  if (!prose || prose.includes(DRAFT_MARK)) return undefined;
  return { kind: 'note', row: line.row, words: label ? `(${label}) ${prose}` : prose };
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
        return line.name === 'note' ? noteOf(text, line, line.argument) : headingOf(line);
      case 'state':
        return stateOf(line);
      case 'protocol':
        return line.name === 'note' ? noteOf(text, line, sourceOf(line, line.body)) : undefined;
      case 'translation':
        return own.has(line) ? undefined : unalignedOf(line);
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
