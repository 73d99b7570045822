/** Finds the counts and measures among words. */
import { Mark, type Word } from '../atf/tree';
import { keyOf } from './numerals/digits';
import { LESS, type Numeral, numeralAt, type Token, tokensOf } from './numerals/numerals';
import { compare, figures, minus, plus, type Rational, ratio, times, ZERO } from './numerals/rational';
import { BASE_UNITS, type Measure, measureOf, SYSTEMS, type UnitName, unitInEnglish, unitOf } from './numerals/units';

/** A numeral and its unit. `first` and `last` cover the numeral alone. */
export interface Term extends Numeral {
  readonly unit: UnitName | undefined;
  /** The index of the word straight after it that writes the unit. Undefined if its signs or its place imply it. */
  readonly unitWord: number | undefined;
  /** Taken away from the terms before it. */
  readonly less: boolean;
}

export interface Quantity {
  /** Word indices, both included, with the units' words. */
  readonly first: number;
  readonly last: number;
  readonly measure: Measure | 'count';
  /** Largest unit first. A count has one term, with no unit. */
  readonly terms: readonly Term[];
  /** In sila₃, shekels or sar. Of an incomplete quantity, what is left. */
  readonly value: Rational;
  readonly ordinal: boolean;
  /** A sign of it is broken, damaged or queried. */
  readonly damaged: boolean;
  /** Part of it is `n` or `x`. */
  readonly incomplete: boolean;
  /** It touches `x` or `...`, which may hide more of it. */
  readonly besideBreak: boolean;
  /** What else the same digits write in Akkadian, such as `Sîn` for a bare `30`. Only the context can tell. */
  readonly alsoWrites: string | undefined;
}

const DAMAGE = Mark.Broken | Mark.PartlyBroken | Mark.Damaged | Mark.Uncertain;

const NUMBER_WORDS = new Map([
  ['1', 'šumma, “if”'],
  ['10', 'Adad'],
  ['15', 'Ištar, or “right”'],
  ['20', 'Šamaš, the sun'],
  ['30', 'Sîn, the moon'],
  ['40', 'Ea'],
  ['50', 'Enlil'],
  ['60', 'Anu'],
  ['150', '“left”'],
  ['2-30', '“left”'],
  ['3-20', '“king”'],
]);

const DATED = /^(?:ud|u₄|mu|iti|itu|ge₆|a-ra₂)$/;
const FIELD = /^(?:gan₂|gana₂|aša₅)(?:-|$)/;

/** How many words may name the goods between a numeral and its `gur`. */
const GOODS = 4;

function isBreak(token: Token | undefined): boolean {
  return token?.signs.every((sign) => sign.kind === 'gap' || sign.kind === 'unreadable') ?? false;
}

function gurFollows(tokens: readonly Token[], from: number): boolean {
  for (let at = from; at <= from + GOODS && tokens[at] && !tokens[at]!.digits; at++)
    if (unitOf(tokens[at]!.key, true) === 'gur') return true;
  return false;
}

/** The unit of a numeral that is written with none, from what follows it. */
function impliedUnit(numeral: Numeral, tokens: readonly Token[], next: number): UnitName | undefined {
  const following = tokens[next]?.digits;
  if (numeral.after.some((sign) => sign.role === 'determinative' && sign.reading.toLowerCase() === 'ša'))
    return 'ma-na';
  if (numeral.after.length > 0 || numeral.shape === 'diš' || (!numeral.shape && !numeral.incomplete)) return undefined;
  if (following?.unit === 'barig' || following?.unit === 'ban₂') return 'gur';
  if (!following) return gurFollows(tokens, next) ? 'gur' : undefined;
  const unitAt = numeralAt(tokens, next)[1];
  return tokens[unitAt]?.key === 'sila₃' && (numeral.shape === 'aš' || gurFollows(tokens, unitAt)) ? 'gur' : undefined;
}

