import { type Dialect, Mark, type Severity, type Sign } from '../atf/tree';
import { byDeprecatedValue, byName, byValue, signIndex } from './sign-list';
import { isAttested } from './sign-readings';
import { nearestReadings } from './sign-suggestions';
import { componentsOf, partsOf, signNamed, signOf, signsWithValue } from './signs';

/** What the sign list has against a sign, wherever it stands. */
export interface SignFault {
  readonly code: string;
  readonly severity: Severity;
  /** It follows the sign as written. */
  readonly predicate: string;
  /** What could be meant, spelt like `Sign.reading`. Several readings stand for as many signs. */
  readonly remedies?: (language: string | undefined) => readonly Remedy[];
}

export interface Remedy {
  readonly readings?: readonly string[];
  /** Null removes it. */
  readonly qualifier?: string | null;
  readonly corrected?: true;
}

/** ORACC alone checks against this very list, so only there is an absence certain to be refused. */
const refused = (dialect: Dialect): Severity => (dialect === 'oracc' ? 'error' : 'warning');

const bare = (name: string): string => name.replace(/[@~\\].*/, '');
const isUnknownPart = (name: string): boolean => !signNamed(name) && !signNamed(bare(name));
const PLACEHOLDER = /^(?:[\dXN]|[A-Z]{1,4}\d|$)/;
const unknownPartOf = (compound: string): string | undefined =>
  componentsOf(compound)
    .flatMap((component) => component.split(/@(?=\p{Lu})/u))
    .find((part) => !PLACEHOLDER.test(bare(part)) && isUnknownPart(part) && !isAttested(bare(part)));

function unknownReading(reading: string, dialect: Dialect): SignFault | undefined {
  const used = signsWithValue(reading.toLowerCase()).length > 0 || isAttested(reading);
  if (used && dialect !== 'oracc') return undefined;
  return {
    code: 'unknown-sign',
    severity: used ? 'warning' : refused(dialect),
    predicate: used ? 'occurs in editions, but is not in the ORACC Sign List.' : 'is not a known sign reading.',
    remedies: (language) => nearestReadings(reading, language).map((readings) => ({ readings })),
  };
}

function deprecated(reading: string, dialect: Dialect): SignFault | undefined {
  if (dialect !== 'oracc') return undefined;
  return {
    code: 'deprecated-sign',
    severity: 'warning',
    predicate: 'is deprecated in the ORACC Sign List.',
    remedies: (language) => nearestReadings(reading, language).map((readings) => ({ readings })),
  };
}

function unqualified(value: string, dialect: Dialect): SignFault | undefined {
  if (dialect === 'ebl' || dialect === 'free') return undefined;
  return {
    code: 'missing-qualifier',
    severity: refused(dialect),
    predicate: 'needs the name of its sign in parentheses, as any reading with the index x does.',
    remedies: () => signsWithValue(value).map(({ name }) => ({ qualifier: name })),
  };
}

function readingFault({ reading, modifiers, qualifier }: Sign, dialect: Dialect): SignFault | undefined {
  const value = reading.toLowerCase();
  if (value.endsWith('ₓ')) return qualifier ? undefined : unqualified(value, dialect);
  if (byValue().has(value) || byValue().has(value + modifiers)) return undefined;
  const named = value === reading ? undefined : (signNamed(reading + modifiers) ?? signNamed(reading));
  if (named?.deprecated || byDeprecatedValue().has(value)) return deprecated(reading, dialect);
  return named && (byName().has(reading) || byName().has(reading + modifiers))
    ? undefined
    : unknownReading(reading, dialect);
}

function compoundFault(compound: string, dialect: Dialect): SignFault | undefined {
  const listed = signNamed(compound);
  const unknown = listed ? undefined : unknownPartOf(compound);
  if (unknown)
    return {
      code: 'unknown-sign',
      severity: refused(dialect),
      predicate: `holds ${unknown}, which is not a known sign.`,
    };
  if (dialect !== 'oracc') return undefined;
  if (!listed)
    return componentsOf(compound).includes('X')
      ? undefined
      : { code: 'unknown-compound', severity: 'warning', predicate: 'is not a compound in the ORACC Sign List.' };
  if (listed.deprecated) return { ...deprecated(compound, dialect)!, remedies: undefined };
  if (byName().has(compound)) return undefined;
  return {
    code: 'compound-spelling',
    severity: 'warning',
    predicate: `is spelt ${listed.name} in the ORACC Sign List.`,
    remedies: () => [{ readings: [listed.name] }],
  };
}

