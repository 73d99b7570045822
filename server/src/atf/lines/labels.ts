import { nearest } from '../nearest';
import type { TagLine } from '../tree';
import { TAGS } from '../vocabulary';

const SURFACES = new Map(
  Object.entries({ obverse: 'o', reverse: 'r', left: 'l.e.', right: 'r.e.', top: 't.e.', bottom: 'b.e.', side: 's.' }),
);
const DIVISIONS = new Map(
  Object.entries({ version: 'Ver.', tablet: 'Tab.', segment: 'Seg.', paragraph: 'Par.', exemplar: 'Ex.' }),
);
const NUMERALS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(digits: string): string {
  let rest = Number(digits);
  if (rest === 0 || rest > 3999) return digits;
  let numeral = '';
  for (const [letters, value] of NUMERALS) for (; rest >= value; rest -= value) numeral += letters;
  return numeral;
}

/** Writes every kind of prime as `'`. */
export function plainPrimes(label: string): string {
  return /[′’´ʹ″”"]/.test(label) ? label.replace(/[′’´ʹ]/g, "'").replace(/[″”"]/g, "''") : label;
}

function divisionPart(argument: string): string {
  const [type = '', number = ''] = argument.split(' ');
  if (!type || type === 'kirugu' || type === 'trailer') return '';
  const short = DIVISIONS.get(type.toLowerCase());
  return short ? `${short}${number},` : `${type}${number && ` ${number}`},`;
}

function joined(parts: readonly string[]): string {
  let label = '';
  for (const part of parts) if (part) label += `${part} `;
  return label;
}

/** Follows the @-structure of a text, and gives what stands before a line's number in its label. */
export class Labeller {
  /** Empty, or ends in a blank. */
  prefix = '';
  /** The other way in which editors cite a line that stands under both a milestone and a surface. */
  alias = '';
  private divisions: string[] = [];
  private milestone = '';
  /** The object, surface and column, each followed by its fragment. */
  private parts = ['', '', '', '', '', ''];
  private depth = 0;
  private fragmentDepth: number | undefined;

  enter(line: TagLine): void {
    // A misspelt tag is reported once, and must not spoil every label below it too.
    const name = line.level === 'unknown' ? (nearest(line.name, TAGS.keys()) ?? line.name) : line.name;
    const level = line.level === 'unknown' ? (TAGS.get(name)?.level ?? 'surface') : line.level;
    const written = line.argument;
    const flags = written && (/[?!]/.exec(written)?.[0] ?? '');
    const argument =
      written &&
      plainPrimes(written.slice(0, 100))
        .replace(/[?!*°]/g, '')
        .replace(/\s+/g, ' ')
        .trim();
    if (level === 'object') this.set(0, name === 'envelope' ? 'env' : '');
    else if (level === 'surface') this.set(1, this.surface(name, argument) + flags);
    else if (level === 'column') this.set(2, argument.replace(/^\d+/, roman));
    else if (level === 'fragment') this.fragment(argument);
    else if (name === 'div' && this.divisions.length < 16) this.divisions.push(divisionPart(argument));
    else if (name === 'end') this.divisions.pop();
    else if (name === 'm') this.milestone = this.milestonePart(argument);
    else if (level === 'division' && name !== 'div' && /\d/.test(argument)) this.milestone = `${name} ${argument},`;
    else return;
    const physical = joined(this.parts);
    const full = joined(this.divisions) + joined([this.milestone]) + physical;
    // ORACC drops a locator wherever there is a surface or column.
    const dropped = physical && this.milestone && !this.milestone.endsWith(',');
    this.prefix = dropped ? physical : full;
    this.alias = dropped ? full : physical;
  }

  private milestonePart(argument: string): string {
    const [, kind = '', rest = ''] = /^=? ?(\S*) ?(.*)$/s.exec(argument)!;
    if (kind === 'locator') return rest;
    if (kind === 'division') return DIVISIONS.has(rest.split(' ')[0]!) ? divisionPart(rest) : this.milestone;
    return DIVISIONS.has(kind.toLowerCase()) ? divisionPart(`${kind} ${rest}`) : this.milestone;
  }

  private surface(name: string, argument: string): string {
    const short = SURFACES.get(name);
    if (short) return short + (/^'+/.exec(argument)?.[0] ?? '');
    if (name === 'edge') return `e.${argument}`;
    return name === 'face' || name === 'surface' ? argument : `${name} ${argument}`.trim();
  }

  private set(depth: number, part: string): void {
    this.depth = depth;
    this.parts.fill('', depth * 2)[depth * 2] = part;
  }

  /** Fragments keep to the level at which the first one stands. */
  private fragment(name: string): void {
    this.fragmentDepth = Math.min(this.fragmentDepth ?? this.depth, this.depth);
    this.depth = this.fragmentDepth;
    this.parts.fill('', this.depth * 2 + 1)[this.depth * 2 + 1] = `frg.${name}`;
  }
}
