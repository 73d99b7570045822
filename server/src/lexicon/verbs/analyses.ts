import { LRUCache } from 'lru-cache';
import { baseLanguage } from '../../atf/languages';
import { spell } from '../../atf/spelling';
import type { Sign, Word } from '../../atf/tree';
import { lemmaKey } from '../gloss';
import type { Profile } from '../profile';
import { isLegible, signsRead } from '../spelling-key';
import { wordTable } from '../word-table';
import { AkkadianVerbs, type CountedVerb } from './akkadian';
import { type Analysis, type Candidate, ranked } from './analysis';
import { sumerianCandidates } from './sumerian';

/** No real word has more signs. */
const LONGEST = 14;

const known = new LRUCache<string, readonly Analysis[]>({ max: 5000 });
let akkadian: AkkadianVerbs | undefined;

function akkadianVerbs(): AkkadianVerbs {
  const verbs = new Map<string, CountedVerb>();
  for (const { citation, guideWord, partOfSpeech, count } of wordTable('akk').lemmas()) {
    if (partOfSpeech !== 'V') continue;
    const lemma = { citation, guideWord, sense: '', partOfSpeech };
    const key = lemmaKey(lemma);
    verbs.set(key, { lemma, count: count + (verbs.get(key)?.count ?? 0) });
  }
  return new AkkadianVerbs(verbs.values());
}

function candidatesOf(signs: readonly Sign[], language: string, assyrian: boolean): Candidate[] {
  if (language === 'sux') return sumerianCandidates(signs, wordTable('sux'));
  if (
    language !== 'akk' ||
    !signs.every(({ kind, role }) => role === 'syllable' && (kind === 'value' || kind === 'letters'))
  )
    return [];
  akkadian ??= akkadianVerbs();
  return akkadian.candidates(
    signs.map(({ reading }) => reading),
    assyrian,
  );
}

/** The ways to parse a word, best first: a syllabic Akkadian verb, or a Sumerian word with affixes. */
export function analysesOf(
  word: Pick<Word, 'signs' | 'language'>,
  profile: Pick<Profile, 'language' | 'period'>,
): readonly Analysis[] {
  const signs = signsRead(word);
  if (!isLegible(signs) || signs.length > LONGEST) return [];
  const language = baseLanguage(word.language ?? profile.language);
  const assyrian = profile.period.endsWith('Assyrian');
  const key = `${language} ${assyrian} ${spell(signs)}`;
  if (!known.has(key)) known.set(key, ranked(candidatesOf(signs, language, assyrian)));
  return known.get(key)!;
}
