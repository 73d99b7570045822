import { type InlineContext, isBlank, readInline } from '../inline/inline';
import { nearest } from '../nearest';
import type { Header, Line, Span, StateLine, TagLine, TextLine, TranslationBlock, TranslationLine } from '../tree';
import { PROTOCOLS, TAGS } from '../vocabulary';
import { plainPrimes } from './labels';
import { lemmaEntries } from './lemmas';

/** Where a line stands: all that its reading depends on. */
export interface Place {
  readonly header: Header;
  readonly context: InlineContext;
  readonly block: TranslationBlock | undefined;
}

/** The offset of the first character at or after another that is no blank and no byte-order mark. */
export function skipBlanks(source: string, from = 0): number {
  let at = from;
  while (at < source.length && (isBlank(source.charCodeAt(at)) || source.charCodeAt(at) === 0xfeff)) at++;
  return at;
}

function rest(source: string, from: number): Span {
  const start = skipBlanks(source, from);
  return { start, end: Math.max(start, source.trimEnd().length) };
}

function matchAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

/** One label, or the two of a range. */
function labelSpans(source: string, start: number, end: number): Span[] {
  const spans: Span[] = [];
  let at = start;
  for (const part of source.slice(start, end).split(/(?<=\s)[-–=](?=\s)/, 2)) {
    const from = skipBlanks(part);
    if (spans.length && source[at - 1] === '=') break;
    if (from < part.length) spans.push({ start: at + from, end: at + part.trimEnd().length });
    at += part.length + 1;
  }
  return spans;
}

function prose(row: number, source: string, block: TranslationBlock, labels: Span[], body: number): TranslationLine {
  return { kind: 'translation', row, source, language: block.language, block, labels, body: rest(source, body) };
}

/** With the common slips: no colon, `#tr:ts:`, `#tr. en:`, `#tr-en:`. eBL's `.(LABEL)` is how far it reaches. */
const INTERLINEAR = /#tr(?:[.:-] ?([a-z]{2,3}(?:-[a-z]+)*)(?:\.\(([^)]*)\))?:|\.([a-z]{2,3})(?=[\s;.]|$)[;.]?|:|\.:)/dy;
const PROTOCOL = /#([a-z][a-z.]*)(:?)/y;

function hashLine(row: number, source: string, at: number): Line {
  const interlinear = source[at + 1] === 't' && matchAt(INTERLINEAR, source, at);
  if (interlinear) {
    const reach = interlinear.indices![2];
    const labels = reach ? labelSpans(source, reach[0], reach[1]) : [];
    const language = interlinear[1] ?? interlinear[3] ?? 'en';
    return {
      kind: 'translation',
      row,
      source,
      language,
      block: undefined,
      labels,
      body: rest(source, INTERLINEAR.lastIndex),
    };
  }
  const [, name, colon] = matchAt(PROTOCOL, source, at) ?? [];
  const end = PROTOCOL.lastIndex;
  if (!name) return { kind: 'comment', row, source };
  if (name === 'lem' && (colon || source.includes('['))) {
    return { kind: 'lemmas', row, source, entries: lemmaEntries(source, end) };
  }
  const lacksColon = PROTOCOLS.has(name) && /^#(?:atf\s+(?:lang|use)\s|project\s+\S+\s*$|link\s+def\s)/.test(source);
  return colon || lacksColon
    ? { kind: 'protocol', row, source, name, body: rest(source, end) }
    : { kind: 'comment', row, source };
}

const TAG = /@\s*(h\d\b|[A-Za-z]*)/y;
const STYLES = new Set(['labeled', 'parallel', 'unitary']);
const PARAGRAPH = /@(?:\(([^)]*)\)\+?|label\+?(?=\s|$)(.*)|span\s(.*))/dy;

function openedBlock(
  name: string,
  argument: string,
  block: TranslationBlock | undefined,
): TranslationBlock | undefined {
  if (name === 'end' && argument.startsWith('translation')) return undefined;
  if (name !== 'translation' && !(name === 'transtype' && block)) return block;
  const [written = '', language = block?.language ?? 'en', code = block?.code ?? 'project'] = argument.split(/\s+/, 3);
  const style = STYLES.has(written) ? written : written.startsWith('p') ? 'parallel' : 'labeled';
  return { style: style as TranslationBlock['style'], language, code };
}

