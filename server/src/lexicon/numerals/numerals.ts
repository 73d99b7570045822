/** Joins words of digits into numerals: `3(geš₂) 2(u)`, `1(u) la₂ 1(diš)`, `1 LIM 4 ME 20`, `2 1/2`. */
import { Mark, type Sign, type Word } from '../../atf/tree';
import { type Digits, digitsOf, keyOf, type SignUnit, standing } from './digits';
import { compare, minus, ONE, plus, type Rational, ratio, times, ZERO } from './rational';

export interface Numeral {
  /** Word indices, both included. */
  readonly first: number;
  readonly last: number;
  /** In its own unit. Of an incomplete numeral, what is left. */
  readonly value: Rational;
  /** The unit that its signs carry, as in `2(ban₂)`. */
  readonly signUnit: SignUnit | undefined;
  /** The name of its last whole sign, such as `aš`; undefined for bare figures. */
  readonly shape: string | undefined;
  /** Sexagesimal places written with dots. Their order of magnitude is open: `value` takes the last for ones. */
  readonly places: readonly number[] | undefined;
  /** What `la₂` takes away. `value` has it subtracted already. */
  readonly subtracted: Rational | undefined;
  /** Written `igi-N-gal₂`. */
  readonly reciprocal: boolean;
  /** Part of it is `n` or `x`. */
  readonly incomplete: boolean;
  /** Signs of its first word that come before it (`UD` in `UD.3.KAM`), and of its last that follow it (`KAM`). */
  readonly before: readonly Sign[];
  readonly after: readonly Sign[];
}

/** A word as numerals and measures see it. */
export interface Token {
  readonly index: number;
  readonly key: string;
  readonly signs: readonly Sign[];
  readonly digits: Digits | undefined;
}

const MULTIPLIERS = new Map([
  ...['me', 'me-at', 'me-et', 'me-a-at', 'mi₃-at', 'mi-at'].map((key) => [key, 100] as const),
  ...['lim', 'li-im', 'li-me', 'li-mi', 'li-me-e', 'li-mi₃'].map((key) => [key, 1000] as const),
  ...['šu-ši', 'šu-si₂'].map((key) => [key, 60] as const),
]);

export const LESS = new Set(['la₂', 'lal']);

/** In astronomical diaries `ME` after a number is the time from moonrise to sunset. These words follow it there. */
const AFTER_MOONRISE = /^(?:muš|dir|nu|a-kam₂?|in|ge₆|u|ki)$/;

const DECIMAL_UNIT = /^(?:gin₂|ma|gu₂|še|tug₂|sila₃)$/;

export function tokensOf(words: readonly Word[], language: string): Token[] {
  const tokens: Token[] = [];
  const oldAssyrian = language.includes('oldass');
  words.forEach((word, index) => {
    const signs = standing(word.signs);
    if (signs.length === 0 || signs[0]!.marks & Mark.Gloss) return;
    const digits = signs.some((sign) => sign.kind === 'number')
      ? digitsOf(signs, oldAssyrian || DECIMAL_UNIT.test(words[index + 1]?.signs[0]?.reading.toLowerCase() ?? ''))
      : undefined;
    tokens.push({ index, key: keyOf(signs), signs, digits });
  });
  return tokens;
}

function isFraction({ value, weight }: Digits): boolean {
  return value.denominator > 1n && compare(value, ratio(weight)) < 0;
}

function isLost(digits: Digits): boolean {
  return digits.incomplete && digits.value.numerator === 0n;
}

/** Whether `next` is a lower part of the numeral that so far ends in `last`. Old Assyrian databases have `10 5 GÍN`. */
function continues(last: Digits, next: Digits, beforeWeight: boolean): boolean {
  if (next.before.length > 0 || last.places || next.places) return false;
  // Three quarters of an iku are written as a half and a quarter.
  if (last.value.denominator > 1n)
    return last.unit === 'iku' && next.unit === 'iku' && compare(next.value, last.value) < 0;
  if (last.unit === 'iku' && !next.unit && isFraction(next)) return true;
  if (next.unit !== last.unit) return next.unit === 'bur₃' && !last.unit && last.weight >= 3600;
  if (isFraction(next)) return true;
  if (isLost(last) && !last.shape) return next.shape !== undefined;
  if (!last.shape)
    return !next.shape && beforeWeight && last.value.numerator === 10n && compare(next.value, last.value) < 0;
  if (!next.shape) return isLost(next) ? last.weight > 1 : last.weight > 1 && compare(next.value, ratio(10)) < 0;
  return next.weight < last.weight;
}

