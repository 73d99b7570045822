import { DRAFT_MARK, endsGroup, labelReferences, type OwnTranslation, ownTranslations } from './alignment';
import { labelIndexOf } from './label-index';
import { numberOf } from './lines/classify';
import { Labeller } from './lines/labels';
import { asProse, plainProse } from './markup';
import { lastRowOf, lineIndexAt } from './positions';
import type { AtfFile, AtfText, Edit, Line, TagLine, TextLine } from './tree';

export interface Draft {
  readonly lines: readonly TextLine[];
  readonly english: string;
}

/** Whether a translation's prose is what a draft of this English reads as. */
export function isDraftOf(prose: string | undefined, english: string | null | undefined): boolean {
  return !!english && plainProse(asProse(english)) === prose;
}

/** A draft that will be written, with its lines as places among the text's numbered lines. */
interface Entry {
  readonly first: number;
  readonly last: number;
  readonly prose: string;
}

/** Whole rows to add after a row, and to take out. */
class RowEdits {
  private readonly added = new Map<number, string[]>();
  readonly removed = new Set<number>();

  add(after: Line, rows: readonly string[]): void {
    const row = lastRowOf(after);
    if (!this.added.has(row)) this.added.set(row, []);
    this.added.get(row)!.push(...rows);
  }

  remove(line: Line): void {
    for (let row = line.row; row <= lastRowOf(line); row++) this.removed.add(row);
  }

  /** Each edit starts at the end of a row, so that a file with no final break needs no special case. */
  edits({ rows, eol }: AtfFile): Edit[] {
    const endOf = (line: number): Edit['range']['end'] => ({ line, character: rows[line]!.length });
    return [...new Set([...this.added.keys(), ...this.removed])]
      .sort((a, b) => a - b)
      .map((row) => ({
        range: { start: endOf(this.removed.has(row) ? row - 1 : row), end: endOf(row) },
        newText: (this.added.get(row) ?? []).map((added) => eol + added).join(''),
      }));
  }
}

function markRow(text: AtfText, lines = 1): string {
  return `${text.header.dialect === 'ebl' ? '#note:' : '#'} ${DRAFT_MARK}${lines > 1 ? `, ${lines} lines` : ''}`;
}

/** After the line's streams and protocols and a note's own rows, and before its comments, which would swallow a protocol. */
function writeInterlinear(text: AtfText, { first, last, prose }: Entry, out: RowEdits): void {
  const index = labelIndexOf(text);
  let anchor: Line = index.lines[first]!;
  let inNote = false;
  for (let at = lineIndexAt(text, anchor.row) + 1; at < text.lines.length; at++) {
    const line = text.lines[at]!;
    if (endsGroup(line) || (line.kind === 'text' && line.stream === 'main')) break;
    if (line.kind !== 'comment') inNote = line.kind === 'protocol' && line.name === 'note';
    if (line.kind === 'translation' && line.language === 'en' && line.body.start === line.body.end) out.remove(line);
    // Another draft keeps its mark, and a blank row ends that comment.
    const marksDraft = line.source.includes(DRAFT_MARK) && !out.removed.has(line.row);
    if (marksDraft || (line.kind !== 'blank' && (line.kind !== 'comment' || inNote))) anchor = line;
  }
  const reach = text.header.dialect === 'ebl' && last > first ? index.labelFor(last) : undefined;
  const gap = anchor.kind === 'comment' && !inNote ? [''] : [];
  out.add(anchor, [
    ...gap,
    `#tr.en${reach ? `.(${reach})` : ''}: ${prose}`,
    markRow(text, reach ? 1 : last - first + 1),
  ]);
}

function labelsOf(text: AtfText, { first, last }: Entry): string | undefined {
  const labels = [...new Set([first, last])].map((at) => labelIndexOf(text).labelFor(at));
  return labels.includes(undefined) ? undefined : labels.join(' - ');
}

/** The tags that each numbered line stands under, with the start of a label that each one leaves. */
function pathsOf(text: AtfText): (readonly { tag: string; prefix: string }[])[] {
  const labeller = new Labeller();
  let path: { tag: string; prefix: string }[] = [];
  return text.lines.flatMap((line) => {
    if (line.kind === 'tag' && !line.block) {
      const before = labeller.prefix;
      labeller.enter(line);
      const { prefix } = labeller;
      if (prefix !== before)
        path = [
          ...path.filter((step) => prefix.startsWith(step.prefix) && prefix !== step.prefix),
          { tag: line.source.trim(), prefix },
        ];
    }
    return line.kind === 'text' && line.stream === 'main' ? [path] : [];
  });
}

/** A place in a block after which a paragraph may go. */
interface Slot {
  /** The first numbered line that may be translated here. */
  readonly from: number;
  after: Line;
  prefix: string;
}

function slotsOf(text: AtfText, opening: TagLine): Slot[] {
  const targets = new Map(
    labelReferences(text)
      .reverse()
      .map(({ line, match }) => [line as Line, match?.index]),
  );
  const starts = new Map<string, number>();
  pathsOf(text).forEach((path, at) => {
    for (const { prefix } of path) if (!starts.has(prefix)) starts.set(prefix, at);
  });
  const labeller = new Labeller();
  const slots: Slot[] = [{ from: -1, after: opening, prefix: '' }];
  for (const line of text.lines.slice(lineIndexAt(text, opening.row) + 1)) {
    if (line.kind === 'tag' && (line.name === 'translation' || !line.block)) break;
    const before = labeller.prefix;
    if (line.kind === 'tag') labeller.enter(line);
    const from = labeller.prefix === before ? targets.get(line) : starts.get(labeller.prefix);
    if (from !== undefined) slots.push({ from, after: line, prefix: labeller.prefix });
    else if (line.kind === 'translation' || (line.kind === 'tag' && line.name === 'note')) slots.at(-1)!.after = line;
  }
  return slots;
}

