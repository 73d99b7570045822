import { isBlank } from '../inline/blanks';
import { LIMITS } from '../limits';
import { memoised } from '../memo';
import type { Lemma, LemmaEntry } from '../tree';

const LEMMA =
  /(?:^|[|&])\s*(?:[-+]\.\s+)?[!+-]*(?:%[\w-]+:)?\+?([^[\]|&]*)\[([^\]]*)\]([A-Z]*(?:\/[it]\b)?)([^|&\s]*)/g;

const lemmasOf = memoised((entry): readonly Lemma[] => {
  if (entry.length > LIMITS.word) return [];
  return Array.from(entry.normalize('NFC').matchAll(LEMMA), ([, citation, meaning, partOfSpeech, rest]) => {
    const [guideWord, sense] = meaning!.replace(/^\+=/, '').split('//');
    const normalised = /\$([^/+*#]*)/.exec(rest!)?.[1];
    return {
      citation: citation!,
      guideWord: guideWord!,
      sense,
      partOfSpeech: partOfSpeech!,
      normalised: normalised === '' ? citation : normalised,
    };
  });
});

/** Splits a `#lem:` line at each `;` before a blank. An empty entry is kept, for the checker to report. */
export function lemmaEntries(source: string, from: number): LemmaEntry[] {
  const entries: LemmaEntry[] = [];
  if (source.length > LIMITS.line) return entries;
  const add = (start: number, stop: number): void => {
    const written = source.slice(start, stop);
    const text = written.trim();
    const at = text ? start + written.length - written.trimStart().length : stop;
    entries.push({ start: at, end: at + text.length, text, lemmas: lemmasOf(text) });
  };
  let start = from;
  for (let at = source.indexOf(';', from); at >= 0; at = source.indexOf(';', at + 1)) {
    if (at + 1 < source.length && !isBlank(source.charCodeAt(at + 1))) continue;
    if (source[at - 1] === '+' || source[at - 1] === '-') continue;
    add(start, at);
    start = at + 1;
  }
  if (source.slice(start).trim()) add(start, source.length);
  return entries;
}
