import { distance } from 'fastest-levenshtein';

/** The known word that a slip of one or two keys would turn into the written one. */
export function nearest(written: string, known: Iterable<string>): string | undefined {
  if (written.length > 30) return undefined;
  const word = written.toLowerCase();
  const letters = (text: string): string => [...text].sort().join('');
  let best: string | undefined;
  let least = word.length > 5 ? 3 : word.length > 2 ? 2 : 1;
  for (const candidate of known) {
    // Two letters that changed places are one slip.
    const cost = distance(word, candidate) - (word !== candidate && letters(word) === letters(candidate) ? 1 : 0);
    if (cost < least) [best, least] = [candidate, cost];
  }
  return best;
}
