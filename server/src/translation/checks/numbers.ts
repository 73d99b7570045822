/** Holds the English to the source's counts and measures. */
import type { Word } from '../../atf/tree';
import { type Quantity, quantitiesOf, wordingOf } from '../../lexicon/measures';
import { digitsOf } from '../../lexicon/numerals/digits';
import { figures, ONE, over, type Rational, ratio } from '../../lexicon/numerals/rational';
import type { Term } from '../../lexicon/numerals/terms';
import { SYSTEMS } from '../../lexicon/numerals/units';
import type { Profile } from '../../lexicon/profile';
import type { English, Objection } from './english';
import { type EnglishNumber, numbersIn } from './english-numbers';
import { converted, equal, means, partsOf, renders } from './equal-quantities';

/** Numbers that follow one another with their units, as in `2 minas, 5 shekels`. */
const WITHIN_MEASURE = /^,? ?(?:and |plus |less |minus )?$/;

const PAIRED = /^(?:IGI|GIR₃|GIRI₃|ŠU|GEŠTU)$/;

/** Whether the English must have it. */
function isOwed(quantity: Quantity, { sumerian, literary }: Source): boolean {
  // In literature 3,600 is "countless", and a ten in the margin counts the lines.
  const { measure, value, first } = quantity;
  if (literary && measure === 'count' && (value.numerator % 3600n === 0n || (first === 0 && equal(value, ratio(10)))))
    return false;
  // Sumerian counts have named signs. Bare figures there number the entries of a list.
  if (sumerian && quantity.measure === 'count' && !quantity.terms[0]!.shape && quantity.first > 0) return false;
  const { incomplete, besideBreak, alsoWrites, terms } = quantity;
  return !incomplete && !besideBreak && !alsoWrites && terms.some(({ value }) => value.numerator > 0n);
}

