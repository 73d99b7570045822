import { lemmaLineOf, takesLemmas, textLineAbove } from '../../atf/alignment';
import { lineAt, offsetOf, rangeOf, spanAt, textAt } from '../../atf/positions';
import type { AtfFile, AtfText, LemmaEntry, LemmaLine, Line, Position, Range, TextLine, Word } from '../../atf/tree';
import { isGuessed, lemmatisable, reusable, withoutHints } from './entries';

/** The line of transliteration that a `#lem:` line lemmatises. */
export function lineOfLemmas(text: AtfText, lemmas: Line): TextLine | undefined {
  let line = textLineAbove(text, lemmas);
  while (line && !takesLemmas(line)) line = textLineAbove(text, line);
  return line;
}

/** Counted from the left, as ORACC counts, so that it also shows where a line with too few entries goes wrong. */
export function wordOfEntryAt(
  text: AtfText,
  lemmas: LemmaLine,
  offset: number,
): { line: TextLine; word: Word; entry: LemmaEntry } | undefined {
  const line = lineOfLemmas(text, lemmas);
  const entry = spanAt(lemmas.entries, offset);
  const word = line && entry && lemmatisable(line)[lemmas.entries.indexOf(entry)];
  return word && { line, word, entry };
}

/** A word and its entry, from a position in either. */
export function wordAndEntry(file: AtfFile, position: Position): Range[] {
  const text = textAt(file, position.line);
  const here = lineAt(text, position.line);
  const offset = offsetOf(here, position);
  if (here.kind === 'lemmas') {
    const found = wordOfEntryAt(text, here, offset);
    return found ? [rangeOf(found.line, found.word), rangeOf(here, found.entry)] : [];
  }
  if (here.kind !== 'text') return [];
  const word = spanAt(here.content.words, offset);
  const lemmas = lemmaLineOf(text, here);
  const entry = word && lemmas?.entries[lemmatisable(here).indexOf(word)];
  return word && lemmas && entry ? [rangeOf(here, word), rangeOf(lemmas, entry)] : [];
}

/** The first `X` or guessed entry that starts at or after a position, or failing that the first in the file. */
export function nextUnknown(file: AtfFile, from: Position): Range | undefined {
  let first: Range | undefined;
  for (const text of file.texts)
    for (const line of text.lines) {
      if (line.kind !== 'lemmas') continue;
      for (const entry of line.entries) {
        if (!entry.text.includes('X') || (reusable(entry.text) !== 'X' && !isGuessed(entry.text))) continue;
        const range = rangeOf(line, withoutHints(entry));
        if ((range.start.line - from.line || range.start.character - from.character) >= 0) return range;
        first ??= range;
      }
    }
  return first;
}
