import { type Gloss, isName, lemmaKey } from './gloss';
import { type TableSense, wordTable } from './word-table';

const LEAST_NAME_COUNT = 50;

let byCitation: Map<string, Map<string, TableSense>> | undefined;

const plain = (word: string): string => word.toLowerCase().replaceAll('ḫ', 'h');

function lemmasCited(citation: string): TableSense[] {
  if (!byCitation) {
    byCitation = new Map();
    for (const lemma of wordTable('akk').lemmas()) {
      // Almost any word is also somebody's name.
      if (!lemma.guideWord || (isName(lemma.partOfSpeech) && lemma.count < LEAST_NAME_COUNT)) continue;
      const lemmas = byCitation.get(plain(lemma.citation)) ?? new Map<string, TableSense>();
      const count = lemma.count + (lemmas.get(lemmaKey(lemma))?.count ?? 0);
      byCitation.set(plain(lemma.citation), lemmas.set(lemmaKey(lemma), { ...lemma, sense: '', count }));
    }
  }
  return [...(byCitation.get(citation)?.values() ?? [])];
}

const ENDINGS = /(?:[uiaeūīē]m?|ān[iu])?(?:ya|k[ai]|š[ua]|ni|kunu|šunu|šina)?(?:-?ma)?$/u;

/** A normalised Akkadian word, as in a `=.` line: a lemma's citation form, or that with another case or a suffix. */
export function guessNormalised(word: string): Gloss[] {
  const written = plain(word);
  const citations = new Set([written, `${written.replace(ENDINGS, '')}u`]);
  const lemmas = [...citations].flatMap(lemmasCited).sort((a, b) => b.count - a.count);
  const all = lemmas.reduce((sum, { count }) => sum + count + 1, 0);
  return lemmas.map(({ modelLabelled, ...lemma }) => ({
    ...lemma,
    share: (lemma.count + 1) / all,
    origin: modelLabelled ? 'model-labelled' : 'table',
    guess: plain(lemma.citation) !== written,
    basis: 'from its normalised form',
  }));
}
