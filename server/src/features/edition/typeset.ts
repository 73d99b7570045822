/** A line of ATF set by the conventions of a printed edition. */
import { respelt } from '../../atf/convert-sign';
import { readAkkadograms } from '../../atf/inline/roles';
import { baseLanguage } from '../../atf/languages';
import { sourceOf } from '../../atf/positions';
import { type Header, type Inline, type InlineSymbol, Mark, type Sign, type Span, type TextLine } from '../../atf/tree';
import { type Content, type Html, html } from './html';

/** What stands between two spaces. */
export interface WordGroup {
  readonly html: Html;
  /** Indices into the line's words. */
  readonly words: readonly number[];
}

type Face = 'roman' | 'italic' | 'logogram' | 'remark';

interface Run {
  text: string;
  readonly face: Face;
  readonly raised: boolean;
  readonly erased: boolean;
}

interface PlacedSign extends Sign {
  readonly word: number;
}

type Item = PlacedSign | InlineSymbol;

const PRINTED = new Map([
  ['<', '⟨'],
  ['>', '⟩'],
  ['<<', '«'],
  ['>>', '»'],
  ['<(', '⟨('],
  [')>', ')⟩'],
  ['<$', ''],
  ['$>', ''],
  ['_', ''],
]);

const isSign = (item: Item): item is PlacedSign => 'word' in item;

function faceOf({ kind, role }: Sign, language: string): Face {
  if (kind === 'number' || kind === 'unreadable' || kind === 'gap' || role === 'determinative') return 'roman';
  if (role === 'akkadogram') return 'italic';
  if (role === 'logogram' || (kind !== 'value' && kind !== 'letters')) return 'logogram';
  return baseLanguage(language) === 'sux' ? 'roman' : 'italic';
}