/** Whether it is a grade of goods or the number of a line, and so counts nothing. */
function isLabel({ start, end, inWords }: EnglishNumber, text: string): boolean {
  const after = text.slice(end, end + 8);
  return /^[ -](?:grade|class|quality)|^['’′]\. /.test(after) || (start === 0 && !inWords && /^\. \S/.test(after));
}

function worded(value: Rational, like: EnglishNumber): string {
  const text = figures(value);
  if (!like.ordinal || value.denominator > 1n) return text;
  return text + (/1.$/.test(text) ? 'th' : (['th', 'st', 'nd', 'rd'][Number(text.at(-1))] ?? 'th'));
}

/** The digits that stand in no whole quantity, such as the 3 of `3-šu`, which is also a third. */
function looseDigits(words: readonly Word[], quantities: readonly Quantity[]): Rational[] {
  const whole = new Set<number>();
  for (const { first, last, incomplete, besideBreak } of quantities)
    if (!incomplete && !besideBreak) for (let at = first; at <= last; at++) whole.add(at);
  return words.flatMap(({ signs }, at) =>
    signs.flatMap((sign) => {
      const digits =
        sign.kind === 'number' && !whole.has(at) ? digitsOf([{ ...sign, role: 'syllable' }], false) : undefined;
      if (!digits?.value.numerator) return [];
      return [digits.value, over(ONE, digits.value), ...(digits.places?.map((place) => ratio(place)) ?? [])];
    }),
  );
}

interface Source {
  readonly quantities: readonly Quantity[];
  readonly loose: readonly Rational[];
  /** Whether it has a break or a number in words, for which the English may rightly give any number. */
  readonly broken: boolean;
  readonly spellsNumber: () => boolean;
  readonly sumerian: boolean;
  readonly literary: boolean;
}

/** Replaces a whole wrong measure: its numbers and their units. */
function rewritten(
  quantity: Quantity,
  wrong: readonly EnglishNumber[],
  numbers: readonly EnglishNumber[],
  english: English,
): Objection | undefined {
  const sizes = quantity.measure === 'count' ? undefined : SYSTEMS[quantity.measure];
  const belongs = (number: EnglishNumber | undefined): boolean => Boolean(number?.unit && sizes?.has(number.unit));
  const joins = (at: number): boolean =>
    belongs(numbers[at]) &&
    belongs(numbers[at + 1]) &&
    WITHIN_MEASURE.test(english.text.slice(numbers[at]!.unitEnd, numbers[at + 1]!.start));
  let first = numbers.indexOf(wrong[0]!);
  let last = first;
  if (!belongs(numbers[first])) return undefined;
  while (joins(first - 1)) first--;
  while (joins(last)) last++;
  if (numbers.indexOf(wrong.at(-1)!) > last) return undefined;
  const span = { start: numbers[first]!.start, end: numbers[last]!.unitEnd };
  const wording = wordingOf(quantity).replace(/[₀-₉]/g, (index) => index.normalize('NFKC'));
  return english.object('number', `the source has ${wordingOf(quantity)}`, span, wording);
}

function objections(source: Source, english: English): Objection[] {
  if (source.quantities.length === 0 && (source.broken || !/\d/.test(english.text))) return [];
  const numbers = numbersIn(english.text);
  const borne = new Set<EnglishNumber>();
  const taken = new Set<EnglishNumber>();
  /** Terms whose number stands less often in the English than in the source. */
  const shared: Term[] = [];
  const missing: { quantity: Quantity; terms: Term[] }[] = [];
  for (const quantity of source.quantities) {
    const lacking = quantity.terms.filter((term) => {
      const found = numbers.filter((number) => renders(number, term));
      const parts = partsOf(term, english.text).map((part) => numbers.filter((number) => means(number, part)));
      const split = parts.length > 0 && parts.every((each) => each.length > 0);
      for (const number of split ? found.concat(parts.flat()) : found) borne.add(number);
      const free = found.find((number) => !taken.has(number));
      if (free) taken.add(free);
      else if (found.length > 0) shared.push(term);
      return found.length === 0 && !split;
    });
    const run = lacking.length > 0 ? converted(quantity, numbers, english.text) : [];
    for (const number of run ?? []) borne.add(number);
    if (!run && isOwed(quantity, source)) missing.push({ quantity, terms: lacking });
  }
  const stray = numbers.filter(
    (number) =>
      !borne.has(number) &&
      !english.isAside(number.start) &&
      !isLabel(number, english.text) &&
      !source.loose.some((value) => means(number, value) && !(number.unit && missing.length > 0)) &&
      (!number.inWords || (missing.length > 0 && !equal(number.value, ONE))),
  );
  const sure = !source.broken && (stray.length === 0 || !source.spellsNumber());

  const lacking = missing.length > 0 || stray.length === 0 ? missing.flatMap(({ terms }) => terms) : shared;
  const paired =
    stray.length === lacking.length &&
    lacking.every(
      (term, at) => !term.places && !term.less && (!stray[at]!.unit || !term.unit || stray[at]!.unit === term.unit),
    );
  const alike = paired && lacking.every(({ unit }, at) => unit && stray[at]!.unit === unit) && missing.length > 0;
  if (paired && (sure || alike || (stray.length === 1 && missing.length > 0)))
    return stray.map((number, at) => {
      const right = worded(lacking[at]!.value, number);
      return english.object(
        'number',
        `the source has ${right}, not ${english.text.slice(number.start, number.end)}`,
        number,
        sure || alike ? right : undefined,
      );
    });
  if (
    sure &&
    missing.length === 1 &&
    stray.length > 0 &&
    (source.sumerian || missing[0]!.quantity.measure === 'weight')
  ) {
    const repair = rewritten(missing[0]!.quantity, stray, numbers, english);
    if (repair) return [repair];
  }
  // Of a broken line, the English may leave more than the break untranslated.
  const unsure = source.broken || missing.every(({ quantity }) => quantity.damaged);
  if (unsure && stray.length === 0 && (english.hasGap || /\b[nx]\b/.test(english.text))) return [];
  return [
    // A 1 is often `a`, or nothing at all.
    ...missing
      .filter(({ terms }) => terms.some(({ value }) => !equal(value, ONE)))
      .map(
        ({ quantity }): Objection => ({ kind: 'number', message: `the source’s ${wordingOf(quantity)} is missing` }),
      ),
    ...stray
      .filter((number) => sure && !number.inWords && !equal(number.value, ONE) && number.value.numerator > 0n)
      .map((number) =>
        english.object('number', `the source has no ${english.text.slice(number.start, number.end)}`, number),
      ),
  ];
}

function checkOf(
  lines: readonly (readonly Word[])[],
  { language, genre }: Profile,
  broken: boolean,
  spellsNumber: () => boolean,
): (english: English) => Objection[] {
  const found = lines.map((words) => quantitiesOf(words, language));
  // The 2 of eyes, hands and feet marks the dual.
  const quantities = found.flatMap((each, at) =>
    each.filter(
      ({ value, last }) => !(equal(value, ratio(2)) && PAIRED.test(lines[at]![last + 1]?.signs[0]?.reading ?? '')),
    ),
  );
  const loose = lines.flatMap((words, at) => looseDigits(words, found[at]!));
  const source = {
    quantities,
    loose,
    broken:
      broken ||
      quantities.some(
        ({ incomplete, besideBreak, alsoWrites, measure }) =>
          incomplete || besideBreak || (alsoWrites && measure !== 'count'),
      ),
    spellsNumber,
    sumerian: language.startsWith('sux'),
    literary: genre === 'literary' || genre === 'royal',
  };
  return (english) => objections(source, english);
}

export function numberCheck(
  lines: readonly (readonly Word[])[],
  profile: Profile,
  broken: boolean,
  spellsNumber: () => boolean,
): (english: English) => Objection[] {
  const byLine = checkOf(lines, profile, broken, spellsNumber);
  if (lines.length === 1) return byLine;
  // A number or a measure can run on from one line to the next.
  let runOn: typeof byLine | undefined;
  return (english) => {
    const found = byLine(english);
    if (found.length === 0) return found;
    runOn ??= checkOf([lines.flat()], profile, broken, spellsNumber);
    return runOn(english).length === 0 ? [] : found;
  };
}
