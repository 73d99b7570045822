import type { IToken } from 'chevrotain';
import { memoised } from '../memo';
import { canonical, isListNumber } from '../spelling';
import { Mark, type SignKind } from '../tree';
import * as T from './tokens';

/** What a sign's own letters say of it, wherever it stands. */
export interface SignForm {
  readonly kind: SignKind;
  /** As a syllable or determinative. */
  readonly lower: string;
  /** As a logogram. */
  readonly upper: string;
  /** In alphabetic text. */
  readonly letters: string;
  /** Written after the index, as in `lu₂v`. */
  readonly variant: string;
}

const NOT_LETTERS = /^[$~]|[^\p{L}\p{M}\p{N}'’‘,₊^_]|[˹˺]/gu;

function fixed(kind: SignKind, reading: string, letters = reading): SignForm {
  return { kind, lower: reading, upper: reading, letters, variant: '' };
}

const GAP = fixed('gap', '...');

const graphemeForm = memoised((written): SignForm => {
  const letters = written.replace(NOT_LETTERS, '').normalize('NFC');
  if (letters === 'x' || letters === 'X') return fixed('unreadable', letters);
  if (letters === 'n' || letters === 'N') return fixed('number', 'n', letters);
  if (isListNumber(letters)) return fixed('listNumber', letters);
  if (letters.length > 3 && /[āēīūâêîûḥʿ]/i.test(letters)) return fixed('letters', letters);
  const variant = /(?<=[\d₀-₉])vy?$/.exec(letters)?.[0] ?? '';
  const reading = canonical(variant ? letters.slice(0, -variant.length) : letters);
  const lower = reading.toLowerCase();
  const upper = reading.toUpperCase();
  return { kind: reading === upper && reading !== lower ? 'name' : 'value', lower, upper, letters, variant };
});

export function formOf({ tokenType, image }: IToken): SignForm {
  if (tokenType === T.Grapheme) return graphemeForm(image);
  if (tokenType === T.Gap) return GAP;
  if (tokenType === T.Raised) return graphemeForm(image === 'ᴵ' ? 'm' : image.normalize('NFKC'));
  if (tokenType === T.Numeral) {
    const count = image.normalize('NFKC').replace('⁄', '/');
    return fixed('number', count.replace(/[^\d./]/g, ''));
  }
  return fixed('compound', `|${canonical(image.replace(/^[$~]|[|#?!*]/g, ''))}|`);
}

/** The inside of a qualifier's parentheses. A number's unit is in lower case, as in `2(BÁN)` → `ban₂`. */
export function qualifierOf(written: string, ofNumber: boolean): string {
  const name = canonical(written.slice(1, -1).replace(/[#?*]|!(?!\()/g, ''));
  if (name.includes('|')) return name;
  if (/[×&%]/.test(name)) return `|${name}|`;
  return ofNumber && !/^[A-Z]+\d/.test(name) ? name.toLowerCase() : name;
}

export function marksOf(flags: string): number {
  return (
    (flags.includes('#') ? Mark.Damaged : 0) |
    (flags.includes('?') ? Mark.Uncertain : 0) |
    (flags.includes('!') ? Mark.Corrected : 0) |
    (flags.includes('*') ? Mark.Collated : 0)
  );
}