function tagLine(row: number, source: string, at: number, { block }: Place): Line {
  const paragraph = block && matchAt(PARAGRAPH, source, at);
  if (paragraph) {
    const [start, end] = paragraph.indices![1] ?? paragraph.indices![2] ?? paragraph.indices![3]!;
    return prose(row, source, block, labelSpans(source, start, end), PARAGRAPH.lastIndex);
  }
  const name = matchAt(TAG, source, at)![1]!;
  const argument = source.slice(TAG.lastIndex).trim();
  const tag = TAGS.get(name);
  // A paragraph may start with a foreign word, but a lone `@revrese` is a slip.
  const isProse = tag ? argument.startsWith('{') : argument !== '' || !nearest(name, ['obverse', 'reverse']);
  if (block && block.style !== 'parallel' && isProse) return prose(row, source, block, [], at);
  const level = tag?.level ?? (isDivision(name, argument) ? 'division' : 'unknown');
  return { kind: 'tag', row, source, name, argument, level, block: openedBlock(name, argument, block) };
}

/** Editors name divisions as they please, as in `@law 1`. A numbered tag is one unless it is a misspelt column or seal. */
function isDivision(name: string, argument: string): boolean {
  if (/^(?:prologue|epilogue|laws?|section|paragraph|chapter|segment|stanza|case|entry)$/.test(name)) return true;
  return /^\d/.test(argument) && /^[a-z]{3,}$/.test(name) && !/^(?:c[olumn]{2,7}|[seal]{3,5})$/.test(name);
}

function reportOf(body: string): StateLine['reports'] {
  if (/ruling|^\(?(?:single|double|triple) (?:line|rule)/i.test(body)) return 'ruling';
  if (/broke|break|missing|lacuna|effaced|illegible|traces|lost|destroyed|damaged|obliterated|\bgap|erased/i.test(body))
    return 'break';
  if (/seal/i.test(body)) return 'seal';
  return /blank|uninscribed|empty|vacat/i.test(body) ? 'blank' : 'other';
}

function stateLine(row: number, source: string, from: number, { block }: Place): StateLine {
  const body = rest(source, matchAt(/@\([^)]*\)/y, source, skipBlanks(source, from)) ? source.indexOf(')') + 1 : from);
  return { kind: 'state', row, source, reports: reportOf(source.slice(body.start)), body, block };
}

function textLine(
  row: number,
  source: string,
  stream: TextLine['stream'],
  number: Span | undefined,
  from: number,
  place: Place,
): TextLine {
  const normalised = stream === '=.' && { ...place.context, language: `${place.context.language ?? 'akk'}-949` };
  const content = readInline(source, skipBlanks(source, from), normalised || place.context);
  return { kind: 'text', row, source, stream, number, label: '', content };
}

const SIDE =
  "(?:(?:[lrou]k?\\. ?)?Rd|Vs|Rs|[Oo]bv|[Rr]ev|[Ll]o\\.e|[Uu]\\.e|[Ll]e\\.e)\\.[?!]?(?:\\s+[IVXivx]+\\b[?!′']?)?";