/** A sign with its qualifier and inner brackets, in Unicode. Print has accents too, so who types them gets them. */
function printedSign(written: string, sign: Sign, header: Header): string {
  if (sign.kind === 'gap') return '…';
  // Print raises it, and would raise a `ᵈ` twice.
  if (sign.role === 'determinative') written = written.replace(/(?!ₓ)\p{Lm}/gu, (raised) => raised.normalize('NFKC'));
  const printed = /[áàéèíìúùḫĝ]/i.test(written) ? written : respelt(written, 'unicode', header);
  // CDLI writes logograms in lower case, between underscores.
  const capitals = sign.kind !== 'number' && /\p{Lu}/u.test(sign.reading) && !/\p{Lu}/u.test(printed);
  return capitals ? printed.replace(/^[^@~\\(]+/, (name) => name.toUpperCase()) : printed;
}

/** eBL's `($___$)` is an indent. */
function printedRemark(written: string): string {
  const remark = written.replace(/^\([$#]|[$#]\)$/g, '').trim();
  return /^_*$/.test(remark) ? '\u2003\u2003' : `(${remark})`;
}

/** In order, without the symbols that stand inside a sign. */
function itemsOf({ words, symbols }: Inline, language: string): Item[] {
  const signs = words.flatMap((word, index) => {
    const placed = word.signs.map((sign) => ({ ...sign, word: index }));
    // The parser could not know that a text with no header is Hittite.
    if (word.language === undefined && language === 'hit') readAkkadograms(placed);
    return placed;
  });
  let end = 0;
  return [...signs, ...symbols]
    .sort((a, b) => a.start - b.start)
    .filter((item) => {
      if (item.start < end) return false;
      end = item.end;
      return true;
    });
}

/** The items that open and close each run of signs flagged `#`, which print sets in half brackets. */
function damagedRuns(line: TextLine, items: readonly Item[]): { opens: Set<Item>; closes: Set<Item> } {
  const opens = new Set<Item>();
  const closes = new Set<Item>();
  let last: Item | undefined;
  for (const [index, item] of items.entries()) {
    if (item.kind === 'flag' || item.kind === 'shift' || /^[{}_+]+$/.test(sourceOf(line, item))) continue;
    let end = index;
    while (items[end + 1]?.kind === 'flag') end++;
    if (!items.slice(index + 1, end + 1).some((flag) => sourceOf(line, flag).includes('#'))) {
      last = undefined;
      continue;
    }
    if (last) closes.delete(last);
    else opens.add(item);
    last = items[end]!;
    closes.add(last);
  }
  return { opens, closes };
}

function markupOfRun({ text, face, raised, erased }: Run): Content {
  let content: Content = text;
  if (face === 'italic') content = html`<i>${content}</i>`;
  else if (face !== 'roman') content = html`<span class="${face}">${content}</span>`;
  if (erased) content = html`<s>${content}</s>`;
  return raised ? html`<sup>${content}</sup>` : content;
}

/** The source, with the look-alikes that word processors offer for half brackets and hyphens set as the real ones. */
function writtenAt(line: TextLine, span: Span): string {
  return sourceOf(line, span).normalize().replace(/[˹⌈]/g, '⸢').replace(/[˺⌉]/g, '⸣').replace(/[‐‑–]/g, '-');
}

function groupsOf(line: TextLine, header: Header, language: string): WordGroup[] {
  const items = itemsOf(line.content, language);
  const { opens, closes } = damagedRuns(line, items);
  const groups: { runs: Run[]; words: Set<number> }[] = [];
  let spaced = true;
  let braces = 0;

  function put(text: string, face: Face = 'roman', raised = braces > 0, erased = false): void {
    if (!text) return;
    if (spaced) groups.push({ runs: [], words: new Set() });
    spaced = false;
    const { runs } = groups.at(-1)!;
    const last = runs.at(-1);
    if (last?.face === face && last.raised === raised && last.erased === erased) last.text += text;
    else runs.push({ text, face, raised, erased });
  }

  /** Joiners and spaces, and whatever the parser could not read. */
  function putBetween(start: number, end: number): void {
    for (const [index, text] of writtenAt(line, { start, end }).split(/\s+/).entries()) {
      spaced ||= index > 0;
      put(text.replace('--', '–'), !spaced && groups.at(-1)!.runs.at(-1)!.face === 'italic' ? 'italic' : 'roman');
    }
  }

  function putSymbol(symbol: InlineSymbol): void {
    const written = writtenAt(line, symbol);
    if (symbol.kind === 'flag') put(written.replaceAll('#', ''), 'roman', true);
    else if (symbol.kind === 'note') put(written.replaceAll('^', ''), 'remark', true);
    else if (symbol.kind === 'remark') put(printedRemark(written), 'remark');
    else if (symbol.kind === 'cell' || symbol.kind === 'field')
      put(groups.length > 0 ? (written === '=' ? '=' : '│') : '', 'remark');
    else if (symbol.kind === 'open' && written.startsWith('{')) braces++;
    else if (symbol.kind === 'close' && written.endsWith('}')) braces = Math.max(0, braces - 1);
    else if (symbol.kind !== 'shift') put(PRINTED.get(written) ?? written);
  }

  let at = line.content.start;
  for (const item of items) {
    putBetween(at, item.start);
    at = item.end;
    if (opens.has(item)) put('⸢', 'roman', false);
    if (isSign(item)) {
      const face = faceOf(item, line.content.words[item.word]!.language ?? language);
      const raised = braces > 0 || item.role === 'determinative';
      // Brackets are upright even inside a sign.
      const pieces = printedSign(writtenAt(line, item), item, header).split(/([[\]⸢⸣])/);
      for (const [at, piece] of pieces.entries())
        put(piece, at % 2 ? 'roman' : face, raised, (item.marks & Mark.Erased) > 0);
      groups.at(-1)?.words.add(item.word);
    } else putSymbol(item);
    if (closes.has(item)) put('⸣', 'roman', false);
  }
  putBetween(at, line.content.end);
  return groups.map(({ runs, words }) => ({ html: html`${runs.map(markupOfRun)}`, words: [...words] }));
}

const known = new WeakMap<Inline, { language: string; groups: readonly WordGroup[] }>();

/** `language` is the text's, for words that declare none. */
export function typeset(line: TextLine, header: Header, language: string): readonly WordGroup[] {
  if (known.get(line.content)?.language !== language)
    known.set(line.content, { language, groups: groupsOf(line, header, language) });
  return known.get(line.content)!.groups;
}
