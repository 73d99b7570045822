import { type LabelIndex, labelIndexOf, type Match } from './label-index';
import { Labeller } from './lines/labels';
import { plainProse } from './markup';
import { lineIndexAt, sourceOf } from './positions';
import { type AtfText, type LemmaLine, type Line, Mark, type Span, type TextLine, type TranslationLine } from './tree';

export interface OwnTranslation {
  readonly lines: readonly TextLine[];
  readonly source: readonly TranslationLine[];
  /** With the markup removed. */
  readonly prose: string;
  readonly language: string;
  readonly draft: boolean;
  /** The comment or note that marks a draft. */
  readonly mark: Line | undefined;
  readonly interlinear: boolean;
}

/** A label in a translation, and the line that it names. */
export interface LabelReference {
  readonly line: TranslationLine;
  readonly span: Span;
  /** In full: a parallel translation's line number has its surface and column. */
  readonly label: string;
  readonly target: TextLine | undefined;
  readonly match: Match | undefined;
}

export const DRAFT_MARK = 'machine draft (Emebal)';
/** A draft of several lines that stands at one says how many: a count outlasts renumbering. */
const MARKED = /^#(?:note:)? *machine draft \(Emebal\)(?:, (\d+) lines)?\s*$/i;

/** The line with a label, found as leniently as ORACC finds it. */
export function lineAtLabel(text: AtfText, label: string): TextLine | undefined {
  const index = labelIndexOf(text);
  return index.lines[index.find(label)?.index ?? -1];
}

/** Every label in a text's translations, in order. */
export function labelReferences(text: AtfText): LabelReference[] {
  const references: LabelReference[] = [];
  const index = labelIndexOf(text);
  let labeller = new Labeller();
  let above: TextLine | undefined;
  let unique: boolean | undefined;
  for (const line of text.lines) {
    if (line.kind === 'text') above = line;
    if (line.kind === 'tag' && line.block) {
      if (line.name === 'translation') labeller = new Labeller();
      else labeller.enter(line);
    }
    if (line.kind !== 'translation') continue;
    for (const span of line.labels) {
      const written = sourceOf(line, span);
      const numbered = line.block && (span.start === 0 || !line.source.trimStart().startsWith('@'));
      // A parallel translation mostly takes the lines in turn, which saves building and looking up each label.
      const turn = (references.at(-1)?.match?.index ?? -1) + 1;
      const next = numbered ? index.lines[turn] : undefined;
      unique ??= index.repeats.length === 0;
      if (next && unique && isJoinOf(next.label, labeller.prefix, written)) {
        references.push({ line, span, label: next.label, target: next, match: { index: turn, elsewhere: false } });
        continue;
      }
      const label = numbered ? labeller.prefix + written : written;
      let match = index.find(label);
      if (!line.block) match = index.find(reachFrom(above, written)) ?? match;
      else if (!match && labeller.prefix && !numbered) match = index.find(labeller.prefix + written);
      references.push({ line, span, label, target: index.lines[match?.index ?? -1], match });
    }
  }
  return references;
}

function isJoinOf(label: string, prefix: string, number: string): boolean {
  return label.length === prefix.length + number.length && label.endsWith(number) && label.startsWith(prefix);
}

/** eBL leaves out the parts of a label that the translated line shares. */
function reachFrom(line: TextLine | undefined, written: string): string {
  const parts = line?.label.split(' ') ?? [];
  const own = written.split(' ').length;
  return [...parts.slice(0, Math.max(0, parts.length - own)), written].join(' ');
}

/** The line of transliteration that a `#lem:` or `#tr` line belongs to. */
export function textLineAbove(text: AtfText, line: Line): TextLine | undefined {
  for (let at = lineIndexAt(text, line.row) - 1; at >= 0; at--) {
    const above = text.lines[at]!;
    if (above.kind === 'text') return above;
    if (endsGroup(above)) break;
  }
  return undefined;
}

/** Whether a line cuts off what follows from the line of transliteration above. */
export function endsGroup(line: Line): boolean {
  return line.kind === 'tag' || line.kind === 'state';
}

