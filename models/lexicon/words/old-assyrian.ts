/** The Old Assyrian lexicon has no meanings or parts of speech, and gives each lemma its spelling's whole count. */
import { isName } from '../../../server/src/lexicon/gloss';
import type { Entry } from './entries';
import { add, commonest, entryOf, readList } from './rows';

const SOURCE = 'oa_lexicon';

const asInOracc = (citation: string): string => citation.replaceAll('ḫ', 'h').replaceAll('Ḫ', 'H').replaceAll("'", 'ʾ');

/** The Babylonian citation form, by the rules that have no exception. */
const babylonian = (citation: string): string => citation.replace(/(?<=...u)m$/, '').replace(/āʾu$|iu$/, 'û');

function withMeanings(own: readonly Entry[], others: readonly Entry[]): Entry[] {
  const labelled = new Map(readList('old-assyrian.tsv').map(([lemma, ...rest]) => [asInOracc(lemma!), rest]));
  const known = new Map<string, Map<string, number>>();
  for (const { citation, partOfSpeech, guideWord, count } of others)
    if (guideWord && !isName(partOfSpeech))
      add(
        entryOf(known, citation, () => new Map()),
        `${partOfSpeech}\t${guideWord}`,
        count + 1,
      );
  /** A homonym that is at all common makes the join a guess, and then there is no meaning. */
  const joined = (citation: string): string[] | undefined => {
    const counts = known.get(citation) ?? known.get(babylonian(citation));
    if (!counts) return undefined;
    const best = commonest(counts)!;
    const all = [...counts.values()].reduce((sum, count) => sum + count);
    return counts.get(best)! >= 0.8 * all ? best.split('\t') : undefined;
  };
  return own.map((entry) => {
    const citation = asInOracc(entry.citation);
    // The guide word of a name is only its inflected form.
    if (isName(entry.partOfSpeech)) return { ...entry, citation, guideWord: '1' };
    const label = labelled.get(citation);
    if (!label && /^\p{Lu}/u.test(citation)) return { ...entry, citation, partOfSpeech: 'MN', guideWord: '1' };
    const [partOfSpeech = '', guideWord = ''] = label ?? joined(citation) ?? [];
    return { ...entry, citation, partOfSpeech, guideWord, modelLabelled: Boolean(label) };
  });
}

/** Shares a spelling's count among its lemmas, by how common each is where it is the only one, and in other sources. */
function withCounts(own: readonly Entry[], others: readonly Entry[]): Entry[] {
  const bySpelling = new Map<string, Map<string, Entry>>();
  for (const entry of own) entryOf(bySpelling, entry.exact, () => new Map()).set(entry.citation, entry);
  const alone = new Map<string, number>();
  for (const lemmas of bySpelling.values())
    for (const { citation, count } of lemmas.values()) add(alone, citation, lemmas.size === 1 ? count : 0);
  const elsewhere = new Map<string, number>();
  for (const { exact, citation, count } of others)
    if (bySpelling.has(exact)) add(elsewhere, `${exact} ${citation}`, count);
  return [...bySpelling.values()].flatMap((lemmas) => {
    const entries = [...lemmas.values()];
    const weights = entries.map(({ exact, citation, partOfSpeech, count }) => {
      // Nearly every common word is also listed as somebody's name.
      const prior = isName(partOfSpeech) ? 0.5 : 1 + count / 20;
      return prior + Math.min(alone.get(citation)!, count) + 5 * (elsewhere.get(`${exact} ${citation}`) ?? 0);
    });
    const all = weights.reduce((sum, weight) => sum + weight);
    return entries.map((entry, at) => ({ ...entry, count: Math.round((entry.count * weights[at]!) / all) }));
  });
}

export function joinOldAssyrian(entries: readonly Entry[]): Entry[] {
  const others = entries.filter(({ source }) => source !== SOURCE);
  const own = entries.filter(({ source }) => source === SOURCE);
  return others.concat(withCounts(withMeanings(own, others), others));
}
