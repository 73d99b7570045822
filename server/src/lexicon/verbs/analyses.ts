import { LRUCache } from 'lru-cache';
import { baseLanguage } from '../../atf/languages';
import { spell } from '../../atf/spelling';
import type { Sign, Word } from '../../atf/tree';
import type { Period } from '../kinds';
import type { Profile } from '../profile';
import { isLegible, signsRead } from '../spelling-key';
import { wordTable } from '../word-table';
import { AkkadianVerbs } from './akkadian';
import { type Analysis, type Candidate, ranked } from './analysis';
import { sumerianCandidates } from './sumerian';
import { bundledVerbs } from './usage';

/** No real word has more signs. */
const LONGEST = 14;

const known = new LRUCache<string, readonly Analysis[]>({ max: 5000 });
let akkadian: AkkadianVerbs | undefined;

function candidatesOf(
  signs: readonly Sign[],
  language: string,
  period: Period,
  citations?: readonly string[],
): Candidate[] {
  if (language === 'sux') return sumerianCandidates(signs, wordTable('sux'));
  if (
    language !== 'akk' ||
    !signs.every(({ kind, role }) => role === 'syllable' && (kind === 'value' || kind === 'letters'))
  )
    return [];
  // A lone syllable fits some weak verb, and is nearly always a scrap of another word.
  if (signs.length === 1 && signs[0]!.reading.length <= 3) return [];
  // No Akkadian word has these letters.
  if (signs.some(({ reading }) => /[cfovx]/.test(reading))) return [];
  akkadian ??= new AkkadianVerbs(bundledVerbs());
  return akkadian.candidates(
    signs.map(({ reading }) => reading),
    period,
    citations,
  );
}

/**
 * The ways to parse a word, best first: a syllabic Akkadian verb, or a Sumerian word with affixes.
 * Where an Akkadian word's lemma is known, `citations` keeps the search to those verbs, which is far quicker.
 */
export function analysesOf(
  word: Pick<Word, 'signs' | 'language'>,
  profile: Pick<Profile, 'language' | 'period'>,
  citations?: readonly string[],
): readonly Analysis[] {
  const signs = signsRead(word);
  if (!isLegible(signs) || signs.length > LONGEST) return [];
  const language = baseLanguage(word.language ?? profile.language);

  const key = `${language} ${profile.period} ${spell(signs)} ${citations?.join() ?? ''}`;
  if (!known.has(key)) known.set(key, ranked(candidatesOf(signs, language, profile.period, citations)));
  return known.get(key)!;
}
