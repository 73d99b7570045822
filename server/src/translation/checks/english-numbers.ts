/** Reads the numbers of an English text, in figures or in words, each with its unit. */
import type { Span } from '../../atf/tree';
import { decimal, plus, type Rational, ratio, times, ZERO } from '../../lexicon/numerals/rational';
import type { UnitName } from '../../lexicon/numerals/units';

export interface EnglishNumber extends Span {
  readonly value: Rational;
  /** What else it can mean: `third` is also 1/3, and `1,200` may be two numbers. */
  readonly others: readonly Rational[];
  readonly inWords: boolean;
  readonly ordinal: boolean;
  readonly unit: UnitName | undefined;
  /** Where its unit ends, or it does itself. */
  readonly unitEnd: number;
}

const CARDINALS =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety';
const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth';

function valued(words: string): Map<string, number> {
  return new Map(words.split(' ').map((word, at) => [word, at < 20 ? at + 1 : (at - 17) * 10]));
}

const WHOLES = new Map([
  ...valued(CARDINALS),
  ...Object.entries({
    once: 1,
    single: 1,
    twice: 2,
    double: 2,
    doubled: 2,
    both: 2,
    pair: 2,
    couple: 2,
    twin: 2,
    thrice: 3,
    triple: 3,
    dozen: 12,
  }),
]);
const PLACES = valued(ORDINALS);
const PARTS = new Map([...PLACES, ['half', 2], ['quarter', 4]]);
const POWERS = new Map([
  ['hundred', 100],
  ['thousand', 1000],
  ['million', 1e6],
]);

const WORD = `(?:${[...WHOLES.keys(), ...PARTS.keys(), ...POWERS.keys()].sort((a, b) => b.length - a.length).join('|')})(?:s|fold|ly)?\\b`;
const GLYPH = '[¼-¾⅐-⅞]';
const FRACTION = '\\d{1,3} ?[/⁄] ?[1-9]\\d{0,2}(?!\\d)';
const NUMBER = new RegExp(
  `(?<![^\\P{L}º]|\\d)(?:(${FRACTION}|${GLYPH})|(\\d{1,3}(?:,\\d{3}){1,4}(?!\\d)|\\d{1,15})(?:\\.(\\d{1,17})|(?: and | |-)(${FRACTION})| ?(${GLYPH}))?)(st|nd|rd|th)?` +
    `|\\b${WORD}(?:(?: and a | and |[ -])${WORD}){0,8}`,
  'giu',
);

const UNITS = (
  [
    ['guru₇', 'guru7?|silos?'],
    ['gur', 'gur|kor|kurs?|kurru|kors'],
    ['anše', 'homers?|hectares?'],
    ['barig', 'barig|pānu?'],
    ['ban₂', 'ban[2₂]?|seahs?|sūtu?|decares?'],
    ['sila₃', 'sila[3₃]?|qa|qû|lit(?:re|er)s?'],
    ['gu₂', 'talents?'],
    ['ma-na', 'minas?|manas?|ma-na'],
    ['gin₂', 'she[c]?kels?|gin[2₂]?'],
    ['še', 'grains'],
    ['bur₃', 'bur[3₃]?'],
    ['eše₃', 'e(?:š|sz|sh)e[3₃]?'],
    ['iku', 'iku'],
    ['sar', 'sar'],
  ] as const
).map(([unit, words]) => [unit as UnitName, words] as const);
const UNIT = new RegExp(
  `(?: of an?| an?)?[ -]?[('‘"]?(?:volume-\\)?)?(?:${UNITS.map(([, words]) => `(${words})`).join('|')})(?![\\p{L}\\d])[)'’"]?`,
  'iuy',
);

function fractionOf(written: string): Rational {
  const [above, below] = written.normalize('NFKC').split(/[/⁄]/);
  return ratio(Number(above), Number(below));
}

/** Editors write shekels of a workday or a sila₃ as `10/60`. */
function sixtieths(fraction: string): Rational[] {
  return fraction.endsWith('/60') ? [ratio(Number.parseInt(fraction, 10))] : [];
}