/** Whether it is whole tens of thousands, as the first word of `20-lim 09-lim` is. */
function tens({ value }: Digits): boolean {
  return value.numerator % 10000n === 0n;
}

function multiplierAt(tokens: readonly Token[], at: number, group: Rational, start: number): number | undefined {
  const token = tokens[at];
  const next = tokens[at + 1];
  if (token?.key === 'uš' || token?.key === 'šu') {
    const rest = next?.digits?.value;
    return compare(group, ONE) === 0 && rest && compare(rest, ratio(60)) < 0 && next.digits?.after.length
      ? 60
      : undefined;
  }
  // After a day of the month, li-me is the eponym.
  if (
    /^(?:ud|u₄)(?:-|$)/.test(
      tokens[start]!.digits!.before.length > 0 ? tokens[start]!.key : (tokens[start - 1]?.key ?? ''),
    ) &&
    token?.key.startsWith('li-')
  )
    return undefined;
  if (token?.key === 'li') return next?.digits && tokens[at + 2]?.key === 'me' ? 1000 : undefined;
  if (token?.key !== 'me') return token && MULTIPLIERS.get(token.key);
  if (compare(group, ratio(10)) >= 0 || group.denominator > 1n) return undefined;
  if (token.signs[0]!.role !== 'logogram') return 100;
  const day = Number(tokens[start - 1]?.key);
  return (day >= 11 && day <= 17) || AFTER_MOONRISE.test(next?.key ?? '') ? undefined : 100;
}

/** The numeral that starts at a token, without subtraction, and the position after it. */
function sumAt(tokens: readonly Token[], start: number): [Numeral, number] {
  const opening = tokens[start]!.digits!;
  let last = opening;
  let { value: group, shape, incomplete, after, unit: signUnit } = opening;
  let total = ZERO;
  /** The last multiplier, which all that follows must stay under. */
  let ceiling = Number.POSITIVE_INFINITY;
  let at = start + 1;
  for (; after.length === 0 || (last.weight > 3600 && !keyOf(after)); at++) {
    const next = tokens[at]?.digits;
    const multiplied = tokens[at - 1]!.digits === undefined;
    const multiplier = multiplied || last.places || signUnit ? undefined : multiplierAt(tokens, at, group, start);
    if (multiplier && multiplier <= ceiling) {
      [total, group, ceiling] = [plus(total, times(group, ratio(multiplier))), ZERO, multiplier];
      continue;
    }
    if (!next) break;
    const fits = !next.unit && next.before.length === 0 && compare(next.value, ratio(Math.min(ceiling, 1e9))) < 0;
    const joined = multiplied ? undefined : MULTIPLIERS.get(tokens[at - 1]!.key.replace(/^.*-/, ''));
    const afterHundreds =
      joined !== undefined &&
      (compare(next.value, ratio(joined)) < 0 ||
        (joined === 1000 && tens(last) && compare(next.value, ratio(10000)) < 0));
    if (
      !(multiplied || afterHundreds
        ? fits
        : continues(last, next, /^(?:gin₂|ma-na|še)$/.test(tokens[at + 1]?.key ?? '')))
    )
      break;
    // In areas, the signs for 3,600 and above count sixtieths of their worth in bur₃.
    if (next.unit === 'bur₃' && !signUnit) [group, signUnit] = [times(group, ratio(1, 60)), next.unit];
    group = plus(group, next.value);
    incomplete ||= next.incomplete;
    if (!isFraction(next)) shape = next.shape ?? shape;
    [last, after] = [next, next.after];
  }
  const { places, reciprocal, before } = opening;

  const value = plus(total, group);
  return [
    {
      first: tokens[start]!.index,
      last: tokens[at - 1]!.index,
      value,
      signUnit,
      shape,
      places,
      subtracted: undefined,
      reciprocal,
      incomplete,
      before,
      after,
    },
    at,
  ];
}

/** The numeral that starts at a token with digits, and the position after it. */
export function numeralAt(tokens: readonly Token[], start: number): [Numeral, number] {
  const [whole, next] = sumAt(tokens, start);
  if (whole.after.length > 0 || !LESS.has(tokens[next]?.key ?? '') || !tokens[next + 1]?.digits) return [whole, next];
  const [part, end] = sumAt(tokens, next + 1);
  const smaller = compare(part.value, whole.value) < 0;
  if (part.signUnit !== whole.signUnit || part.places || whole.places || !smaller) return [whole, next];
  const incomplete = whole.incomplete || part.incomplete;
  const value = minus(whole.value, part.value);
  return [{ ...whole, last: part.last, value, subtracted: part.value, incomplete, after: part.after }, end];
}
