/** Weighs the guesses at a word that no edition attests against its parses. It costs a few ms a word. */
import type { Word } from '../atf/tree';
import type { Gloss } from './gloss';
import { isGlossable, languageOfWord, nameKindOf } from './glosses';
import { isNominal, nounsOf } from './nouns';
import type { Profile } from './profile';
import { piecesOfSigns, signsRead } from './spelling-key';
import { analysesOf } from './verbs/analyses';

type Weighed = Gloss & { readonly cost: number };

/** Projects give one verb different guide words, and it stands once. */
function parsedLemmas(word: Word, profile: Profile): Weighed[] {
  const lemmas = new Map<string, Weighed>();
  for (const { lemma, share, cost } of analysesOf(word, profile)) {
    const same = lemmas.get(lemma.citation) ?? { ...lemma, count: 0, share: 0, origin: 'analysis', guess: true, cost };
    lemmas.set(lemma.citation, { ...same, share: same.share + share });
  }
  return [...lemmas.values()].sort((a, b) => b.share - a.share);
}

/** What it says for a lemma that editors have given it to the same signs with another ending. */
const VOUCHED = 4;
/** The cost of such a noun or verb if the spelling fits none of its forms. */
const UNEXPLAINED = 4;

/** `guesses` are the tables' own, best first. */
export function weighedGuesses(word: Word, profile: Profile, guesses: readonly Gloss[]): readonly Gloss[] {
  if (!isGlossable(signsRead(word)) && word.signs[0]!.kind !== 'letters') return guesses;
  const marked = nameKindOf(piecesOfSigns(signsRead(word))) !== undefined;
  if (marked || guesses[0]?.origin === 'determinative') return guesses;
  const signs = signsRead(word).filter(({ role }) => role !== 'determinative');
  const syllabic = languageOfWord(word, profile) === 'akk' && signs.every(({ kind }) => kind === 'value');
  const parsed = parsedLemmas(word, profile);
  if (!syllabic || guesses[0]?.followers) return distinct([...guesses, ...parsed]);
  const fitting = [...parsed, ...nounsOf(signs.map(({ reading }) => reading))];
  const vouched = guesses.map((gloss) => {
    const fit = fitting.find((each) => isSame(each, gloss));
    const inflects = gloss.partOfSpeech === 'V' || isNominal(gloss);
    // What looks like an ending may be a radical: `it-tab-ka` is not from `it-tab-ši`.
    return { ...gloss, cost: (fit ? fit.cost - VOUCHED : inflects ? UNEXPLAINED : 0) - Math.log(gloss.share) / 2 };
  });
  return distinct([...vouched, ...fitting].sort((a, b) => a.cost - b.cost));
}

function isSame(a: Gloss, b: Gloss): boolean {
  return a.citation === b.citation && a.partOfSpeech === b.partOfSpeech;
}

function distinct(glosses: readonly Gloss[]): Gloss[] {
  return glosses.filter((gloss, at) => glosses.findIndex((each) => isSame(each, gloss)) === at);
}
