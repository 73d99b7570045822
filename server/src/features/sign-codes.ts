import { Mark, type Sign } from '../atf/tree';
import { partsOf, signOf } from '../lexicon/signs';

/** An unreadable sign or a gap, which only a wildcard matches. */
export const LOST = 1;
/** No match crosses it. */
export const BARRIER = 2;

const FIRST_CHARACTER = 0x12000;
const FIRST_CODE = 16;
const FIRST_NAMED = 0x1000;
const LAST_CODE = 0xffff;

/**
 * A 16-bit code for each sign, whatever its reading. A compound of signs side by side has one for each, so that
 * `am₃` and `a-an` are the same run.
 */
export class SignCodes {
  private readonly named = new Map<string, number>();
  private readonly ofEntry = new WeakMap<object, readonly number[]>();

  of(sign: Sign): readonly number[] {
    // The expansion of a ditto is not on the tablet.
    if (sign.marks & Mark.Surrogate) return [];
    const entry = signOf(sign);
    if (!entry) {
      if (sign.kind === 'gap' || sign.kind === 'unreadable') return [LOST];
      return [this.codeOf(`${sign.reading}(${sign.qualifier ?? ''})`.toUpperCase())];
    }
    let codes = this.ofEntry.get(entry);
    if (!codes) {
      codes = entry.cuneiform
        ? codesOfCuneiform(entry.cuneiform)
        : partsOf(entry.name).flatMap((name) => this.ofName(name));
      this.ofEntry.set(entry, codes);
    }
    return codes;
  }

  private ofName(name: string): number[] {
    const cuneiform = signOf({ kind: 'name', reading: name, qualifier: undefined, modifiers: '' })?.cuneiform;
    return cuneiform ? codesOfCuneiform(cuneiform) : [this.codeOf(name)];
  }

  private codeOf(name: string): number {
    if (!this.named.has(name) && FIRST_NAMED + this.named.size <= LAST_CODE)
      this.named.set(name, FIRST_NAMED + this.named.size);
    return this.named.get(name) ?? LOST;
  }
}

export function codesOfCuneiform(cuneiform: string): number[] {
  return [...cuneiform].map((character) => character.codePointAt(0)! - FIRST_CHARACTER + FIRST_CODE);
}
