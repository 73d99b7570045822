import { canonical, toAccents, toAscii } from './spelling';
import type { Header } from './tree';

export const CONVENTIONS = ['unicode', 'ascii', 'accents'] as const;
export type Convention = (typeof CONVENTIONS)[number];

/** Whether the text, once in ASCII, is CDLI's, which has no `j` for `ŋ`. */
const isCdlis = ({ id, project }: Header): boolean => (project ?? 'cdli') === 'cdli' && id?.[0] === 'P';

const withG = (reading: string): string => reading.replaceAll('ŋ', 'g').replaceAll('Ŋ', 'G');

/** Spells a reading in a convention. */
export function spelt(reading: string, convention: Convention, header: Header): string {
  if (convention === 'unicode') return reading;
  if (convention === 'accents') return toAccents(reading);
  return toAscii(isCdlis(header) ? withG(reading).replaceAll('ₓ', 'x') : reading);
}

const BRACKET = /[[\]⸢⸣⸤⸥⌈⌉˹˺<>]/;
const LETTER = /sz|S[zZ]|[sthSTH],|[sS]'|\P{M}\p{M}*/gu;
const INDEX = /[\d₀-₉]/;

/** Puts the brackets of `š[á]` back after the same letters. An index stays with the letter before it. */
function rebracketed(written: string, respelt: string): string | undefined {
  const letters = respelt.match(LETTER) ?? [];
  const old = written.match(LETTER) ?? [];
  let result = '';
  let next = 0;
  for (const [at, letter] of old.entries()) {
    if (BRACKET.test(letter)) result += letter;
    else if (INDEX.test(letter) && !INDEX.test(letters[next] ?? '')) {
      // The index has become an accent, which cannot show that it alone is restored.
      if (BRACKET.test(old[at - 1] ?? '')) return undefined;
    } else {
      result += letters[next++] ?? '';
      const following = old.slice(at + 1).find((other) => !BRACKET.test(other)) ?? '';
      if (INDEX.test(letters[next] ?? '') && !INDEX.test(following)) result += letters[next++];
    }
  }
  return next === letters.length ? result : undefined;
}

/** One sign as written, with its qualifier, modifiers and inner brackets, in another convention. */
export function respelt(written: string, convention: Convention, header: Header): string {
  const reading = canonical(written);
  const plain = spelt(reading, convention, header);
  if (plain === written) return written;
  // A spelling that would be read as another sign, as `|KAxx|` for `|KA×x|`, is no conversion.
  if (withG(canonical(plain)) !== withG(reading)) return written;
  if (!BRACKET.test(written)) return plain;
  return rebracketed(written, plain) ?? rebracketed(written, reading) ?? written;
}
