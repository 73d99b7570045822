import { memoised } from '../../atf/memo';
import { type Rational, ratio } from './rational';

export type Measure = 'capacity' | 'weight' | 'area';

export type UnitName =
  | 'guru₇'
  | 'gur'
  | 'anše'
  | 'barig'
  | 'ban₂'
  | 'sila₃'
  | 'gu₂'
  | 'ma-na'
  | 'gin₂'
  | 'še'
  | 'bur₃'
  | 'eše₃'
  | 'iku'
  | 'sar';

/** Each system's units, largest first, in its base unit. The ratios are those of Ur III and Old Babylonian times. */
export const SYSTEMS: Readonly<Record<Measure, ReadonlyMap<UnitName, Rational>>> = {
  weight: new Map([
    ['gu₂', ratio(3600)],
    ['ma-na', ratio(60)],
    ['gin₂', ratio(1)],
    ['še', ratio(1, 180)],
  ]),
  capacity: new Map([
    ['guru₇', ratio(1080000)],
    ['gur', ratio(300)],
    ['anše', ratio(100)],
    ['barig', ratio(60)],
    ['ban₂', ratio(10)],
    ['sila₃', ratio(1)],
    ['gin₂', ratio(1, 60)],
  ]),
  area: new Map([
    ['bur₃', ratio(1800)],
    ['eše₃', ratio(600)],
    ['iku', ratio(100)],
    ['sar', ratio(1)],
    ['gin₂', ratio(1, 60)],
  ]),
};

export const BASE_UNITS: Readonly<Record<Measure, UnitName>> = { capacity: 'sila₃', weight: 'gin₂', area: 'sar' };

/** The system that a unit opens. A lone gin₂ is a weight. */
export function measureOf(unit: UnitName): Measure {
  return SYSTEMS.weight.has(unit) ? 'weight' : SYSTEMS.capacity.has(unit) ? 'capacity' : 'area';
}

const ENDING = '(?:-(?:ta|še₃|am₃|bi|kam|meš|a|e|im|em|um|am|an|ta-am₃|a-an|a-a|hi-a))*$';

const WRITINGS = (
  [
    ['guru₇', 'guru₇|kuru₁₃'],
    ['gur', 'gur(?:-lugal|-sa[gŋ]-[gŋ]al₂)?'],
    ['anše', 'anše'],
    ['barig', 'barig'],
    ['ban₂', 'ban₂'],
    ['sila₃', 'sila₃'],
    ['gu₂', 'gu₂(?:-un)?|gun₂?'],
    ['ma-na', 'ma-na'],
    ['gin₂', 'gin₂|gi[gŋ]₄'],
    ['še', 'še'],
    ['bur₃', 'bur₃'],
    ['iku', 'iku'],
    ['sar', 'sar'],
  ] as const
).map(([unit, writing]) => [unit, new RegExp(`^(?:${writing})${ENDING}`)] as const);

const AKKADIAN_WRITINGS = new Map<string, UnitName>([
  ['qa', 'sila₃'],
  ['qa-a', 'sila₃'],
  ['pi', 'barig'],
  ['ma', 'ma-na'],
  ['ma-a-a', 'ma-na'],
]);

const unitWritten = memoised((key): UnitName | '' => WRITINGS.find(([, writing]) => writing.test(key))?.[0] ?? '');

/** The unit that a word after a numeral writes. */
export function unitOf(key: string, sumerian: boolean): UnitName | undefined {
  // In omens these are a hole and "turned", after the digits for right and left.
  if (!sumerian && /^(?:bur₃|gur-meš)/.test(key)) return undefined;
  return (sumerian ? undefined : AKKADIAN_WRITINGS.get(key)) ?? (unitWritten(key) || undefined);
}

const ENGLISH = new Map<UnitName, string>([
  ['anše', 'homer'],
  ['gu₂', 'talent'],
  ['ma-na', 'mina'],
  ['gin₂', 'shekel'],
  ['še', 'grain'],
]);

/** Editors translate weights and leave the other units in Sumerian. */
export function unitInEnglish(unit: UnitName, value: Rational): string {
  const english = ENGLISH.get(unit);
  return english ? english + (value.numerator > value.denominator ? 's' : '') : unit;
}
