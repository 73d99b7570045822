import { baseLanguage, isAlphabetic } from '../languages';
import { memoised } from '../memo';
import type { Sign } from '../tree';

export type Writable<T> = { -readonly [K in keyof T]: T[K] };

/** What a language does to the signs written in it. */
export interface Script {
  readonly tag: string | undefined;
  readonly base: string | undefined;
  readonly alphabetic: boolean;
  /** Its editors write names with a capital initial, so `A-šùr` starts with no logogram. */
  readonly capitalises: boolean;
}

export const UNDECLARED: Script = { tag: undefined, base: undefined, alphabetic: false, capitalises: false };

export const scriptOf = memoised(
  (tag): Script => ({
    tag,
    base: baseLanguage(tag),
    alphabetic: isAlphabetic(tag),
    capitalises: tag === 'hit' || tag === 'akk-x-oldass',
  }),
  200,
);

/** Reads the first sign of `A-šùr` or `I-dí-in` as a syllable. */
export function readCapitalInitial(signs: readonly Writable<Sign>[], script: Script): void {
  const [first, second] = signs as [Writable<Sign>, Sign];
  if (second.joiner !== '-' || second.kind !== 'value' || !/^(?:[AEIU]|U₂)$/.test(first.reading)) return;
  if (!script.capitalises && !(first.reading === 'A' && /^šur[₃₄]?$/.test(second.reading))) return;
  first.kind = 'value';
  first.role = 'syllable';
  first.reading = first.reading.toLowerCase();
}

const SYLLABLE = /^[^AEIU]?[AEIU]{1,2}[^AEIU₀-₉]?[₀-₉]*$/;
const SUMEROGRAMS = new Set('E₂ EN GAL GIŠ GU₄ HUL ID₂ KUR LU₂ MEŠ MU NIN SAG ŠA₃ ŠEŠ UD UN ZAG ZI'.split(' '));

/**
 * Plain text loses the italics that mark Akkadograms in Hittite. What is left is that their capitals are syllables
 * joined by hyphens (`A-NA`, `DUMU-RU`), where a Sumerogram's are joined by dots.
 */
export function readAkkadograms(signs: readonly Writable<Sign>[]): void {
  const capitals = signs.filter((sign) => sign.role !== 'determinative');
  const hyphenated = (before: Sign | undefined, after: Sign | undefined): boolean =>
    before?.kind === 'name' && after?.kind === 'name' && (after.joiner === '-' || after.joiner === '=');
  capitals.forEach((sign, at) => {
    const next = capitals[at + 1];
    if (sign.role !== 'logogram' || sign.joiner === '.' || next?.joiner === '.' || !SYLLABLE.test(sign.reading)) return;
    const follows = hyphenated(capitals[at - 1], sign) && sign.reading !== 'MEŠ';
    const leads = hyphenated(sign, next) && next!.joiner === '-' && !SUMEROGRAMS.has(sign.reading);
    if (follows || leads) sign.role = 'akkadogram';
  });
}

/** `{d}-EN` and `aš-šur-{KI}` read as `{d}EN` and `aš-šur{ki}`. */
export function joinDeterminatives(signs: readonly Writable<Sign>[]): void {
  for (let at = 1; at < signs.length && signs[at - 1]!.role === 'determinative'; at++) {
    const sign = signs[at]!;
    if (sign.joiner === '-' && (sign.role !== 'determinative' || sign.firstInBraces)) sign.joiner = '';
  }
  for (let at = signs.length - 1; at > 0 && signs[at]!.role === 'determinative'; at--) {
    const sign = signs[at]!;
    if (sign.joiner === '-' && sign.firstInBraces) sign.joiner = '';
  }
}