const byUnit = signIndex((sign) => sign.values.flatMap((value) => /^[\d/]+\((\p{L}[^)]*)\)/u.exec(value)?.[1] ?? []));

function numeralFault(sign: Sign, dialect: Dialect): SignFault | undefined {
  const unit = bare(sign.qualifier ?? '').toLowerCase();
  if (!/^\p{L}+[₀-₉]*$/u.test(unit) || signOf(sign)) return undefined;
  if (byUnit().has(unit) || signNamed(unit))
    return dialect === 'oracc' && /^\d+$/.test(sign.reading)
      ? { code: 'unknown-numeral', severity: 'hint', predicate: 'is not a numeral in the ORACC Sign List.' }
      : undefined;
  return {
    code: 'unknown-numeral',
    severity: refused(dialect),
    predicate: 'has a unit that is not a known sign.',
    remedies: () =>
      nearestReadings(unit, undefined, [...byUnit().keys()].map(bare)).map(([nearest]) => ({
        qualifier: nearest + sign.qualifier!.slice(unit.length),
      })),
  };
}

function qualifierFault(sign: Sign, qualifier: string, dialect: Dialect): SignFault | undefined {
  const unknown = partsOf(qualifier).map(unknownPartOf).find(Boolean);
  if (unknown)
    return {
      code: 'unknown-qualifier',
      severity: refused(dialect),
      predicate: `is qualified by ${unknown}, which is not a known sign.`,
    };
  const named = signNamed(qualifier);
  if (dialect !== 'oracc' || !named) return undefined;
  if (/^\p{Ll}/u.test(qualifier) && !qualifier.startsWith('ʾ'))
    return {
      code: 'unknown-qualifier',
      severity: 'warning',
      predicate: 'is qualified by a reading. A qualifier is the name of a sign, in capitals.',
      remedies: () => [{ qualifier: named.name }],
    };
  const value = sign.reading.toLowerCase();
  const owners = signsWithValue(value);
  // An editor coins a reading with `ₓ` precisely when the lists lack it.
  if (sign.marks & Mark.Corrected || owners.length === 0 || value === 'x' || value.endsWith('ₓ')) return undefined;
  if (owners.includes(named))
    return owners.length > 1 || named.name.startsWith('|')
      ? undefined
      : {
          code: 'needless-qualifier',
          severity: 'hint',
          predicate: `needs no qualifier: no sign but ${named.name} has this reading.`,
          remedies: () => [{ qualifier: null }],
        };
  if (owners.some((owner) => named.formOf.includes(owner.name) || owner.formOf.includes(named.name))) return undefined;
  return {
    code: 'wrong-qualifier',
    // Published editions name the shape that they see, as in `ina(DIŠ)`, and ORACC has accepted them.
    severity: 'hint',
    predicate: `names a sign that does not have this reading. If the scribe wrote it by mistake, add "!".`,
    remedies: () => [{ corrected: true }, ...owners.map(({ name }) => ({ qualifier: name }))],
  };
}

function ownFault(sign: Sign, dialect: Dialect): SignFault | undefined {
  if (sign.kind === 'compound') return compoundFault(sign.reading, dialect);
  if (sign.kind === 'value' || sign.kind === 'name') return readingFault(sign, dialect);
  if (sign.kind !== 'listNumber' || dialect !== 'oracc' || signOf(sign)) return undefined;
  return { code: 'unknown-sign', severity: 'hint', predicate: 'is not a list number in the ORACC Sign List.' };
}

export function faultOf(sign: Sign, dialect: Dialect): SignFault | undefined {
  if (sign.kind === 'number') return numeralFault(sign, dialect);
  return ownFault(sign, dialect) ?? (sign.qualifier ? qualifierFault(sign, sign.qualifier, dialect) : undefined);
}
