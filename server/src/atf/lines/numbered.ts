import { isBlank } from '../inline/blanks';
import { readInline } from '../inline/inline';
import type { Line, Span, TagLine, TextLine } from '../tree';
import { prose } from './prose';
import { matchAt, type Place, rest, skipBlanks } from './scan';

export function textLine(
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
/** `Vs. II 4′`, `4′`, `(4)`, `4)` and `4` before a tab, as printed editions number their lines. */
const PRINTED_NUMBER = new RegExp(
  `(?:${SIDE}\\s+(\\d+[a-z]?[′'’″]*)\\.?|\\((\\d+[a-z]?[′'’″]*)\\)|(\\d+[a-z]?[′'’″]*)(?:[):]|(?<=[′'’″])|(?=\\t)))(?=\\s|$)`,
  'dy',
);
const PRINTED_SURFACE = new RegExp(`${SIDE}:?\\s*$`, 'y');
/** The heading of a passage that is pasted from an edition: `KBo 3.4 Vs. I`. */
const PUBLICATION = /(?:KBo|KUB|[AIV]BoT|HKM|CTH|AKT|CCT|ICK|AbB|ARM|SAA|Kt)\s+(?:\d|[IVXL]+\b|[a-z]\/k)/y;
/** A number that lacks its dot, or the blank after it. */
const SLIPPED_NUMBER = /((?:[a-z]\+)?\d+[a-z]?['′’]*[a-z]?)(?:[,:;)]?(?=\s|$)|\.(?=[^\s\d])|(?<=['′’])\.)/y;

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
  if (place.header.dialect === 'free' && matchAt(PUBLICATION, source, at)) return { kind: 'comment', row, source };
  if (matchAt(/(?:§\s*\d*['′]*|[-_—–]{4,})\s*$/y, source, at)) {
    return { kind: 'state', row, source, reports: 'ruling', body: rest(source, at), block: undefined };
  }
  return undefined;
}

/** A line that starts with no mark of its kind: a number, a siglum, or the signs themselves. */
export function numberedLine(row: number, source: string, at: number, place: Place): Line {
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
    (!free ||
      header.options.has('dotless') ||
      (slipped[0].endsWith('.') && !/^(?:KAM|TA)/i.test(source.slice(SLIPPED_NUMBER.lastIndex))))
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