/** The term that starts at a token with digits, and the position after it. */
function termAt(tokens: readonly Token[], start: number, sumerian: boolean, previous?: Term): [Term, number] {
  const [numeral, next] = numeralAt(tokens, start);
  const term = { ...numeral, unit: numeral.signUnit, unitWord: undefined, less: false };
  const token = tokens[next];
  const open = !keyOf(numeral.after) && numeral.before.length === 0 && !numeral.places;
  const written = open && token && !token.digits ? unitOf(token.key, sumerian) : undefined;
  if (numeral.signUnit && written !== numeral.signUnit) return [term, next];
  if (!previous && DATED.test(tokens[start - 1]?.key ?? '') && !written) return [term, next];

  // The words for grain and homer also mean barley and donkey.
  const isUnit =
    written === 'še'
      ? previous !== undefined && measureOf(previous.unit!) === 'weight'
      : written === 'anše'
        ? tokens[next + 1]?.digits?.unit === 'ban₂'
        : written !== undefined &&
          !(written === 'sar' && token!.signs.length > 1 && token!.signs[0]!.role === 'determinative');
  if (isUnit) return [{ ...term, unit: written, unitWord: token!.index }, next + 1];
  if (numeral.shape?.startsWith('šar') && (FIELD.test(token?.key ?? '') || /eše₃|iku/.test(token?.digits?.unit ?? '')))
    return [{ ...term, value: times(numeral.value, ratio(1, 60)), unit: 'bur₃' }, next];
  if (numeral.reciprocal && (previous?.unit === 'gin₂' || previous?.unit === 'ma-na' || grainsAt(tokens, next)))
    return [{ ...term, unit: 'gin₂' }, next];
  return [{ ...term, unit: impliedUnit(numeral, tokens, next) }, next];
}

function grainsAt(tokens: readonly Token[], at: number): boolean {
  const from = LESS.has(tokens[at]?.key ?? '') ? at + 1 : at;
  return tokens[from]?.digits !== undefined && tokens[numeralAt(tokens, from)[1]]?.key === 'še';
}

/** Whether a term carries on the measure that so far ends in `previous`. */
function descends(measure: Measure, previous: Term, term: Term): boolean {
  const size = term.unit && SYSTEMS[measure].get(term.unit);
  if (!size) return false;
  const order = compare(size, SYSTEMS[measure].get(previous.unit!)!);
  return order < 0 || (order === 0 && (term.less || (term.reciprocal && !previous.reciprocal)) && !previous.less);
}

function termsAt(tokens: readonly Token[], start: number, sumerian: boolean): [Term[], number] {
  let [term, end] = termAt(tokens, start, sumerian);
  const terms = [term];
  const measure = term.unit && measureOf(term.unit);
  while (measure && !keyOf(term.after)) {
    if (measure === 'area' && term.unitWord === undefined && FIELD.test(tokens[end]?.key ?? '')) end++;
    if (/-(?:ta|še₃|am₃)$/.test(tokens[end - 1]!.key)) break;
    const less = LESS.has(tokens[end]?.key ?? '');
    const from = less ? end + 1 : end;
    if (!tokens[from]?.digits) {
      // Neo-Assyrian puts "less" after what is taken away.
      if (less && !sumerian && terms.length > 1 && tokens[end]!.signs[0]!.role === 'logogram')
        [terms[terms.length - 1], end] = [{ ...term, less }, from];
      break;
    }
    const [found, after] = termAt(tokens, from, sumerian, term);
    const next = { ...found, less: less || term.less };
    if (!descends(measure, term, next)) break;
    terms.push(next);
    [term, end] = [next, after];
  }
  return [terms, end];
}

function totalOf(terms: readonly Term[], measure: Measure | 'count'): Rational {
  if (measure === 'count') return terms[0]!.value;
  return terms.reduce(
    (sum, { value, unit, less }) => (less ? minus : plus)(sum, times(value, SYSTEMS[measure].get(unit!)!)),
    ZERO,
  );
}

