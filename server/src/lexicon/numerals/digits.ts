/** Reads one word as digits: `3(geš₂)`, `02-me-31`, `UD.3.KAM₂`, `igi-6(diš)-gal₂`, `20+x`, `11.20`. */
import { memoised } from '../../atf/memo';
import { Mark, type Sign } from '../../atf/tree';
import { decimal, ONE, plus, type Rational, ratio, times, ZERO } from './rational';

/** The units that a number sign can carry in itself. */
export type SignUnit = 'gur' | 'barig' | 'ban₂' | 'bur₃' | 'eše₃' | 'iku';

export interface Digits {
  readonly value: Rational;
  /** The sign's name without modifiers, such as `geš₂`; undefined for bare figures. */
  readonly shape: string | undefined;
  /** What one such sign is worth. */
  readonly weight: number;
  readonly unit: SignUnit | undefined;
  /** Sexagesimal places, when they are written with dots. */
  readonly places: readonly number[] | undefined;
  readonly incomplete: boolean;
  /** Written `igi-N-gal₂`. */
  readonly reciprocal: boolean;
  /** The word's other signs. */
  readonly before: readonly Sign[];
  readonly after: readonly Sign[];
}

const SHAPES = new Map<string, readonly [weight: number, unit?: SignUnit]>([
  ['diš', [1]],
  ['aš', [1]],
  ['|aš×diš|', [1]],
  ['u', [10]],
  ['geš₂', [60]],
  ['gešu', [600]],
  ['šar₂', [3600]],
  ['|gešu×kaskal|', [6000]],
  ['šaru', [36000]],
  ['šargal', [216000]],
  ['šarugal', [2160000]],
  ['n01', [1]],
  ['n14', [10]],
  ['n34', [60]],
  ['n48', [600]],
  ['n45', [3600]],
  ['gur', [1, 'gur']],
  ['barig', [1, 'barig']],
  ['pi', [1, 'barig']],
  ['ban₂', [1, 'ban₂']],
  ['ban₃', [1, 'ban₂']],
  ['iku', [1, 'iku']],
  ['eše₃', [1, 'eše₃']],
  ['bur₃', [1, 'bur₃']],
  ['buru', [10, 'bur₃']],
]);

/** Words that are joined to the front of their number. */
const COUNTED = new Set(['ud', 'u₄', 'mu', 'iti', 'itu', 'ge₆', 'mi', 'dub', 'im']);

/** Ordinal, distributive and case endings. Any other ending makes the digits part of a word: `1-en`, `3-šu`, `30-PAP`. */
const ENDING =
  /^(?:(?:a-)?(?:kam[₂₃ₓ]?|kan₂)(?:-.*)?|ta|ta₂?-(?:a-an|am₃|an)|a-ta-an|am[₃₆]|a-an|a-a|še₃|bi|bi-(?:im|še₃|ta)|ba|a|e|nam|me-eš₂?)$/;

const MULTIPLIERS = new Map([
  ['me', 100],
  ['lim', 1000],
]);

const LONGEST_FIGURES = 15;
const LONGEST_WORD = 24;
const UNWRITTEN = Mark.Removed | Mark.Erased;

/** A word's signs, without those that the scribe erased or the editor removed. */
export function standing(signs: readonly Sign[]): readonly Sign[] {
  return signs.some((sign) => sign.marks & UNWRITTEN) ? signs.filter((sign) => !(sign.marks & UNWRITTEN)) : signs;
}

/** Lower case, with hyphens and no determinatives: `MA.NA` and `ma-na` are one. */
export function keyOf(signs: readonly Sign[]): string {
  let key = '';
  for (const sign of signs) if (sign.role !== 'determinative') key += key ? `-${sign.reading}` : sign.reading;
  return key.toLowerCase();
}

function isUnknown(sign: Sign): boolean {
  return sign.kind === 'unreadable' || sign.kind === 'gap' || sign.reading.toLowerCase() === 'n';
}

