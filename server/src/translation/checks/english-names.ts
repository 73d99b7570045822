/** Finds names in English, and tells when two spellings are one name. */
import { distance } from 'fastest-levenshtein';
import { memoised } from '../../atf/memo';
import type { Span } from '../../atf/tree';
import { rowsNamed } from '../../lexicon/sorted-rows';

export interface EnglishName extends Span {
  readonly written: string;
  readonly key: string;
  /** It opens a sentence, so its capital proves nothing. */
  readonly initial: boolean;
}

const ALIKE: Readonly<Record<string, string>> = {
  p: 'b',
  t: 'd',
  k: 'g',
  q: 'g',
  c: 'g',
  ŋ: 'g',
  z: 's',
  e: 'i',
  y: 'i',
  j: 'i',
  w: 'm',
  o: 'u',
};

function unaccented(text: string): string {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-zŋ]/g, '');
}

/** Letters without what editors differ on: diacritics, hyphens, doubling, voicing, e and i. */
export function folded(text: string): string {
  return unaccented(text)
    .replace(/(?<=s)[hz]|[ptkqcŋzeyjwo]/g, (letter, at: number, all: string) =>
      all[at - 1] === 's' && 'hz'.includes(letter) ? '' : ALIKE[letter]!,
    )
    .replace(/(.)\1+/g, '$1');
}

export const nameKey = memoised(folded);

const CAPITALISED =
  /(?:(?<![\p{L}\p{M}ʾʿ-])|(?<=\b[dmf]))[ʾʿ]?\p{Lu}[\p{L}\p{M}₀-₉ʾʿ]*(?:(?:[-'’]{1,2}(?!s\b))[\p{L}\p{M}₀-₉ʾʿ]+)*/gu;

export function namesInEnglish(text: string): EnglishName[] {
  return Array.from(text.matchAll(CAPITALISED), ({ 0: name, index }) => ({
    start: index,
    end: index + name.length,
    written: name,
    key: nameKey(name),
    initial: /(?:^|[.:;!?"“'‘—)])\s*$/.test(text.slice(Math.max(0, index - 3), index)),
  }));
}

/** The part of their letters in which two keys differ, from 0 to 1. */
export function unlikeness(a: string, b: string): number {
  return distance(a, b) / Math.max(a.length, b.length, 1);
}

let known: ReadonlySet<string> | undefined;

/** Whether editors have written this name. */
export function isKnownName(written: string): boolean {
  if (!known) {
    const keys = new Set<string>();
    for (const [, , ...renderings] of rowsNamed('names').startingWith(''))
      for (const each of renderings) keys.add(unaccented(each));
    known = keys;
  }
  return known.has(unaccented(written));
}