function spelt(phrase: string): Pick<EnglishNumber, 'value' | 'others' | 'ordinal'> {
  const others: Rational[] = [];
  let [total, group, last] = [ZERO, 0, 0];
  let ordinal = false;
  for (const piece of phrase.toLowerCase().split(/[ -]/)) {
    const word = piece.replace(/(?:s|fold|ly)$/, '');
    const [whole, power, part] = [WHOLES.get(word), POWERS.get(word), PARTS.get(word)];
    if (whole) {
      [group, last] = [group + whole, whole];
      others.push(ratio(whole));
    } else if (power === 100) [group, last] = [(group || 1) * power, 0];
    else if (power) [total, group, last] = [plus(total, ratio((group || 1) * power)), 0, 0];
    else if (part && (!PLACES.has(word) || (last > 0 && last < part && part > 2))) {
      [total, group, last] = [
        plus(total, ratio(last < part ? last || 1 : 1, part)),
        group - (last < part ? last : 0),
        0,
      ];
      others.push(ratio(part), ratio(1, part));
    } else if (part) {
      [group, ordinal] = [group + part, true];
      others.push(ratio(part), ratio(1, part));
    }
  }
  return { value: plus(total, ratio(group)), others, ordinal };
}

function figured([, alone, whole = '', places, fraction, glyph, ending]: RegExpExecArray): Pick<
  EnglishNumber,
  'value' | 'others' | 'ordinal'
> {
  if (alone) return { value: fractionOf(alone), others: [], ordinal: false };
  const digits = whole.replaceAll(',', '');
  const integer = ratio(BigInt(digits));
  const others = whole.includes(',') ? whole.split(',').map((each) => ratio(Number(each))) : [];
  const part = fraction ?? glyph;
  if (part)
    return {
      value: plus(integer, fractionOf(part)),
      others: [integer, fractionOf(part), ...sixtieths(part)],
      ordinal: false,
    };
  if (places) return { value: decimal(digits, places), others: [integer, ratio(BigInt(places))], ordinal: false };
  return { value: integer, others, ordinal: ending !== undefined };
}

/** Sexagesimal places, as editors of mathematical texts give them: `1.38.00`, `2,30`, `6;40`. */
const PLACED = /\d{1,2}(?:[.,;:][0-5]?\d(?!\d)){1,8}/y;

function sexagesimalAt(text: string, start: number): { values: Rational[]; end: number } | undefined {
  PLACED.lastIndex = start;
  const places = PLACED.exec(text)?.[0].split(/\D/).map(Number);
  if (!places) return undefined;
  const whole = ratio(places.reduce((sum, place) => sum * 60n + BigInt(place), 0n));
  return { values: [whole, ...places.map((place) => ratio(place))], end: PLACED.lastIndex };
}

export function numbersIn(text: string): EnglishNumber[] {
  const numbers: EnglishNumber[] = [];
  NUMBER.lastIndex = 0;
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) {
    const placed = sexagesimalAt(text, match.index);
    const end = Math.max(NUMBER.lastIndex, placed?.end ?? 0);
    NUMBER.lastIndex = end;
    const inWords = match[1] === undefined && match[2] === undefined;
    const { value, others, ordinal } = inWords ? spelt(match[0]) : figured(match);
    UNIT.lastIndex = end;
    const named = UNIT.exec(text);
    const unit = named ? UNITS[named.findIndex((group, at) => at > 0 && group !== undefined) - 1]![0] : undefined;
    // Interest of 50 percent is written as a half, or as 5 or 30 shekels to 10 or 60.
    const percent = /^ ?(?:%|per ?cent)/.test(text.slice(end, end + 9));
    const also = percent
      ? [1, 10, 60].map((whole) => times(value, ratio(whole, 100)))
      : others.concat(placed?.values ?? []);
    numbers.push({
      start: match.index,
      end,
      value,
      others: also,
      inWords,
      ordinal,
      unit,
      unitEnd: named ? UNIT.lastIndex : end,
    });
  }
  return numbers;
}
