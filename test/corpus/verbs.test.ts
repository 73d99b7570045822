import { expect, test } from 'vitest';
import { readLemmaRows, wordsOfLines } from '../../models/lexicon/words/rows';
import { kindOfSource } from '../../models/lexicon/words/sources';
import { piecesOfSigns, signsRead, spellingKey } from '../../server/src/lexicon/spelling-key';
import { analysesOf } from '../../server/src/lexicon/verbs/analyses';
import { wordTable } from '../../server/src/lexicon/word-table';
import { leaveOut, share } from './lemmatised';

/** The weights were tuned on saao-saa10, rinap-rinap4 and ccpo. */
const COLLECTION = process.env.COLLECTION ?? 'saao-saa18';

/** The editions give no parse, so a finite verb is one spelt in syllables that opens with a personal prefix. */
function looksFinite(form: string, citation: string): boolean {
  const letters = (text: string) =>
    text
      .normalize('NFD')
      .replace(/[^a-z]/g, '')
      .replace(/(.)\1/g, '$1');
  const [spelt, cited] = [letters(form), letters(citation)];
  const nominal =
    spelt.startsWith(cited.slice(0, -1)) || (/^[tnl]/.test(cited) && spelt[0] === cited[0] && spelt[2] === cited[2]);
  return /^(?:[aeiu]|t[aeiu]|n[eiu]|l[aeiu])/.test(spelt) && !nominal;
}

/** Each distinct spelling and lemma counts once. `rank` is the place of the editor's citation form, from 0, or -1. */
function unattestedVerbs(collection: string) {
  const rows = readLemmaRows().filter(
    ({ source, tag, partOfSpeech }) => source.startsWith(collection) && tag.startsWith('akk') && partOfSpeech === 'V',
  );
  const distinct = [...new Map(rows.map((row) => [`${row.form} ${row.citation}`, row])).values()];
  const lines = wordsOfLines(
    distinct.map(({ form }) => form),
    'akk',
  );
  return distinct.flatMap((row, at) => {
    const [word] = lines[at];
    const signs = word ? signsRead(word) : [];
    const syllabic = signs.length > 0 && signs.every(({ kind, role }) => kind === 'value' && role === 'syllable');
    if (!syllabic || !looksFinite(row.form, row.citation)) return [];
    if (wordTable('akk').spellingsOf(spellingKey(piecesOfSigns(signs))).length > 0) return [];
    const analyses = analysesOf(word, {
      language: 'akk',
      period: kindOfSource(row.source, row.tag)?.period ?? 'unknown',
    });
    return { ...row, analyses, rank: analyses.findIndex(({ lemma }) => lemma.citation === row.citation) };
  });
}

test(`unattested finite verbs of ${COLLECTION} get the editor’s lemma`, () => {
  leaveOut(COLLECTION);
  const verbs = unattestedVerbs(COLLECTION);
  expect(verbs.length).toBeGreaterThan(200);
  share(
    'first, with the same guide word too',
    verbs,
    ({ rank, analyses, guideWord }) => rank === 0 && analyses[0].lemma.guideWord === guideWord,
  );
  expect(share('first', verbs, ({ rank }) => rank === 0)).toBeGreaterThan(0.7);
  expect(share('among the first three', verbs, ({ rank }) => rank >= 0 && rank < 3)).toBeGreaterThan(0.85);
});
