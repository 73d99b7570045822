/** Finds the counts and measures among words. */
import { Mark, type Word } from '../atf/tree';
import { keyOf } from './numerals/digits';
import { type Numeral, type Token, tokensOf } from './numerals/numerals';
import { compare, figures, minus, plus, type Rational, ratio, times, ZERO } from './numerals/rational';
import { DATED, type Term, termsAt } from './numerals/terms';
import { BASE_UNITS, type Measure, measureOf, SYSTEMS, unitInEnglish } from './numerals/units';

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
  /** It touches `x`, `...` or a word with a number sign in it, which may hide more of it. */
  readonly besideBreak: boolean;
  /** What else the same digits write, such as `Sîn` for a bare `30` in Akkadian. Only the context can tell. */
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

function isBreak(token: Token | undefined): boolean {
  if (!token || token.digits) return false;
  const { signs } = token;
  return (
    signs.every(({ kind }) => kind === 'gap' || kind === 'unreadable') ||
    signs.some(({ kind, qualifier }) => kind === 'number' && qualifier)
  );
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
    const workdays = sumerian && unit === 'gin₂' && compare(terms[0]!.value, ratio(60)) > 0;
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
      alsoWrites: alone
        ? NUMBER_WORDS.get(tokens[at]!.key.replace('.', '-'))
        : workdays
          ? 'a count that ends in sixtieths'
          : undefined,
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
export function wordingOf(quantity: Quantity): string {
  const terms: Term[] = [];
  for (const term of quantity.terms) {
    // A fraction written igi-N-gal₂ follows its unit.
    const last = terms.at(-1);
    if (last && last.unit === term.unit && last.less === term.less)
      terms[terms.length - 1] = { ...last, value: plus(last.value, term.value) };
    else terms.push(term);
  }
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
