/** Gives numerals their units, and joins those of one measure. */
import { keyOf } from './digits';
import { LESS, type Numeral, numeralAt, type Token } from './numerals';
import { compare, ratio, times } from './rational';
import { type Measure, measureOf, SYSTEMS, type UnitName, unitOf } from './units';

/** A numeral and its unit. `first` and `last` cover the numeral alone. */
export interface Term extends Numeral {
  readonly unit: UnitName | undefined;
  /** The index of the word straight after it that writes the unit. Undefined if its signs or its place imply it. */
  readonly unitWord: number | undefined;
  /** Taken away from the terms before it. */
  readonly less: boolean;
}

/** Words after which a number is a date, or counts times. */
export const DATED = /^(?:ud|u₄|mu|iti|itu|ge₆|a-ra₂)$/;
const FIELD = /^(?:gan₂|gana₂|aša₅)(?:-|$)/;

/** How many words may name the goods between a numeral and its `gur`. */
const GOODS = 4;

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
  // In `2(u) 5(diš) sila₃ gur` the tens are gur: ten sila₃ would be a ban₂.
  const ones =
    sumerian && token?.key === 'sila₃' && (!previous || previous.unit === 'guru₇')
      ? tokens.slice(start, next).findIndex(({ digits }) => digits?.shape === 'diš')
      : 0;
  if (ones > 0 && !numeral.subtracted && gurFollows(tokens, next))
    return [{ ...term, ...numeralAt(tokens.slice(start, start + ones), 0)[0], unit: 'gur' }, start + ones];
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

/** The terms of the quantity that starts at a token with digits, and the position after them. */
export function termsAt(tokens: readonly Token[], start: number, sumerian: boolean): [Term[], number] {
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
