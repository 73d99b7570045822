import { memoised } from '../atf/memo';
import type { Sign } from '../atf/tree';
import {
  byDeprecatedValue,
  byListNumber,
  byName,
  byValue,
  byValueWithG,
  type ListedSign,
  signIndex,
  withoutPadding,
} from './sign-list';

export type WrittenSign = Pick<Sign, 'reading' | 'qualifier' | 'modifiers' | 'kind'>;

export interface SignEntry {
  /** The sign list's name, such as `AN` or `|KA×A|`. */
  readonly name: string;
  /** Empty if Unicode has no character for it. */
  readonly cuneiform: string;
  readonly values: readonly string[];
  readonly listNumbers: readonly string[];
}

/** CDLI's readings that the sign list lacks, each with its sign (model-labelled). */
const UNLISTED = new Map([
  ['saga', '|IGI.ERIN₂|'],
  ['šunigin₂', '|ŠU.LAGAB|'],
]);

/** The signs that can have a value, in any dialect's spelling of it. */
export function signsWithValue(value: string): readonly ListedSign[] {
  return (
    byValue().get(value) ??
    byName().get(UNLISTED.get(value) ?? '') ??
    byValueWithG().get(value) ??
    byDeprecatedValue().get(value) ??
    []
  );
}

/** `ₓ` is shared by many signs, so alone it names one only if no other has the value. */
function signWithValue(value: string): ListedSign | undefined {
  const signs = signsWithValue(value);
  return value.endsWith('ₓ') && signs.length > 1 ? undefined : signs[0];
}

/** A sign name, a list number, or a value in capitals. */
function simpleSignNamed(name: string): ListedSign | undefined {
  const named = byName().get(name)?.[0];
  if (named?.values.length) return named;
  // `UŠ₂` names a rare form, but a writer means the value `uš₂`.
  return (
    signWithValue(name.toLowerCase()) ??
    named ??
    (/\d/.test(name) ? byListNumber().get(withoutPadding(name))?.[0] : undefined)
  );
}

const COMPONENT = /\d+\([^()]+\)|[^|.+×&%:()]+/g;

/** The signs of a compound, however they are arranged. */
export const componentsOf = (compound: string): string[] => compound.match(COMPONENT) ?? [];

/** The same for all spellings of a compound: components by their names, no grouping, `.` for `+`. */
function compoundKey(compound: string): string {
  return compound
    .replace(COMPONENT, (component) => simpleSignNamed(component)?.name ?? component)
    .replace(/[|()]/g, '')
    .replace(/[+:]/g, '.');
}

const byCompoundKey = signIndex((sign) =>
  [sign.name, ...sign.aliases].filter((name) => name.startsWith('|')).map(compoundKey),
);

/** The listed sign of a name, a list number, a value in capitals or a compound in any spelling. */
export function signNamed(name: string): ListedSign | undefined {
  const simple = simpleSignNamed(name);
  return simple ?? (/[.+×&%|]/.test(name) ? byCompoundKey().get(compoundKey(name))?.[0] : undefined);
}

/** The parts of a name that stand side by side: `|IGI.DIB|` has two, `|KA×(A.ME)|` one. */
export function partsOf(name: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of name.replaceAll('|', '')) {
    if (character === '(') depth++;
    else if (character === ')') depth--;
    if (depth === 0 && '.+-'.includes(character)) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts;
}

/** Signs side by side that the list has no entry for. */
function sequence(signs: readonly (SignEntry | undefined)[]): SignEntry | undefined {
  if (signs.length < 2) return signs[0];
  if (!signs.every((sign) => sign !== undefined)) return undefined;
  return {
    name: `|${signs.map((sign) => sign.name.replaceAll('|', '')).join('.')}|`,
    cuneiform: signs.every((sign) => sign.cuneiform) ? signs.map((sign) => sign.cuneiform).join('') : '',
    values: [],
    listNumbers: [],
  };
}

function named(name: string): SignEntry | undefined {
  return signNamed(name) ?? sequence(partsOf(name).map(signNamed));
}

function numeral(count: string, unit: string | undefined, modifiers: string): SignEntry | undefined {
  const listed = (written: string): ListedSign | undefined => signWithValue(written) ?? byName().get(written)?.[0];
  if (unit) {
    const written = `${count}(${unit})`;
    return (
      listed(written + modifiers) ??
      listed(written) ??
      listed(written.toLowerCase()) ??
      (count === '1' ? signWithValue(unit) : undefined)
    );
  }
  if (count.includes('/')) return listed(`${count}(diš)`);
  // From 100 up, a bare number does not say whether it was written in sixties or with ME and LIM.
  if (!/^\d\d?$/.test(count)) return undefined;
  const number = Number(count);
  const places = { diš: Math.floor(number / 60), u: Math.floor((number % 60) / 10) };
  const written = [`${places.diš}(diš)`, `${places.u}(u)`, `${number % 10}(diš)`];
  return sequence(written.filter((place) => !place.startsWith('0')).map(listed));
}

function modified(sign: SignEntry | undefined, modifiers: string): SignEntry | undefined {
  return (sign && modifiers && byName().get(sign.name + modifiers)?.[0]) || sign;
}

function lookUp({ kind, reading, qualifier, modifiers }: WrittenSign): SignEntry | undefined {
  if (kind === 'number') return numeral(reading, qualifier, modifiers);
  const qualified = qualifier && named(qualifier);
  if (qualified) return qualified;
  if (kind === 'unreadable') return undefined;
  if (reading === reading.toLowerCase())
    return signWithValue(reading + modifiers) ?? modified(signWithValue(reading), modifiers);
  return (modifiers ? byName().get(reading + modifiers)?.[0] : undefined) ?? modified(named(reading), modifiers);
}

/** A form without a character of its own, such as a curved numeral, borrows that of its plain sign. */
function entryOf(sign: SignEntry): SignEntry {
  const plain = sign.cuneiform ? sign : signNamed(sign.name.replace(/@[cfv]|~\w+/g, ''));
  return { name: sign.name, cuneiform: plain?.cuneiform ?? '', values: sign.values, listNumbers: sign.listNumbers };
}

/** The entry of each distinct sign, filled in on first use. */
const slotOf = memoised((): { entry?: SignEntry | null } => ({}));

/** The sign that stands on the tablet: the qualifier's if there is one, else the reading's. */
export function signOf(sign: WrittenSign): SignEntry | undefined {
  const { kind, reading, qualifier, modifiers } = sign;
  if (kind === 'gap' || kind === 'letters') return undefined;
  const isPlain = !qualifier && !modifiers && (kind === 'value' || kind === 'name');
  const slot = slotOf(isPlain ? reading : `${kind} ${reading} ${qualifier} ${modifiers}`);
  if (slot.entry === undefined) {
    const found = lookUp(sign);
    slot.entry = found ? entryOf(found) : null;
  }
  return slot.entry ?? undefined;
}
