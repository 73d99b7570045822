/** Takes a Sumerian word apart into its verbal chain, a base that the table knows, and its endings. */
import type { Sign } from '../../atf/tree';
import { isName, lemmaKey } from '../gloss';
import { piecesOfSigns, spellingKey } from '../spelling-key';
import type { Attestation, WordTable } from '../word-table';
import type { Candidate } from './analysis';
import { spoken } from './sounds';
import { type Morpheme, morphemesOf, NOMINAL_SUFFIXES, VERBAL_PREFIXES, VERBAL_SUFFIXES } from './sumerian-morphemes';

const MORPHEME_COST = 1.5;
/** For a sign that stands for a lemma of quite another sound, as in an abbreviation. */
const UNLIKE_COST = 2;

/** Prefixes are written with plain syllables and a few other signs: never, say, with e₂. */
const PREFIX_SIGN =
  /^(?:[^aeiu]?[aeiu][bmnlš]?|(?:he|bi|be|ib|eb|ri|gu|eš)₂|(?:i|u|am|de|di|še|ša|em)₃|(?:u|gi)₄|am₆)$/;

/** The script doubles consonants and vowels to no purpose, but for the mm of the ventive. */
function soundsOf(signs: readonly Sign[]): string {
  return spoken(signs.filter(({ role }) => role !== 'determinative').map(({ reading }) => reading.toLowerCase()))
    .normalize('NFD')
    .replace(/\u0304/g, '')
    .normalize()
    .replace(/([^m])\1/g, '$1');
}

function plain(citation: string): string {
  return citation.toLowerCase().replaceAll('ŋ', 'g').replace(/[-.ʾ]/g, '').replace(/(.)\1/g, '$1');
}

/** Whether signs write a lemma and nothing more, to judge by their sound. */
function isBare(signs: readonly Sign[], citation: string): boolean {
  const read = signs.filter(({ role }) => role !== 'determinative');
  return (
    read.length === 1 ||
    read.every(({ reading }) => reading === read[0]!.reading) ||
    plain(soundsOf(read)).length <= plain(citation).length
  );
}

function isAlike(sounds: string, citation: string): boolean {
  return citation.length <= sounds.length + 2 && (citation[0] === sounds[0] || citation.at(-1) === sounds.at(-1));
}

function suffixesOf(signs: readonly Sign[], base: string, citation: string, verb: boolean): Morpheme[] | undefined {
  const written = soundsOf(signs);
  const places = verb ? VERBAL_SUFFIXES : NOMINAL_SUFFIXES;
  // An ending that starts with a vowel is written with the base's last consonant: lugal-la, du₁₁-ga.
  const resumes =
    /^[^aeiu][aeiu]/.test(written) && (base.endsWith(written[0]!) || plain(citation).endsWith(written[0]!));
  const stem = resumes && !base.endsWith(written[0]!) ? base + written[0] : base;
  return (
    (resumes ? morphemesOf(stem + written.slice(1), stem.length, places) : undefined) ??
    morphemesOf(base + written, base.length, places)
  );
}

function weightOf({ counts }: Attestation): number {
  return Math.log(counts.reduce((sum, { count }) => sum + count, 1)) / 2;
}

function candidateOf(
  signs: readonly Sign[],
  from: number,
  to: number,
  prefixes: Morpheme[],
  attestation: Attestation,
): Candidate | undefined {
  const { sense } = attestation;
  const verb = sense.partOfSpeech.startsWith('V');
  const base = signs.slice(from, to);
  if (!sense.citation || (prefixes.length > 0 && !verb) || !isBare(base, sense.citation)) return undefined;
  const suffixes = suffixesOf(signs.slice(to), soundsOf(base), sense.citation, verb);
  if (!suffixes) return undefined;
  const doubled =
    base.length === 2 && base[0]!.reading === base[1]!.reading && plain(sense.citation).length < soundsOf(base).length;
  const meaning = isName(sense.partOfSpeech) ? 'name' : `“${sense.guideWord}”${doubled ? ', reduplicated' : ''}`;
  const parts = [...prefixes, { form: sense.citation, meaning }, ...suffixes];

  return {
    lemma: sense,
    normalised: parts.map(({ form }) => form).join('.'),
    parse: parts.map(({ form, meaning }) => `${form}: ${meaning}`).join('; '),
    cost:
      MORPHEME_COST * (prefixes.length / 2 + suffixes.length) -
      weightOf(attestation) +
      (isAlike(soundsOf(base), plain(sense.citation)) ? 0 : UNLIKE_COST),
  };
}

/** Each lemma's best analysis. A word that is most likely a bare base has none. */
export function sumerianCandidates(signs: readonly Sign[], table: WordTable): Candidate[] {
  const best = new Map<string, Candidate>();
  for (let from = 0; from < signs.length; from++) {
    if (from > 0 && !PREFIX_SIGN.test(signs[from - 1]!.reading)) break;
    const prefixes = morphemesOf(soundsOf(signs.slice(0, from)), 0, VERBAL_PREFIXES);
    if (!prefixes || (from > 0 && prefixes.length === 0)) continue;
    for (let to = from + 1; to <= signs.length; to++) {
      if (signs[to]?.role === 'determinative' && !signs[to]!.joiner) continue;
      for (const spelling of table.spellingsOf(spellingKey(piecesOfSigns(signs.slice(from, to)))))
        for (const attestation of spelling.attestations()) {
          const candidate = candidateOf(signs, from, to, prefixes, attestation);
          const key = lemmaKey(attestation.sense);
          if (candidate && candidate.cost < (best.get(key)?.cost ?? Number.POSITIVE_INFINITY)) best.set(key, candidate);
        }
    }
  }
  // A lemma that editors have given to the whole word is the likelier base.
  for (const spelling of table.spellingsOf(spellingKey(piecesOfSigns(signs))))
    for (const attestation of spelling.attestations()) {
      const candidate = best.get(lemmaKey(attestation.sense));
      if (candidate)
        best.set(lemmaKey(attestation.sense), { ...candidate, cost: candidate.cost - weightOf(attestation) });
    }
  const candidates = [...best.values()].sort((a, b) => a.cost - b.cost);
  const inflected = candidates.filter(({ normalised, lemma }) => normalised !== lemma.citation);
  return inflected[0] === candidates[0] ? inflected : [];
}
