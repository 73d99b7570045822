import { nearest } from '../nearest';
import type { Line, StateLine, TextLine, TranslationBlock } from '../tree';
import { PROTOCOLS, TAGS } from '../vocabulary';
import { plainPrimes } from './labels';
import { lemmaEntries } from './lemmas';
import { numberedLine, textLine } from './numbered';
import { labelSpans, prose } from './prose';
import { matchAt, type Place, rest, skipBlanks } from './scan';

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
