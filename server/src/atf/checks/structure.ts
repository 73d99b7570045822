import { plainPrimes } from '../lines/labels';
import { nearest } from '../nearest';
import type { Span, TagLine } from '../tree';
import { TAGS } from '../vocabulary';
import { quoted, type Report, replacement, spanOfWord, whole } from './report';

const STATUS = /[\s'′’?!*°]+$/;
const NAME = /^[A-Za-z\d+/ ]+$/;
const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x', 'xi', 'xii'];
const INCLUSION = /^(?:[\w/]+:)?[PQX]\d+\s*=\s*\S/;
/** What CDLI's data has for ATF's edges. */
const EDGES = new Map(
  Object.entries({
    'lower edge': 'bottom',
    'upper edge': 'top',
    'left edge': 'left',
    'right edge': 'right',
    'top edge': 'top',
    'bottom edge': 'bottom',
    obv: 'obverse',
    rev: 'reverse',
    col: 'column',
  }),
);

/** The form of a tag's argument, and how to say it. */
const ARGUMENTS = new Map<string, readonly [RegExp, string]>(
  Object.entries({
    column: [/^\d+$/, 'a number in Arabic digits'],
    face: [/^[a-z]$/, 'one lower-case letter'],
    edge: [/^[a-z]*$/, 'nothing, or lower-case letters'],
    object: [/\S/, 'the kind of object'],
    surface: [NAME, 'a name in ASCII letters and digits'],
    seal: [NAME, 'a number, as in "@seal 1"'],
    fragment: [/\S/, 'a name'],
    cfragment: [/\S/, 'a name'],
    div: [/\S/, 'the type of division'],
    end: [/\S/, 'the type of division that it closes'],
    m: [/^=?\s*[^\s=]/, '= and a kind, as in "@m=division paragraph 1"'],
    score: [
      /^(?:matrix\s+parsed\s+word|(?:matrix|synoptic|synopsis)\s+(?:un)?parsed)$/,
      '"matrix" or "synoptic", then "parsed" or "unparsed"',
    ],
    include: [INCLUSION, 'an ID, = and a name'],
    referto: [INCLUSION, 'an ID, = and a name'],
  } as const),
);

/** The `@` lines of a transliteration. */
export class Structure {
  private readonly divisions: TagLine[] = [];
  private object: TagLine | undefined;
  private begun = false;
  private variants = false;
  private physical = false;
  readonly seals = new Set<string>();

  constructor(private readonly report: Report) {}

  next(line: TagLine, inBody: boolean): void {
    const { report } = this;
    const { name, level } = line;
    const tag = TAGS.get(name);
    if (!tag) this.unknown(line);
    else if (/^\s*@\s/.test(line.source)) {
      const span = { start: whole(line).start, end: spanOfName(line).end };
      report.add(line, span, 'bad-tag', 'No blank follows the @ of a tag.', replacement(span, `@${name}`));
    } else if (level !== 'translation') this.checkArgument(line);
    if (line.block || level === 'unknown') return;
    const misplaced = (message: string): void => report.add(line, spanOfName(line), 'misplaced-tag', message);
    if (level === 'translation') misplaced(`@${name} stands only inside a @translation block.`);
    else if (level === 'type' && (inBody || this.begun)) misplaced(`@${name} stands straight after the & line.`);
    else if (level === 'object' || level === 'surface' || level === 'column') {
      if (report.header.type === 'composite' && !this.physical)
        misplaced('A composite has no objects, surfaces or columns: use @div.');
      this.physical = this.begun = true;
      this.checkSurface(line);
    } else if (name === 'fragment' && !this.begun && report.header.dialect === 'oracc' && inBody) {
      misplaced('@fragment needs an object, surface or column above it.');
    } else if (name === 'div') this.divisions.push(line);
    else if (name === 'end' && line.argument === 'variants') this.variants = false;
    else if (name === 'end' && line.argument && line.argument !== 'translation') this.close(line);
    else if (name === 'variants') this.variants = true;
    else if (name === 'variant' || name === 'endvariants') {
      if (!this.variants) misplaced(`@${name} stands only after @variants.`);
      this.variants = name === 'variant';
    }
  }

  end(): void {
    for (const line of this.divisions) {
      this.report.add(line, whole(line), 'unmatched-division', 'This division has no @end.', undefined, 'warning');
    }
  }

  private unknown(line: TagLine): void {
    const { report } = this;
    const { name, argument } = line;
    const span = spanOfName(line);
    const edge = EDGES.get(`${name} ${argument}`.toLowerCase());
    if (line.level === 'surface') {
      if (report.header.dialect !== 'free')
        report.add(line, span, 'unknown-tag', 'ATF writes a surface as @obverse or @reverse.');
    } else if (edge) {
      report.add(
        line,
        whole(line),
        'unknown-tag',
        `ATF calls this surface @${edge}.`,
        replacement(whole(line), `@${edge}`),
      );
    } else if (EDGES.has(name)) {
      report.add(line, span, 'unknown-tag', `The tag is @${EDGES.get(name)}.`, replacement(span, EDGES.get(name)!));
    } else if (line.level === 'division' && (name.length < 5 || !nearest(name, TAGS.keys()))) {
      report.add(line, span, 'custom-division', `@${name} is read as a division. ORACC writes "@m=division ${name}".`);
    } else if (name) report.misspelt(line, span, 'unknown-tag', 'a tag', TAGS.keys());
    else report.add(line, whole(line), 'unknown-tag', '@ is followed by the name of a tag, such as obverse.');
  }

  private checkArgument(line: TagLine): void {
    const { report } = this;
    const { name, level } = line;
    const argument = line.argument.slice(0, 200).replace(STATUS, '');
    const [form, wanted] = ARGUMENTS.get(name) ?? [];
    const span = argument ? spanOfWord(line, argument, spanOfName(line).end) : spanOfName(line);
    const free = report.header.dialect === 'ebl' && /^(?:edge|surface|face)$/.test(name);
    // CDLI publishes many such tags.
    const atMost = report.header.dialect === 'cdli' && name !== 'column' ? 'warning' : undefined;
    if (form && !free && !form.test(argument)) {
      const arabic = name === 'column' ? ROMAN.indexOf(argument.toLowerCase()) + 1 : 0;
      const repair = arabic
        ? replacement(span, String(arabic))
        : name === 'seal' && !argument
          ? replacement(span, 'seal 1')
          : undefined;
      report.add(line, span, 'bad-tag', `@${name} takes ${wanted}.`, repair, atMost);
    } else if (argument && level === 'surface' && !TAGS.get(name)!.argument) {
      const extra = { start: spanOfName(line).end, end: span.end };
      report.add(
        line,
        span,
        'bad-tag',
        `@${name} takes no argument.`,
        replacement(extra, '', `Remove ${quoted(argument)}`),
        atMost,
      );
    }
  }

  private checkSurface(line: TagLine): void {
    if (line.level === 'object') this.object = line;
    else if (line.name === 'seal') this.seals.add(plainPrimes(line.argument));
    const kind = this.object?.name === 'object' ? this.object.argument : this.object?.name;
    if (
      (line.name === 'obverse' || line.name === 'reverse') &&
      (kind === 'prism' || kind === 'cone' || kind === 'seal')
    ) {
      this.report.add(
        line,
        spanOfName(line),
        'odd-surface',
        `CDLI gives a ${kind} no ${line.name}: it has "@surface a".`,
      );
    }
  }

  private close(line: TagLine): void {
    const open = this.divisions.pop();
    const [type, number] = line.argument.split(/\s+/);
    const [openType, openNumber] = open?.argument.split(/\s+/) ?? [];
    if (open && type === openType && (!number || number === openNumber)) return;
    const span = spanOfWord(line, line.argument, spanOfName(line).end);
    const message = open ? `The open division is ${quoted(open.argument)}.` : 'No @div is open here.';
    this.report.add(line, span, 'unmatched-division', message, openType ? replacement(span, openType) : undefined);
  }
}

function spanOfName(line: TagLine): Span {
  return spanOfWord(line, line.name);
}