/**
 * The quantities among words, in order. Digits that belong to a name or a word (`{d}30`, `3-šu`, `1-en`) are none,
 * and nor are proto-cuneiform numbers, whose worth depends on the goods.
 */
export function quantitiesOf(words: readonly Word[], language: string): Quantity[] {
  if (language.startsWith('qpc') || !words.some((word) => word.signs.some((sign) => sign.kind === 'number'))) return [];
  const sumerian = language.startsWith('sux');
  const tokens = tokensOf(words, language);
  const quantities: Quantity[] = [];
  for (let at = 0; at < tokens.length; ) {
    if (!tokens[at]!.digits) {
      at++;
      continue;
    }
    const [terms, end] = termsAt(tokens, at, sumerian);
    const { unit, shape, after } = terms[0]!;
    const measure = unit ? measureOf(unit) : 'count';
    const alone = !sumerian && !unit && !shape && end === at + 1 && !DATED.test(tokens[at - 1]?.key ?? '');
    quantities.push({
      first: tokens[at]!.index,
      last: tokens[end - 1]!.index,
      measure,
      terms,
      value: totalOf(terms, measure),
      ordinal: /^(?:a-)?ka[mn]/.test(keyOf(after)),
      damaged: tokens.slice(at, end).some(({ signs, digits }) => digits && signs.some((sign) => sign.marks & DAMAGE)),
      incomplete: terms.some((term) => term.incomplete),
      besideBreak: isBreak(tokens[at - 1]) || isBreak(tokens[end]),
      alsoWrites: alone ? NUMBER_WORDS.get(tokens[at]!.key.replace('.', '-')) : undefined,
    });
    at = end;
  }
  return quantities;
}

/** A term's number as an editor writes it: `200`, `27 5/6`, `20+n`, `11.20`. */
export function figuresOf({ value, places, incomplete }: Numeral): string {
  if (places) return places.join('.') + (incomplete ? '+n' : '');
  if (!incomplete) return figures(value);
  return value.numerator === 0n ? 'n' : `${figures(value)}+n`;
}

/** `5 gur 4 barig less 1 sila₃`, `2 minas 5 shekels`, `200`. */
export function wordingOf({ terms }: Quantity): string {
  return terms
    .map((term, index) => {
      const sign = term.less && !terms[index - 1]?.less ? 'less ' : '';
      return sign + figuresOf(term) + (term.unit ? ` ${unitInEnglish(term.unit, term.value)}` : '');
    })
    .join(' ');
}

/** A line of plain text for a hover. */
export function describeQuantity(quantity: Quantity): string {
  const { measure, terms, value, incomplete } = quantity;
  const { places, subtracted, unit } = terms[0]!;
  let text = wordingOf(quantity);
  if (places) text = `${places.join(',')} in sexagesimal places (${figures(value)} if the last counts ones)`;
  else if (subtracted && terms.length === 1 && !incomplete)
    text += ` (${figures(plus(terms[0]!.value, subtracted))} less ${figures(subtracted)})`;
  if (measure !== 'count') {
    const base = BASE_UNITS[measure];
    if (!incomplete && (terms.length > 1 || unit !== base)) {
      text += ` = ${figures(value)} ${unitInEnglish(base, value)}`;
      // The sizes of capacity units changed with time and place.
      if (measure === 'capacity' && unit !== base)
        text += `, at ${figures(SYSTEMS.capacity.get(unit!)!)} to the ${unitInEnglish(unit!, ZERO)}`;
    }
    text = `${measure}: ${text}`;
  }
  if (quantity.ordinal) text += ', ordinal';
  if (incomplete) text += '; part of the number is lost';
  else if (quantity.damaged) text += '; the number is damaged';
  return quantity.alsoWrites ? `${text}; also writes ${quantity.alsoWrites}` : text;
}
