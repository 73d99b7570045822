import type { Word } from '../../../server/src/atf/tree';
import type { Genre, Kind, Period } from '../../../server/src/lexicon/kinds';
import { CORPUS, rowsOf, type Split } from '../../training/corpus';
import { wordsOfLines } from './rows';
import { kindOfSource } from './sources';

/** A row of the parallel corpus. */
export interface Pair {
  readonly group: string;
  readonly collection: string;
  readonly lang: string;
  readonly period: string;
  readonly genre: string;
  readonly lines: readonly string[];
  readonly en: string;
}

export const readPairs = (split: Split): Pair[] => rowsOf<Pair>(split, CORPUS);

const PERIODS: Record<string, Period> = {
  'Early Dynastic': 'Early Dynastic',
  'Old Akkadian': 'Old Akkadian',
  'Lagaš II': 'Ur III',
  'Ur III': 'Ur III',
  'Old Babylonian': 'Old Babylonian',
};

const GENRES: Record<string, Genre> = {
  administrative: 'administrative',
  'debt note': 'legal',
  legal: 'legal',
  letter: 'letter',
  lexical: 'lexical',
  literary: 'literary',
  'royal/monumental': 'royal',
};

/** Undefined where the catalogue does not say. */
export function kindOfPair({ collection, period, genre, lang }: Pair): Kind | undefined {
  const stated = { period: PERIODS[period], genre: GENRES[genre.toLowerCase()] };
  const ofSource = kindOfSource(collection.replace('/', '-'), lang);
  if (collection.startsWith('oa_')) return stated.genre && { period: 'Old Assyrian', genre: stated.genre };
  if (ofSource && ofSource.period !== 'unknown') return ofSource;
  return stated.period && stated.genre && { period: stated.period, genre: stated.genre };
}

/** The treebank's Hittite as editions write it: `n=a-at URU-Ne-e-ša` is `na-at {URU}Ne-e-ša`. */
export function asEdited(line: string): string {
  return line
    .replace(/(?<=[^aeiuáéíúàèìù\p{Lu}\d\]])=(?=[aeiu])/gu, '')
    .replace(/(?<=-[aeiu])=(?=[^aeiu](?:[-= ]|$))/g, '')
    .replaceAll('=', '-')
    .replace(/(?<=^| )(URU|GIŠ|DUG|LÚ|LÚ\.MEŠ|MUNUS|NINDA|ÍD|ḪUR\.SAG|TÚG|UZU|NA4|d|m|f)-(?=\p{Lu})/gu, '{$1}');
}

/** Half of the Hittite texts are kept from the classifier, to measure it on. */
export function isSetAside({ lang, group }: Pair): boolean {
  return lang === 'hit' && [...group].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 2 === 1;
}

/** Each pair with its words. */
export function* withWords(pairs: readonly Pair[]): Iterable<[Pair, readonly Word[]]> {
  for (let start = 0; start < pairs.length; start += 2000) {
    const batch = pairs.slice(start, start + 2000);
    for (const language of new Set(batch.map(({ lang }) => lang))) {
      const own = batch.filter(({ lang }) => lang === language);
      const lines = own.flatMap(({ lines }) => (language === 'hit' ? lines.map(asEdited) : lines));
      const words = wordsOfLines(lines, language);
      let at = 0;
      for (const pair of own) {
        yield [pair, words.slice(at, at + pair.lines.length).flat()];
        at += pair.lines.length;
      }
    }
  }
}
