import { baseLanguage } from '../atf/languages';
import { spell } from '../atf/spelling';
import { type AtfText, type Inline, Mark, type Word } from '../atf/tree';
import { isDitto } from '../translation/clay';
import { isLost, whyIllegible } from '../translation/damage';
import type { Unit } from '../translation/types';
import { labelOfUnit, sourceOfUnit } from '../translation/units';
import { isWorded, ownEnglishOf } from './own-english';
import type { Workspace, WorkspaceIndex } from './workspace';

/** A scholar's translation of some lines. */
export interface Remembered {
  readonly english: string;
  readonly source: string;
  /** `P334278 o 1`. */
  readonly citation: string;
  /** The words between blanks, alike in every spelling convention. */
  readonly words: string;
  /** With the language and what is restored, supplied or doubted, since the English shows those. */
  readonly key: string;
}

export type Recalled = Remembered & { readonly uri: string };

const MIN_LIKENESS = 0.6;
const MAX_PARALLELS = 3;
const SHOWN_IN_ENGLISH = Mark.Broken | Mark.Uncertain | Mark.Supplied | Mark.Removed | Mark.Erased;

const spellings = new WeakMap<Inline, { words: string; marks: string }>();

function spellingOf(content: Inline): { words: string; marks: string } {
  const spelt = (word: Word): string => (word.signs.every(isLost) ? '…' : spell(word.signs).replaceAll('ŋ', 'g'));
  const spelling = spellings.get(content) ?? {
    words: content.words.map(spelt).join(' '),
    marks: content.words.flatMap(({ signs }) => signs.map((sign) => sign.marks & SHOWN_IN_ENGLISH)).join(),
  };
  spellings.set(content, spelling);
  return spelling;
}

/** Scraps, and a ditto, mean something else in each place. */
function keysOf({ lines }: Unit): Pick<Remembered, 'words' | 'key'> | undefined {
  const all = lines.flatMap((line) => line.content.words);
  const language = baseLanguage(all[0]?.language ?? '');
  if (whyIllegible(all, language) || all.some(isDitto)) return undefined;
  const spelt = lines.map((line) => spellingOf(line.content));
  const words = ` ${spelt.map((each) => each.words).join(' ')} `;
  return { words, key: `${language}${words}${spelt.map((each) => each.marks).join()}` };
}

function digest(text: AtfText): Remembered[] {
  return ownEnglishOf(text).flatMap((own) => {
    const { lines, prose } = own;
    const unit = { text, lines };
    const keys = isWorded(own) && keysOf(unit);
    const citation = `${text.header.id ?? ''} ${labelOfUnit(unit)}`.trim();
    return keys ? { ...keys, english: prose, source: sourceOfUnit(unit), citation } : [];
  });
}

function countWords(words: string): number {
  let count = -1;
  for (let at = 0; at >= 0; at = words.indexOf(' ', at + 1)) count++;
  return count;
}

/** What the scholar has translated anywhere in the workspace. Accepted machine drafts are no part of it. */
export class TranslationMemory {
  private readonly index: WorkspaceIndex<Remembered[]>;
  private readonly byKey = new WeakMap<object, ReadonlyMap<string, Remembered>>();

  constructor(workspace: Workspace) {
    this.index = workspace.index(digest);
  }

  /** A translation of the very same words, in the same state. */
  exact(unit: Unit): Recalled | undefined {
    const key = keysOf(unit)?.key;
    if (!key) return undefined;
    for (const [uri, texts] of this.index.entries()) {
      const known =
        this.byKey.get(texts) ??
        new Map(
          texts
            .flat()
            .reverse()
            .map((each) => [each.key, each]),
        );
      this.byKey.set(texts, known);
      const found = known.get(key);
      if (found) return { ...found, uri };
    }
    return undefined;
  }

  /** Translations of lines that share most of their words with these, likest first and each English once. */
  parallels(unit: Unit, besides: readonly string[]): Recalled[] {
    const own = keysOf(unit)?.words;
    if (!own) return [];
    const size = countWords(own);
    const wanted = [...new Set(own.trim().split(' '))].filter((word) => word !== '…').map((word) => ` ${word} `);
    const found = new Map<string, [likeness: number, Recalled]>();
    for (const [uri, texts] of this.index.entries()) {
      for (const each of texts.flat()) {
        if (each.words.length > 3 * own.length || 3 * each.words.length < own.length) continue;
        const shared = wanted.reduce((count, word) => count + Number(each.words.includes(word)), 0);
        const likeness = each.words === own ? 1 : shared < 2 ? 0 : (2 * shared) / (size + countWords(each.words));
        if (likeness < MIN_LIKENESS || besides.includes(each.english)) continue;
        if (likeness > (found.get(each.english)?.[0] ?? 0)) found.set(each.english, [likeness, { ...each, uri }]);
      }
    }
    return [...found.values()]
      .sort((a, b) => b[0] - a[0])
      .slice(0, MAX_PARALLELS)
      .map(([, recalled]) => recalled);
  }
}
