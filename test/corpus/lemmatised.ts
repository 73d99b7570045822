/** Compares glosses with an editor's `#lem:` lines, on a table built without that editor's volume. */
import { readFileSync } from 'node:fs';
import { buildWords } from '../../models/lexicon/words/build';
import { entriesOf } from '../../models/lexicon/words/entries';
import { entryOf, readLemmaRows } from '../../models/lexicon/words/rows';
import { parse } from '../../server/src/atf/parse';
import { aligned, glossOfEntry, lemmatisedIn, readingKey } from '../../server/src/features/lemmas/entries';
import { installed } from '../../server/src/folders';
import { scratchFolder } from '../cli/run';

/** Call it before any look-up. */
export function leaveOut(source: string) {
  const out = scratchFolder();
  buildWords({ without: [source], out });
  process.env.EMEBAL_LEXICON = out;
}

export function edition(name: string) {
  const source = readFileSync(installed('../shared/atf/oracc/pyoracc', name), 'utf8');
  const published = parse(source);
  const hidden = new Set(published.texts.flatMap(({ lines }) => lines.filter(({ kind }) => kind === 'lemmas')));
  const bare = parse(
    published.texts
      .flatMap(({ lines }) => lines.filter((line) => !hidden.has(line)).map((line) => line.source))
      .join('\n'),
  );
  const textLines = (text) => text.lines.filter(({ kind }) => kind === 'text');
  const words = published.texts.flatMap((text, textIndex) =>
    lemmatisedIn(text).flatMap((pair) =>
      aligned(pair).map(([word, entry]) => {
        const editors = glossOfEntry(entry.text, 'file');
        const lineIndex = textLines(text).indexOf(pair.line);
        return { editors, written: entry.text, textIndex, lineIndex, index: pair.line.content.words.indexOf(word) };
      }),
    ),
  );
  /** Each word to which the editor gives an entry, found again in another copy of the file. */
  const wordsIn = (file) =>
    words.map(({ textIndex, lineIndex, ...word }) => {
      const text = file.texts[textIndex];
      return { ...word, text, line: textLines(text)[lineIndex] };
    });
  return { bare, wordsIn };
}

/** The guide words that the volume's own glossary has for a spelling in a sense, which is all that a short entry gives. */
export function glossaryOf(source: string) {
  const rows = readLemmaRows().filter((row) => row.source === source);
  const guideWords = new Map<string, string[]>();
  for (const { exact, sense, guideWord } of entriesOf(rows, 'akk'))
    entryOf(guideWords, `${exact} ${sense}`, () => []).push(guideWord);
  return (word, { guideWord, sense }) => [
    guideWord,
    ...((!sense && guideWords.get(`${readingKey(word)} ${guideWord}`)) || []),
  ];
}

export const sameGuideWord = (ours, editors) => ours?.guideWord === editors.guideWord;

export function share(name: string, items, test) {
  const right = items.filter(test).length;
  console.log(`${name}: ${right} of ${items.length}, ${((100 * right) / items.length).toFixed(1)}%`);
  return right / items.length;
}