/** `Vs. II 4′`, `4′`, `(4)` and `4)`, as printed editions number their lines. */
const PRINTED_NUMBER = new RegExp(
  `(?:${SIDE}\\s+(\\d+[a-z]?[′'’″]*)\\.?|\\((\\d+[a-z]?[′'’″]*)\\)|(\\d+[a-z]?[′'’″]*)(?:[):]|(?<=[′'’″])))(?=\\s|$)`,
  'dy',
);
const PRINTED_SURFACE = new RegExp(`${SIDE}:?\\s*$`, 'y');
/** A number that lacks its dot, or the blank after it. */
const SLIPPED_NUMBER = /((?:[a-z]\+)?\d+[a-z]?['′’]*[a-z]?)(?:[,:;]?(?=\s|$)|\.(?=[^\s\d]))/y;

function printedLine(row: number, source: string, at: number, place: Place): Line | undefined {
  const found = matchAt(PRINTED_NUMBER, source, at);
  if (found) {
    const [start, end] = found.indices![1] ?? found.indices![2] ?? found.indices![3]!;
    return textLine(row, source, 'main', { start: found[1] ? at : start, end }, PRINTED_NUMBER.lastIndex, place);
  }
  if (matchAt(PRINTED_SURFACE, source, at)) {
    const [name, argument = ''] = source
      .trim()
      .replace(/:$/, '')
      .split(/\s+(?=[IVXivx])/);
    return { kind: 'tag', row, source, name: name!, argument, level: 'surface', block: undefined } satisfies TagLine;
  }
  if (matchAt(/(?:§\s*\d*['′]*|[-_—–]{4,})\s*$/y, source, at)) {
    return { kind: 'state', row, source, reports: 'ruling', body: rest(source, at), block: undefined };
  }
  return undefined;
}

function numberedLine(row: number, source: string, at: number, place: Place): Line {
  const { block, header } = place;
  const free = header.dialect === 'free';
  let end = at;
  while (end < source.length && !isBlank(source.charCodeAt(end))) end++;
  const number = { start: at, end: end - 1 };
  const dotted = source[end - 1] === '.' && end - at > 1 && source[end - 2] !== '.';
  if (block)
    return block.style === 'parallel' && dotted
      ? prose(row, source, block, [number], end)
      : prose(row, source, block, [], at);
  const printed = (free || !/\d/.test(source[at]!)) && printedLine(row, source, at, place);
  if (printed) return printed;
  if (dotted && (!free || /^[a-zA-Z]?\+?\d/.test(source.slice(at, end))))
    return textLine(row, source, 'main', number, end, place);
  const slipped = matchAt(SLIPPED_NUMBER, source, at);
  if (
    slipped &&
    (!free || (slipped[0].endsWith('.') && !/^(?:KAM|TA)/i.test(source.slice(SLIPPED_NUMBER.lastIndex))))
  ) {
    return textLine(row, source, 'main', { start: at, end: at + slipped[1]!.length }, SLIPPED_NUMBER.lastIndex, place);
  }
  if (free) return textLine(row, source, 'main', undefined, at, place);
  if (source[end - 1] === ':' && header.type !== 'transliteration') {
    const opaque = header.options.has('unparsed') || source[skipBlanks(source, end)] === '$';
    return textLine(row, source, 'witness', number, opaque ? source.length : end, place);
  }
  const isTransliteration = /[a-z\d₀-₉\]]-[a-zš[]|\}|\.\.\./.test(source) && !/^[A-Z][^:]{0,40}:/.test(source);
  return isTransliteration ? textLine(row, source, 'main', undefined, at, place) : { kind: 'unknown', row, source };
}

/** The line number as it stands in a label. */
export function numberOf({ source, number }: TextLine): string {
  return number ? plainPrimes(source.slice(number.start, number.end)) : '';
}

/** Reads one logical line by its first characters. A line of transliteration gets its label later. */
export function readLine(row: number, source: string, place: Place): Line {
  const at = skipBlanks(source);
  if (at === source.length) return { kind: 'blank', row, source };
  const first = source[at]!;
  if (first === '#') return hashLine(row, source, at);
  if (first === '@') return tagLine(row, source, at, place);
  if (first === '$') return stateLine(row, source, at + 1, place);
  if (first === '&') return { kind: startsText(source) ? 'id' : 'unknown', row, source };
  if (!place.block && (first < '0' || first > '9')) {
    const start = source.slice(at, at + 2);
    if (start === '==' || start === '={' || start === '=.' || start === '=:') {
      return textLine(row, source, start, undefined, at + 2, place);
    }
    const links = start === '<<' ? place.header.dialect !== 'free' : /^(?:>>|\|\||\+\+|\/\/)/.test(start);
    if (links) return { kind: 'link', row, source };
  }
  return numberedLine(row, source, at, place);
}

/** `& rest broken` is a slip for `$`, and must not cut its text in two. */
export function startsText(row: string): boolean {
  const at = row.charCodeAt(0) === 0xfeff ? 1 : 0;
  return row.charCodeAt(at) === 38 && !/^.?&\s*[\d(]*\s*[a-z][^=]*$/.test(row);
}
