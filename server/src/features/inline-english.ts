import type { OwnTranslation } from '../atf/alignment';
import { languageName } from '../atf/languages';
import { lastRowOf } from '../atf/positions';
import type { AtfFile, AtfText, Inline, TextLine } from '../atf/tree';
import { languageOf } from '../lexicon/profile';
import type { Doubt, Grouping, Shade, Unit } from '../translation/types';
import { unitsIn } from '../translation/units';
import { INLINE_MARKS } from './edition/shades';
import { flowed } from './inline-flow';
import type { LiveTranslations } from './live-translations';
import { ownEnglishAt } from './own-english';
import type { TranslationMemory } from './translation-memory';

export interface InlineEnglish {
  readonly row: number;
  /** What stands before the English: the sign of its style, or of running on from the line above. */
  readonly mark: string;
  readonly text: string;
  /** `own` is a scholar's. `stale` stands until an edited line's new English is ready, or says why there is none. */
  readonly style: Shade | 'own' | 'stale';
  readonly doubts: readonly Doubt[];
  /** How many columns to leave after the line, so that the English lines up. */
  readonly indent: number;
}

export interface InlineOptions {
  readonly by: Grouping;
  readonly preferMachine: boolean;
}

export type Rows = readonly (readonly [first: number, last: number])[];
type Shown = Pick<InlineEnglish, 'text' | 'style' | 'doubts'>;
type Placed = ReadonlyMap<TextLine, Shown & Pick<InlineEnglish, 'mark'>>;

const TAB = 4;
const GUTTER = 2;
/** Lines longer than this do not push the column out of sight for the rest. */
const MAX_COLUMN = 56;

function widthOf(row: string): number {
  let width = 0;
  for (const character of row.normalize()) {
    if (character === '\t') width += TAB - (width % TAB);
    else if (character < '\u0300' || character > '\u036f') width++;
  }
  return width;
}

const widths = new WeakMap<Inline, number>();
const columns = new WeakMap<AtfText, number>();

function endOf({ content, source }: TextLine): number {
  const width = widths.get(content) ?? widthOf(source.slice(source.lastIndexOf('\n') + 1));
  widths.set(content, width);
  return width;
}

/** It moves in steps, so that typing seldom shifts it. */
function columnOf(text: AtfText): number {
  let column = columns.get(text);
  if (column === undefined) {
    let widest = 0;
    for (const line of text.lines) {
      const width = line.kind === 'text' && widest < MAX_COLUMN ? endOf(line) : 0;
      if (width <= MAX_COLUMN) widest = Math.max(widest, width);
    }
    column = Math.ceil(widest / TAB) * TAB + GUTTER;
    columns.set(text, column);
  }
  return column;
}

function placed(shown: Shown, lines: readonly TextLine[]): Placed {
  const { style } = shown;
  return new Map(
    flowed(shown, lines.length).map((piece, at) => [
      lines[at]!,
      { ...piece, style, mark: INLINE_MARKS[at === 0 ? style : 'continued'] },
    ]),
  );
}

const paragraphs = new WeakMap<OwnTranslation, Placed>();

function paragraphOf(own: OwnTranslation): Placed {
  if (!paragraphs.has(own)) paragraphs.set(own, placed({ text: own.prose, style: 'own', doubts: [] }, own.lines));
  return paragraphs.get(own)!;
}

/** The English to draw beside one document's lines. It remembers what it drew, to keep it up while a line is retyped. */
export class InlineView {
  private drawn = new Map<number, { readonly label: string; readonly content: Inline; readonly text: string }>();

  constructor(
    private readonly live: LiveTranslations,
    private readonly memory: TranslationMemory,
  ) {}

  /** Whether the machine's English would be drawn for a unit, if it were known. */
  showsMachine(unit: Unit, options: InlineOptions): boolean {
    return this.scholars(unit, options) === undefined;
  }

  lines(file: AtfFile, rows: Rows, options: InlineOptions): InlineEnglish[] {
    const found = new Map<number, InlineEnglish>();
    const drawn: InlineView['drawn'] = new Map();
    const units = rows.flatMap(([first, last]) => unitsIn(file, first, last, options.by));
    const present = new Set(units.map(({ lines }) => lines[0]!.content));
    for (const unit of units) {
      const first = unit.lines[0]!;
      const scholars = this.scholars(unit, options);
      const machine = scholars ? undefined : this.machine(unit, present);
      if (machine?.text) drawn.set(first.row, { label: first.label, content: first.content, text: machine.text });
      for (const [line, shown] of scholars ?? (machine ? placed(this.withNote(unit, machine), unit.lines) : [])) {
        const row = lastRowOf(line);
        found.set(row, { row, ...shown, indent: Math.max(GUTTER, columnOf(unit.text) - endOf(line)) });
      }
    }
    this.drawn = drawn;
    return [...found.values()].sort((a, b) => a.row - b.row);
  }

  /** What stands in place of the machine's English. A `#tr` line is in sight already, so it needs nothing. */
  private scholars(unit: Unit, { preferMachine }: InlineOptions): Placed | undefined {
    if (preferMachine) return undefined;
    const owns = unit.lines.map((line) => ownEnglishAt(unit.text, line));
    if (owns.every((each) => each && (each.interlinear || !each.draft))) {
      return new Map(
        unit.lines.flatMap((line, at) => {
          const piece = owns[at]!.interlinear ? undefined : paragraphOf(owns[at]!).get(line);
          return piece ? [[line, piece]] : [];
        }),
      );
    }
    const recalled = this.memory.exact(unit);
    if (!recalled) return undefined;
    const text = `${recalled.english}  (${recalled.citation || 'elsewhere'})`;
    return placed({ text, style: 'own', doubts: [] }, unit.lines);
  }

  private machine(unit: Unit, present: ReadonlySet<Inline>): Shown | undefined {
    const known = this.live.known(unit);
    if (known?.english) return { text: known.english, style: known.shade, doubts: known.doubts };
    if (known) return { text: '', style: 'stale', doubts: [] };
    const { row, label } = unit.lines[0]!;
    const before = this.drawn.get(row);
    // Only a line that was edited in place inherits: not one that another line's move put on this row.
    const inherits =
      before?.label === label && (before.content === unit.lines[0]!.content || !present.has(before.content));
    const text = this.live.earlier(unit)?.english ?? (inherits ? before.text : undefined);
    return text ? { text, style: 'stale', doubts: [] } : undefined;
  }

  /** A text's first line also says what language was guessed, or why the text gets no English. */
  private withNote(unit: Unit, shown: Shown): Shown {
    if (unit.text.lines.find((line) => line.kind === 'text') !== unit.lines[0]) return shown;
    const { language, guessed } = languageOf(unit.text);
    const known = this.live.known(unit);
    const notes = [
      ...(guessed ? [`Read as ${languageName(language)}.`] : []),
      ...(known?.english === null && known.untrained ? [known.reason] : []),
    ];
    return notes.length > 0 ? { ...shown, text: `${shown.text}  (${notes.join(' ')})`.trimStart() } : shown;
  }
}
