/** The bundled model's format: `akk: a-na LUGAL [ EN-ia] […]`. Changing it means training the model again. */
import { baseLanguage } from '../../atf/languages';
import type { Sign, Word } from '../../atf/tree';
import { figuresOf, quantitiesOf } from '../../lexicon/measures';
import { isRestored } from '../damage';
import { compactSpelling, GAP } from './compact-spelling';
import type { InputFormat } from './format';

/** A word of either side, and whether it stands in square brackets. */
export interface MarkedWord {
  readonly text: string;
  readonly restored: boolean;
}

export interface SourceWord extends MarkedWord {
  /** Whether it is a numeral, given as its value. */
  readonly numeral: boolean;
}

/** A line's words as the model reads them. */
export function sourceWordsOf(words: readonly Word[], language: string): SourceWord[] {
  const sumerian = baseLanguage(language) === 'sux';
  const terms = quantitiesOf(words, language).flatMap((quantity) => quantity.terms);
  const termAt = new Map(terms.map((term) => [term.first, term]));
  const spelt: SourceWord[] = [];
  for (let at = 0; at < words.length; at++) {
    const term = termAt.get(at);
    if (!term) {
      const { signs } = words[at]!;
      spelt.push({ text: compactSpelling(signs, sumerian), restored: isRestored(signs), numeral: false });
      continue;
    }
    const written = words.slice(at, term.last + 1).flatMap((word) => word.signs);
    const restored = isRestored(written);
    const value: Sign = { ...written[0]!, kind: 'number', reading: '#', qualifier: undefined, role: 'syllable' };
    const unit: Sign[] =
      term.unit && term.unitWord === undefined ? [{ ...value, kind: 'value', reading: term.unit }] : [];
    const parts =
      unit.length > 0
        ? [
            [...term.before, value],
            [...unit, ...term.after],
          ]
        : [[...term.before, value, ...term.after]];
    for (const [index, signs] of parts.entries())
      spelt.push({
        text: compactSpelling(signs, sumerian).replace('#', figuresOf(term)),
        restored,
        numeral: index === 0,
      });
    at = term.last;
  }
  return spelt;
}

/** Joins words, and gaps that touch. A blank follows `[`, so that the next word is cut into its usual pieces. */
export function withBrackets(words: readonly MarkedWord[]): string {
  const joined: MarkedWord[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    if (last?.text === GAP && word.text.startsWith(GAP) && !/[\p{L}\p{N}]/u.test(word.text))
      joined[joined.length - 1] = { text: word.text, restored: word.restored || last.restored };
    else if (word.text) joined.push(word);
  }
  return joined
    .map(({ text, restored }, at) => {
      if (!restored) return text;
      const opened = joined[at - 1]?.restored ? text : text.replace(/^"?/, '$&[ ');
      return joined[at + 1]?.restored ? opened : opened.replace(/[,;:.!?"]{0,3}$/, ']$&');
    })
    .join(' ')
    .replaceAll(`[ ${GAP}]`, `[${GAP}]`);
}

export function compactInput(words: readonly MarkedWord[], language: string): string {
  return `${baseLanguage(language)}: ${withBrackets(words)}`;
}

export const compactFormat: InputFormat = {
  input: ({ lines, language }) =>
    compactInput(
      lines.flatMap((words) => sourceWordsOf(words, language)),
      language,
    ),
  english: (output) =>
    output
      .replaceAll('[ ', '[')
      .replace(/ (?=[,;:])/g, '')
      .replaceAll(GAP, '...')
      .trim(),
  keepsBrackets: true,
};