function writeInBlock(text: AtfText, opening: TagLine, entries: readonly Entry[], out: RowEdits): void {
  const { style } = opening.block!;
  const slots = slotsOf(text, opening);
  const paths = pathsOf(text);
  let units = text.lines.filter(
    (line) => line.kind === 'tag' && line.name === 'unit' && !out.removed.has(line.row),
  ).length;
  let at = 0;
  for (const entry of entries) {
    while (at + 1 < slots.length && slots[at + 1]!.from <= entry.first) at++;
    const slot = slots[at]!;
    const labels = labelsOf(text, entry);
    if (!labels) writeInterlinear(text, entry, out);
    else if (style === 'labeled') out.add(slot.after, ['', markRow(text), `@(${labels}) ${entry.prose}`]);
    else if (style === 'unitary')
      out.add(slot.after, ['', `@unit ${++units}`, markRow(text), `@span ${labels}`, entry.prose]);
    else {
      const path = paths[entry.first]!;
      const tags = path.filter((step) => !slot.prefix.startsWith(step.prefix)).map((step) => step.tag);
      const number = numberOf(labelIndexOf(text).lines[entry.first]!);
      out.add(slot.after, [...tags, markRow(text, entry.last - entry.first + 1), `${number}. ${entry.prose}`]);
      slot.prefix = path.at(-1)?.prefix ?? '';
    }
  }
}

function writeNewBlock(text: AtfText, entries: readonly Entry[], out: RowEdits): void {
  const end = text.lines.findLast((line) => line.kind !== 'blank')!;
  out.add(end, ['', '@translation labeled en project']);
  for (const entry of entries) out.add(end, ['', markRow(text), `@(${labelsOf(text, entry)}) ${entry.prose}`]);
}

const opensBlock = (line: Line): line is TagLine => line.kind === 'tag' && line.name === 'translation';
const blockFiles = new WeakMap<AtfFile, boolean>();

/** A text with no translation yet follows its file, and takes a block for passages, which `#tr` lines cannot span. */
function wantsBlock(file: AtfFile, text: AtfText, entries: readonly Entry[]): boolean {
  if (
    text.header.dialect !== 'oracc' ||
    text.lines.some((line) => line.kind === 'translation' && !line.block && line.language !== 'ts')
  )
    return false;
  if (!blockFiles.has(file))
    blockFiles.set(
      file,
      file.texts.some(({ lines }) => lines.some(opensBlock)),
    );
  return (
    (blockFiles.get(file)! || entries.some(({ first, last }) => last > first)) &&
    entries.every((entry) => labelsOf(text, entry))
  );
}

/**
 * Edits that write machine English into a text, each marked as a draft. A draft for lines that have an English
 * translation is left out. An earlier draft may have been corrected since, so it gives way only with `replaceDrafts`.
 */
export function draftEdits(
  file: AtfFile,
  text: AtfText,
  drafts: readonly Draft[],
  options: { replaceDrafts?: boolean } = {},
): Edit[] {
  const { lines } = labelIndexOf(text);
  const places = new Map<Line, number>();
  let place = -1;
  for (const line of text.lines) if (line.kind === 'text') places.set(line, line.stream === 'main' ? ++place : place);
  const owners = new Map<TextLine, OwnTranslation[]>();
  for (const own of ownTranslations(text)) {
    if (own.language === 'en') for (const line of own.lines) owners.set(line, [...(owners.get(line) ?? []), own]);
  }
  const wanted = drafts.map((draft) => ({
    first: places.get(draft.lines[0]!) ?? -1,
    last: places.get(draft.lines.at(-1)!) ?? -1,
    prose: asProse(draft.english),
  }));
  const out = new RowEdits();
  const entries: Entry[] = [];
  for (const entry of wanted.sort((a, b) => a.first - b.first)) {
    if (!entry.prose || entry.last < entry.first || entry.first <= (entries.at(-1)?.last ?? -1)) continue;
    const earlier = lines.slice(entry.first, entry.last + 1).flatMap((line) => owners.get(line) ?? []);
    if (earlier.some((own) => !(own.draft && options.replaceDrafts))) continue;
    for (const own of earlier) removeDraft(text, own, out);
    entries.push(entry);
  }
  if (entries.length === 0) return [];
  const opening = text.lines.filter(opensBlock).find((line) => line.block?.language === 'en');
  if (opening) writeInBlock(text, opening, entries, out);
  else if (wantsBlock(file, text, entries)) writeNewBlock(text, entries, out);
  else for (const entry of entries) writeInterlinear(text, entry, out);
  return out.edits(file);
}

function removeDraft(text: AtfText, { source, mark, interlinear }: OwnTranslation, out: RowEdits): void {
  for (const line of [...source, mark!]) out.remove(line);
  if (interlinear) return;
  let at = lineIndexAt(text, mark!.row) - 1;
  if (text.lines[at]!.source.startsWith('@unit')) out.remove(text.lines[at--]!);
  if (text.lines[at]!.kind === 'blank') out.remove(text.lines[at]!);
}
