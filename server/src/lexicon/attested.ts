import { type Gloss, lemmaKey } from './gloss';
import { affinity, type Kind } from './kinds';
import { piecesOf, spellingKey } from './spelling-key';
import { type Count, type Spelling, type TableLanguage, type TableSense, wordTable } from './word-table';

/** Keeps a few words in a small collection from outweighing a large one. */
const LEAST_WORDS = 30_000;
/** What an entry in a word list is worth beside one attestation. */
const LISTED = 0.2;
/** What the same signs count for when they are read otherwise, as `BE` is beside `be`. */
const OTHER_READING = 0.02;
/** What an Old Assyrian lemma with no meaning counts for in other texts, and a word tagged only as part of a name. */
const NO_MEANING = 0.05;
/** With this many attestations of its own, a reading borrows no lemma from another. */
const WELL_ATTESTED = 5;

interface Tally {
  score: number;
  count: number;
  exact: boolean;
  readonly senses: Map<TableSense, number>;
}

function frequency({ count, group }: Count, kind: Kind): number {
  return ((count || LISTED) * affinity(kind, group)) / (group.words + LEAST_WORDS);
}

/** How likely a spelling is in a kind of text, on no fixed scale. */
export function likelihoodOf(spelling: Spelling, kind: Kind): number {
  return spelling
    .attestations()
    .flatMap(({ counts }) => counts)
    .reduce((sum, count) => sum + frequency(count, kind), 0);
}

/** Why the same signs, attested only under other readings, may be another Akkadian word. */
function doubtOf(pieces: readonly string[], spellings: readonly Spelling[]): string | undefined {
  const syllable = (piece: string): boolean => /^\p{Ll}/u.test(piece);
  // A lone syllable is more often a scrap of a word than a logogram typed in small letters.
  if (pieces.length === 1) return syllable(pieces[0]!) ? 'if it is a logogram' : undefined;
  // An editor who reads `aṭ-ṭar-da` means another verb than `at-tar-da`.
  const contradicts = ({ form }: Spelling): boolean =>
    piecesOf(form).some((other, at) => syllable(other) && syllable(pieces[at]!) && other !== pieces[at]);
  return spellings.length > 0 && spellings.every(contradicts) ? `if it is read ${spellings[0]!.form}` : undefined;
}

/** The lemmas of a spelling in a table, in order of likelihood for a kind of text, each in its likeliest sense. */
export function attestedGlosses(language: TableLanguage, pieces: readonly string[], kind: Kind): Gloss[] {
  const written = pieces.join('-');
  const tallies = new Map<string, Tally>();
  let exactCount = 0;
  const spellings = wordTable(language).spellingsOf(spellingKey(pieces));
  for (const spelling of spellings) {
    const exact = piecesOf(spelling.form).join('-') === written;
    if (exact) exactCount += spelling.count;
    for (const { sense, counts } of spelling.attestations()) {
      const key = lemmaKey(sense);
      const tally = tallies.get(key) ?? { score: 0, count: 0, exact, senses: new Map() };
      tallies.set(key, tally);
      tally.exact ||= exact;
      const foreign = !sense.guideWord && kind.period !== 'Old Assyrian';
      const unread = !sense.citation && sense.partOfSpeech !== 'PN';
      const weight = (exact ? 1 : OTHER_READING) * (foreign || unread ? NO_MEANING : 1);
      let score = 0;
      for (const each of counts) {
        score += weight * frequency(each, kind);
        tally.count += each.count;
      }
      tally.score += score;
      tally.senses.set(sense, (tally.senses.get(sense) ?? 0) + score);
    }
  }
  const kept = [...tallies.values()].filter(({ exact }) => exact || exactCount < WELL_ATTESTED);
  const all = kept.reduce((sum, { score }) => sum + score, 0);
  const basis = language === 'akk' && !kept.some(({ exact }) => exact) && doubtOf(pieces, spellings);
  const doubt = basis && { guess: true, basis };
  return kept
    .sort((a, b) => b.score - a.score)
    .map(({ score, count, senses }) => {
      const [{ citation, guideWord, sense, partOfSpeech, modelLabelled }] = [...senses].reduce((a, b) =>
        b[1] > a[1] ? b : a,
      );
      const origin = modelLabelled ? 'model-labelled' : 'table';
      return { citation, guideWord, sense, partOfSpeech, count, share: score / all, origin, guess: false, ...doubt };
    });
}
