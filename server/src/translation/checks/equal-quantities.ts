/** The ways in which English can say what a quantity does. */
import type { Quantity } from '../../lexicon/measures';
import {
  compare,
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
import type { Term } from '../../lexicon/numerals/terms';
import { SYSTEMS } from '../../lexicon/numerals/units';
import type { EnglishNumber } from './english-numbers';

const LONGEST_MEASURE = 6;
const SIXTY = ratio(60);

export function equal(a: Rational, b: Rational): boolean {
  return a.numerator === b.numerator && a.denominator === b.denominator;
}

export function means(number: EnglishNumber, value: Rational): boolean {
  return equal(number.value, value) || number.others.some((other) => equal(other, value));
}

/** Whether a number says what a term does, with the same unit or none. */
export function renders(number: EnglishNumber, term: Term): boolean {
  return means(number, term.value) && (!term.unit || !number.unit || number.unit === term.unit);
}

/** The values that a term may be split into: `10 less 1`, `11° 20'`, `2 šar2 59 bur3`. */
export function partsOf({ value, subtracted, places, shape }: Term, text: string): Rational[] {
  if (places) return places.map((place) => ratio(place));
  if (subtracted) return [plus(value, subtracted), subtracted];
  if (/šar[2₂]|sixties/.test(text) && compare(value, SIXTY) >= 0) {
    const sixties = wholeOf(over(value, SIXTY));
    return [sixties, minus(value, times(sixties, SIXTY))].filter(({ numerator }) => numerator > 0n);
  }
  // Bare figures before a fraction may be a number of their own, such as a date.
  return !shape && value.denominator > 1n ? [wholeOf(value), minus(value, wholeOf(value))] : [];
}

/** The run of numbers that comes to a measure's value in other units. */
export function converted(
  { measure, value }: Quantity,
  numbers: readonly EnglishNumber[],
  text: string,
): EnglishNumber[] | undefined {
  if (measure === 'count') return undefined;
  const sizes = SYSTEMS[measure];
  for (let first = 0; first < numbers.length; first++) {
    const opening = numbers[first]!;
    // Shekels are also sixtieths of whatever is counted: 456 1/6 workdays.
    if (!opening.unit && value.numerator > 0n && compare(value, SIXTY) < 0 && means(opening, over(value, SIXTY)))
      return [opening];
    if (
      !opening.unit &&
      [...sizes.values()].some((size) => equal(times(opening.value, size), value)) &&
      compare(opening.value, ONE) !== 0
    )
      return [opening];
    let sum = ZERO;
    let less = false;
    for (let at = first; at < Math.min(numbers.length, first + LONGEST_MEASURE); at++) {
      const number = numbers[at]!;
      const unit =
        number.unit ??
        (/^ (?:less|minus) /.test(text.slice(number.end, number.end + 7)) ? numbers[at + 1]?.unit : undefined);
      const size = unit && sizes.get(unit);
      if (!size) break;
      if (at > first) less ||= /\b(?:less|minus)\b/.test(text.slice(numbers[at - 1]!.end, number.start));
      sum = (less ? minus : plus)(sum, times(number.value, size));
      if (equal(sum, value)) return numbers.slice(first, at + 1);
    }
  }
  return undefined;
}
