/** Adds amounts, and writes the result in figures or as the scribe would. */
import {
  compare,
  figures,
  minus,
  ONE,
  over,
  plus,
  type Rational,
  ratio,
  times,
  wholeOf,
  ZERO,
} from '../../lexicon/numerals/rational';
import { type Measure, SYSTEMS, type UnitName, unitInEnglish } from '../../lexicon/numerals/units';
import type { Amount } from './entries';

/** The units of one measure, largest first, with their sizes in a given time and place. */
export type Sizes = ReadonlyMap<UnitName, Rational>;

export interface Standard {
  readonly barigInGur: number;
  readonly silaInBan: number;
}

export const USUAL: Standard = { barigInGur: 5, silaInBan: 10 };

const COUNTS: Sizes = new Map();

export function sizesOf(measure: Measure | 'count', { barigInGur, silaInBan }: Standard): Sizes {
  if (measure !== 'capacity') return measure === 'count' ? COUNTS : SYSTEMS[measure];
  const gur = barigInGur * 6 * silaInBan;
  const changed = { 'guru₇': 3600 * gur, gur, anše: 10 * silaInBan, barig: 6 * silaInBan, 'ban₂': silaInBan };
  return new Map([
    ...SYSTEMS.capacity,
    ...Object.entries(changed).map(([unit, size]) => [unit as UnitName, ratio(size)] as const),
  ]);
}

export function sumOf(amounts: readonly Amount[], sizes: Sizes, start = ZERO): Rational {
  let sum = start;
  for (const { quantity } of amounts)
    for (const { value, unit, less } of quantity.terms)
      sum = (less ? minus : plus)(sum, times(value, (unit && sizes.get(unit)) ?? ONE));
  return sum;
}

export type Piece = readonly [value: Rational, unit: UnitName | undefined];

/** The units that scribes divide into halves, thirds and sixths. */
const DIVIDED = new Set<UnitName>(['sila₃', 'ma-na', 'gin₂', 'sar']);
const FRACTIONS = new Set(['1/3', '1/2', '2/3', '5/6']);

/** A sum in its units, largest first. Homers and silos are used only if the amounts use them. */
export function piecesOf(sum: Rational, sizes: Sizes, amounts: readonly Amount[]): Piece[] {
  const uses = (unit: UnitName): boolean =>
    amounts.some(({ quantity }) => quantity.terms.some((term) => term.unit === unit));
  const unused: UnitName[] = uses('anše') ? ['guru₇', 'gur', 'barig'] : uses('guru₇') ? ['anše'] : ['guru₇', 'anše'];
  const units = [...sizes].filter(([unit]) => !unused.includes(unit));
  if (units.length === 0 || sum.numerator <= 0n) return [[sum, undefined]];
  const pieces: Piece[] = [];
  let rest = sum;
  for (const [at, [unit, size]] of units.entries()) {
    const exact = over(rest, size);
    const whole = wholeOf(exact);
    const ends = at === units.length - 1 || (DIVIDED.has(unit) && FRACTIONS.has(figures(minus(exact, whole))));
    const value = ends ? exact : whole;
    if (value.numerator > 0n) pieces.push([value, unit]);
    rest = minus(rest, times(value, size));
  }
  return pieces;
}

/** `2 gur 3 barig`, `27`. */
export function inFigures(pieces: readonly Piece[]): string {
  return pieces.map(([value, unit]) => figures(value) + (unit ? ` ${unitInEnglish(unit, value)}` : '')).join(' ');
}

type Signs = readonly (readonly [name: string, worth: number])[];

const TENS: Signs = [
  ['šargal', 216000],
  ['šarʾu', 36000],
  ['šar₂', 3600],
  ['gešʾu', 600],
  ['geš₂', 60],
  ['u', 10],
];
const BUR: Signs = [
  ['šarʾu', 600],
  ['šar₂', 60],
  ['burʾu', 10],
  ['bur₃', 1],
];
const OWN_SIGN = new Set<UnitName | undefined>(['barig', 'ban₂', 'bur₃', 'eše₃', 'iku']);
const LYING = new Set<UnitName | undefined>(['guru₇', 'gur', 'gu₂']);

function numeral(value: Rational, unit: UnitName | undefined): string {
  const one = OWN_SIGN.has(unit) ? unit! : LYING.has(unit) ? 'aš' : 'diš';
  const signs: Signs = unit === 'bur₃' ? BUR : [...(OWN_SIGN.has(unit) ? [] : TENS), [one, 1]];
  const written: string[] = [];
  let rest = value;
  for (const [name, worth] of signs) {
    const count = wholeOf(over(rest, ratio(worth)));
    if (count.numerator > 0n) written.push(`${figures(count)}(${name})`);
    rest = minus(rest, times(count, ratio(worth)));
  }
  if (compare(rest, ZERO) > 0) written.push(`${figures(rest)}(${one})`);
  return written.join(' ') || figures(value);
}

const LOGOGRAMS = new Map<UnitName, string>([['ma-na', 'MA.NA']]);

/** Unicode ATF. `bare` writes plain figures and logograms, as editions of Akkadian do. */
export function inAtf(pieces: readonly Piece[], bare: boolean): string {
  const words = pieces.map(([value, unit]) => {
    if (OWN_SIGN.has(unit) || (!bare && (!unit || unit === 'gur'))) return numeral(value, unit);
    if (!bare) return `${numeral(value, unit)} ${unit}`;
    return unit ? `${figures(value)} ${LOGOGRAMS.get(unit) ?? unit.toUpperCase()}` : figures(value);
  });
  const lastField = pieces.findLastIndex(([, unit]) => unit === 'bur₃' || unit === 'eše₃' || unit === 'iku');
  if (lastField >= 0) words[lastField] += ' GAN₂';
  // The word gur stands after the whole measure.
  if (!bare && pieces.some(([, unit]) => unit === 'gur' || unit === 'guru₇')) words.push('gur');
  return words.join(' ');
}