/** A main line's `#lem:` may stand after its `={` and `=:` streams, which have none of their own. */
export function takesLemmas(line: TextLine): boolean {
  return line.stream !== '={' && line.stream !== '=:';
}

export function lemmaLineOf(text: AtfText, line: TextLine): LemmaLine | undefined {
  if (!takesLemmas(line)) return undefined;
  for (let at = lineIndexAt(text, line.row) + 1; at < text.lines.length; at++) {
    const below = text.lines[at]!;
    if (below.kind === 'lemmas') return below;
    if (endsGroup(below) || (below.kind === 'text' && takesLemmas(below))) break;
  }
  return undefined;
}

interface Paragraph {
  readonly source: TranslationLine[];
  readonly mark: Line | undefined;
  readonly first: number;
  /** Undefined for a single label, which reaches to the next. */
  readonly last: number | undefined;
}

function paragraphsOf(text: AtfText): Paragraph[] {
  const targets = new Map<Span, number | undefined>(
    labelReferences(text).map((each) => [each.span, each.match?.index]),
  );
  const paragraphs: Paragraph[] = [];
  let open: Paragraph | undefined;
  let main = -1;
  let attached = false;
  text.lines.forEach((line, at) => {
    if (line.kind === 'text' && line.stream === 'main') [main, attached] = [main + 1, true];
    else if (endsGroup(line)) [open, attached] = [undefined, false];
    if (line.kind !== 'translation') return;
    const [from, to] = line.labels.map((span) => targets.get(span));
    const neighbour = text.lines[line.block ? at - 1 : at + 1];
    const marked = neighbour && MARKED.exec(neighbour.source);
    const mark = marked ? neighbour : undefined;
    const more = Number(marked?.[1] ?? 1) - 1;
    if (!line.block) {
      if (attached && line.language !== 'ts')
        paragraphs.push({ source: [line], mark, first: main, last: from ?? main + more });
    } else if (line.labels.length === 0) open?.source.push(line);
    else if (from === undefined) open = undefined;
    else {
      const bounded = mark || line.block.style !== 'labeled';
      open = { source: [line], mark, first: from, last: to ?? (bounded ? from + more : undefined) };
      paragraphs.push(open);
    }
  });
  return paragraphs;
}

const LOST = Mark.Broken | Mark.Removed | Mark.Erased;

/** A single label reaches to the next one, unless its few words show that the translation is not finished yet. */
function lastOf(
  { first, source }: Paragraph,
  next: Paragraph | undefined,
  prose: string,
  { lines }: LabelIndex,
): number {
  const follows = next && next.source[0]!.block === source[0]!.block && next.first >= first;
  const last = follows ? Math.max(first, next.first - 1) : lines.length - 1;
  let spare = prose.split(' ').length * 2;
  for (let at = first; at <= last; at++) {
    for (const { signs } of lines[at]!.content.words) {
      if (
        signs.length > 1 &&
        signs.every((sign) => !(sign.marks & LOST) && sign.kind !== 'unreadable' && sign.kind !== 'gap')
      )
        spare--;
    }
    if (spare < 0) return first;
  }
  return last;
}

const translations = new WeakMap<AtfText, readonly OwnTranslation[]>();

/** The translations in a text, in every language and in the file's order. Empty ones and `#tr.ts:` are left out. */
export function ownTranslations(text: AtfText): readonly OwnTranslation[] {
  let found = translations.get(text);
  if (found) return found;
  const paragraphs = paragraphsOf(text);
  found = paragraphs.flatMap((paragraph, at) => {
    const { source, mark, first } = paragraph;
    const prose = plainProse(source.map((line) => sourceOf(line, line.body)).join(' '));
    if (!prose) return [];
    const index = labelIndexOf(text);
    const last = paragraph.last ?? lastOf(paragraph, paragraphs[at + 1], prose, index);
    const lines = index.lines.slice(first, Math.max(first, last) + 1);
    const { language, block } = source[0]!;
    return { lines, source, prose, language, draft: mark !== undefined, mark, interlinear: !block };
  });
  translations.set(text, found);
  return found;
}
