import { DocumentHighlightKind } from 'vscode-languageserver/node';
import { baseLanguage } from '../atf/languages';
import { parse } from '../atf/parse';
import { rowsOf, textAt } from '../atf/positions';
import type { AtfFile } from '../atf/tree';
import type { Document } from '../features/document';
import { completeEntry } from '../features/lemmas/completion';
import { LemmaHints } from '../features/lemmas/hints';
import { describeLemmatisation, lemmatise } from '../features/lemmas/lemmatise';
import { nextUnknown, wordAndEntry } from '../features/lemmas/navigation';
import { completeWord } from '../features/word-completion';
import type { WordGlosses } from '../features/word-glosses';
import { wordHover } from '../features/word-hover';
import { languageOf } from '../lexicon/profile';
import type { CommandOutcome, Part, Session } from './session';

/** By then the first problems and the first English are on the screen. */
const WARM_UP_AFTER_MS = 2000;

/** The hover on a word, completion of words and entries, and lemmatising. */
export function glossing(session: Session, glosses: WordGlosses): Part {
  const hints = new Map<string, LemmaHints>();
  let warmed = false;

  /** A hover on a sample word loads the tables, but for the verbs', which would hold up a keystroke. */
  function warmUp(file: AtfFile): void {
    const sumerian = baseLanguage(languageOf(file.texts.at(-1)!).language) === 'sux';
    const sample = parse(sumerian ? '#atf: lang sux\n1. udu' : '#atf: lang akk\n1. a-na');
    wordHover(sample, { line: 1, character: 4 }, glosses);
  }

  async function lemmatiseRows({ file }: Document, rows: [number, number]): Promise<CommandOutcome> {
    // The scholar's own lemmas come first, so all of them must have been read.
    await session.workspace.ready();
    const result = lemmatise(file, glosses, rows);
    const plain = result.words > 0 && result.unknown + result.guessed === 0 && !result.refused;
    return { edits: result.edits, message: plain ? undefined : describeLemmatisation(result) };
  }

  return {
    hover: ({ file }, position) => wordHover(file, position, glosses),
    complete: ({ file }, position) => [
      ...completeEntry(file, position, glosses),
      ...completeWord(file, position, glosses),
    ],
    highlights: ({ file }, position) =>
      wordAndEntry(file, position).map((range) => ({ range, kind: DocumentHighlightKind.Text })),
    problems: ({ uri }) =>
      (hints.get(uri)?.problems() ?? []).filter(({ code }) => !session.settings().check.disabled.includes(code)),
    changed({ uri, file }) {
      if (hints.has(uri)) hints.get(uri)!.changed(file);
      else hints.set(uri, new LemmaHints(file, glosses));
      if (!warmed) setTimeout(warmUp, WARM_UP_AFTER_MS, file).unref();
      warmed = true;
    },
    closed: (uri) => void hints.delete(uri),
    commands: {
      'emebal.lemmatise': (document, { range }) => lemmatiseRows(document, rowsOf(range)),
      'emebal.lemmatiseText': (document, { range }) => {
        const [first, last] = rowsOf(range);
        return lemmatiseRows(document, [textAt(document.file, first).firstRow, textAt(document.file, last).lastRow]);
      },
      'emebal.nextUnlemmatised': ({ file }, { range }) => {
        const select = nextUnknown(file, range.end);
        return select ? { select } : { message: 'No #lem: line of this file has an X.' };
      },
    },
  };
}
