/** Reads a verb's root and class off its citation form. */
import type { Stem } from './paradigms';

export interface Root {
  /** `ʾ` is a weak first or second radical, and a weak last one is empty. */
  readonly radicals: readonly string[];
  /** The long vowel of a hollow root; `W` where the citation form does not show it. */
  readonly middle?: string;
  /** Whether a has become e, as in `epēšu`. */
  readonly coloured: boolean;
  /** The one family of stems that it occurs in, when it is cited in a derived stem. */
  readonly cited?: Stem;
}

const C = '([bdghklmnpqrsṣštṭwzʾ])';

type Reading = (radicals: string[]) => Omit<Root, 'coloured'>;

const PATTERNS = (
  [
    ['C[aē]?[ae]C[āē]Cu', (radicals) => ({ radicals })],
    ['[ae]C[āē]Cu', (radicals) => ({ radicals: ['ʾ', ...radicals] })],
    ['C[ae]Cû', (radicals) => ({ radicals: [...radicals, ''] })],
    ['[aei]Cû', (radicals) => ({ radicals: ['ʾ', ...radicals, ''] })],
    ['C(?:â|uā)Cu', ([first, last]) => ({ radicals: [first!, 'ʾ', last!], middle: 'W' })],
    ['CiāCu', ([first, last]) => ({ radicals: [first!, 'ʾ', last!], middle: 'ī' })],
    ['CêCu', ([first, last]) => ({ radicals: [first!, 'ʾ', last!], middle: 'ē' })],
    ['[âê]Cu', ([last]) => ({ radicals: ['ʾ', 'ʾ', last!], middle: 'W' })],
    ['CuC\\2uCu', (radicals) => ({ radicals, cited: 'D' })],
    ['CaC\\2uCu', (radicals) => ({ radicals, cited: 'D' })],
    ['CuC\\2û', (radicals) => ({ radicals: [...radicals, ''], cited: 'D' })],
    ['uC\\1uCu', (radicals) => ({ radicals: ['ʾ', ...radicals], cited: 'D' })],
    ['uC\\1û', (radicals) => ({ radicals: ['ʾ', ...radicals, ''], cited: 'D' })],
    ['CuC\\2u', ([first, last]) => ({ radicals: [first!, 'ʾ', last!], middle: 'W', cited: 'D' })],
    ['šuCCuCu', (radicals) => ({ radicals, cited: 'Š' })],
    ['šuCCû', (radicals) => ({ radicals: [...radicals, ''], cited: 'Š' })],
    ['n[ae]CCuCu', (radicals) => ({ radicals, cited: 'N' })],
    ['n[āē]CuCu', (radicals) => ({ radicals: ['ʾ', ...radicals], cited: 'N' })],
    ['(?:n[ae]|šu)C[ae]CCuCu', (radicals) => ({ radicals })],
    ['(?:n[ae]|šu)C[ae]CCû', (radicals) => ({ radicals: [...radicals, ''] })],
  ] satisfies [string, Reading][]
).map(([pattern, read]) => [new RegExp(`^${pattern.replaceAll('C', C)}m?$`), read as Reading] as const);

/** Undefined for what is no infinitive: some editions give an inflected form as the lemma. */
export function rootOf(citation: string): Root | undefined {
  for (const [pattern, read] of PATTERNS) {
    const match = pattern.exec(citation);
    if (match) return { ...read(match.slice(1)), coloured: /[eēê]/.test(citation) };
  }
  return undefined;
}
