/** Cuts lines into what a model reads in one call: runs of words in one language. */
import { baseLanguage } from '../atf/languages';
import { type AtfText, Mark, type TextLine, type Word } from '../atf/tree';
import { standing } from '../lexicon/numerals/digits';
import { languageOf } from '../lexicon/profile';
import { signsRead } from '../lexicon/spelling-key';
import { isLost } from './damage';
import type { Stretch } from './formats/format';

/** The columns of a lexical list that are about a sign: its pronunciation, shape and name. */
const ABOUT_SIGNS = new Set(['pr', 'sg', 'sn', 'cs']);

/** Its other columns are each read alone. A commentary's fields run on. */
const COLUMNS = new Set(['sv', 'wp', 'eq']);

const isExpansion = (word: Word | undefined): boolean => Boolean((word?.signs[0]?.marks ?? 0) & Mark.Surrogate);

function wordsRead(line: TextLine): Word[] {
  const words = line.content.words.flatMap((word, at, all) => {
    // A ditto sign gives way to the expansion that follows it.
    if (!isExpansion(word) && isExpansion(all[at + 1])) return [];
    if (standing(word.signs).length === 0) return [];
    const signs = signsRead(word);
    return signs === word.signs ? word : { ...word, signs };
  });
  const running = words.filter(
    ({ field, signs }) => !ABOUT_SIGNS.has(field ?? '') && !signs.every((sign) => sign.marks & Mark.Gloss),
  );
  return running.length > 0 ? running : words;
}

/** Undefined for a break, which is in no language. An Akkadogram is read in the language around it. */
function languageOfWord(word: Word, text: AtfText): string | undefined {
  if (word.signs.every(isLost)) return undefined;
  const own = word.signs.some((sign) => sign.role === 'akkadogram') ? undefined : word.language;
  const language = own ?? languageOf(text).language;
  // A Sumerian list's equivalents are Akkadian, whether or not a shift says so.
  return word.field === 'eq' && baseLanguage(language) === 'sux' ? 'akk' : language;
}

/** Dialects of one language, such as Emesal and the main dialect, share a stretch. Lines with no words have none. */
export function stretchesOf(text: AtfText, lines: readonly TextLine[]): Stretch[] {
  const stretches: { language: string | undefined; lines: Word[][] }[] = [];
  for (const line of lines) {
    let run: Word[] | undefined;
    for (const word of wordsRead(line)) {
      const language = languageOfWord(word, text);
      let stretch = stretches.at(-1);
      const shifts = language && stretch?.language && baseLanguage(language) !== baseLanguage(stretch.language);
      const opensColumn = run && COLUMNS.has(word.field ?? '') && word.field !== run.at(-1)!.field;
      if (!stretch || shifts || opensColumn) {
        stretch = { language, lines: [] };
        stretches.push(stretch);
        run = undefined;
      }
      stretch.language ??= language;
      if (!run) {
        run = [];
        stretch.lines.push(run);
      }
      run.push(word);
    }
  }
  return stretches.map(({ language, lines }) => ({
    language: language ?? lines[0]![0]!.language ?? languageOf(text).language,
    lines,
  }));
}