const shapeOf = memoised((qualifier) =>
  qualifier
    .toLowerCase()
    .replace(/@\w+|\{c\}|~\w+|['ʾʼ’]/g, '')
    .replace('x', '×'),
);

/** `3`, `1/2`, `n`, `n+2`. */
function countOf(written: string): { value: Rational; incomplete: boolean } | undefined {
  let value = ZERO;
  let incomplete = false;
  for (const part of written.split('+')) {
    const match = part.length > LONGEST_FIGURES ? null : /^(\d+)(?:\/(0*[1-9]\d*))?$/.exec(part);
    if (match) value = plus(value, ratio(BigInt(match[1]!), BigInt(match[2] ?? 1)));
    else if (/^[nx]$/i.test(part)) incomplete = true;
    else return undefined;
  }
  return { value, incomplete };
}

/** Figures with dots or a colon: a fraction (`1:2`), a decimal (`27.8333`) or sexagesimal places (`11.20`). */
function pointed(written: string, decimals: boolean): { value: Rational; places?: number[] } | undefined {
  if (/^(?:1:[2346]|2:3|5:6)$/.test(written)) return { value: ratio(Number(written[0]), Number(written[2])) };
  const parts = written.split(/[.:,;]/);
  if (!parts.every((part) => /^\d{1,17}$/.test(part))) return undefined;
  const [whole, rest] = parts as [string, string];
  if (parts.length === 2 && written.includes('.')) {
    const cannotBePlace = Number(rest) >= 60 || rest.length > 2;
    if (cannotBePlace || rest === '5' || (rest === '25' && (decimals || whole === '0')))
      return { value: decimal(whole, rest) };
  }
  const places = parts.map(Number);
  if (places.some((place) => place >= 60)) return undefined;
  return { value: ratio(places.reduce((sum, place) => sum * 60n + BigInt(place), 0n)), places };
}

/** `decimals` says that `.25` is a quarter here, and no sexagesimal place. */
export function digitsOf(signs: readonly Sign[], decimals: boolean): Digits | undefined {
  const start = signs.findIndex((sign) => sign.kind === 'number');
  if (start < 0 || signs.length > LONGEST_WORD || signs[start]!.role === 'determinative') return undefined;
  let incomplete = false;
  let lead = start;
  while (lead > 0 && signs[lead]!.joiner === '+' && isUnknown(signs[lead - 1]!)) [lead, incomplete] = [lead - 1, true];
  const before = signs.slice(0, lead);
  const prefix = keyOf(before);
  if (before.length > 1 || (before.length === 1 && prefix !== 'igi' && !COUNTED.has(prefix))) return undefined;

  let total = ZERO;
  let group = ZERO;
  let shape: string | undefined;
  let weight = 1;
  let unit: SignUnit | undefined;
  let places: number[] | undefined;
  let multiplied = false;
  let at = start;
  for (; at < signs.length; at++) {
    const sign = signs[at]!;
    const reading = sign.reading.toLowerCase();
    const multiplier = MULTIPLIERS.get(reading);
    if (multiplier && group.numerator && keyOf(signs.slice(at, at + 2)).search(/^me-eš|^lim-m/) < 0) {
      [total, group, multiplied] = [plus(total, times(group, ratio(multiplier))), ZERO, true];
    } else if (reading === 'šu' && at === start + 1 && (sign.joiner === '+' || signs[at + 1]?.joiner === '+')) {
      [total, group, multiplied] = [times(group, ratio(60)), ZERO, true];
    } else if (sign.kind === 'number' && sign.role !== 'determinative') {
      let written = sign.reading;
      while (!sign.qualifier && signs[at + 1]?.kind === 'number' && /^[.:,/]?$/.test(signs[at + 1]!.joiner))
        written += (signs[++at]!.joiner || ';') + signs[at]!.reading;
      const count = /[.:,;]/.test(written) ? pointed(written, decimals) : countOf(written);
      if (!count) return undefined;
      if (sign.qualifier) {
        shape = shapeOf(sign.qualifier);
        const known = SHAPES.get(shape);
        if (!known) return undefined;
        [weight, unit] = known;
      }
      if ('places' in count) places = count.places;
      if ('incomplete' in count) incomplete ||= count.incomplete;
      group = plus(group, times(count.value, sign.qualifier ? ratio(weight) : ONE));
    } else if (isUnknown(sign) && (sign.joiner === '+' || sign.joiner === '.' || multiplied)) incomplete = true;
    else break;
  }

  const value = plus(total, group);
  const after = signs.slice(at);
  const ending = keyOf(after);
  const digits = { value, shape, weight, unit, places, incomplete, reciprocal: false, before, after };
  if (prefix !== 'igi') return !ending || prefix || ENDING.test(ending) ? digits : undefined;
  if (!/^[gŋ]al₂/.test(ending) || value.denominator !== 1n || value.numerator === 0n) return undefined;
  return {
    ...digits,
    value: ratio(1, value.numerator),
    weight: 1,
    reciprocal: true,
    before: [],
    after: after.slice(1),
  };
}
