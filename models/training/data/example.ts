import { baseLanguage } from '../../../server/src/atf/languages';
import { type MarkedWord, type SourceWord, sourceWordsOf } from '../../../server/src/translation/formats/compact';
import { stretchesOf } from '../../../server/src/translation/stretches';
import type { Tablet } from '../corpus';
import { englishWordsOf } from './english';

/** A segment of an edition, with both sides spelt as the bundled model has them. */
export interface Example {
  readonly domain: string;
  readonly language: string;
  readonly lines: readonly (readonly SourceWord[])[];
  readonly english: readonly MarkedWord[];
  /** Counts up through a tablet, and skips between tablets. */
  readonly place: number;
}

const LANGUAGES = new Set(['akk', 'sux']);

/** A segment in two languages is left out, since a model call never holds two. */
export function examplesOf(tablets: Iterable<Tablet>): Example[] {
  const examples: Example[] = [];
  let place = 0;
  for (const { text, domain, segments } of tablets) {
    place++;
    for (const segment of segments) {
      place++;
      const stretches = stretchesOf(text, segment.lines);
      const language = baseLanguage(stretches[0]?.language ?? '');
      if (stretches.length !== 1 || !LANGUAGES.has(language)) continue;
      const lines = stretches[0]!.lines.map((words) => sourceWordsOf(words, stretches[0]!.language));
      examples.push({ domain, language, lines, english: englishWordsOf(segment.english, domain), place });
    }
  }
  return examples;
}
