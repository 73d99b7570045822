/** Guesses at a spelling that no edition has, from one that differs from it only by known endings. */
import { attestedGlosses, likelihoodOf } from './attested';
import { type Gloss, isName, lemmaKey } from './gloss';
import type { Kind } from './kinds';
import { isDeterminative, isLogogram, piecesOf, spellingKey } from './spelling-key';
import { wordTable } from './word-table';

const withoutIndices = (pieces: readonly string[]): string => pieces.join('-').replace(/[₀-₉ₓ]/g, '');

const PRONOUNS =
  '(?:[aeiu][šs]-)?(?:[šs]u-nu|[šs]i-na)(?:-u|-a)?(?:-t[iue]|-ši|-šim)?|(?:[au]k-)?(?:ku-nu|ki-na)(?:-ti|-ši)?';
const SINGULARS = '(?:[aeiu][šs]-)?[šs](?:u|a|i|um|im)|(?:ak-)?k(?:a|i|u|um)|ia|i-a|a-a|(?:an-|in-)?ni';
/** A pronoun, then the Assyrian subordinative, then `-ma`. */
const SUFFIXES = new RegExp(`^(?:-(?:${PRONOUNS}|${SINGULARS}))?(?:(?:-u)?-ni)?(?:(?:-[aeiu]m?)?-ma)?$`);
/** A case or verbal ending, with the consonant that its sign carries. */
const VOWEL = /^-([^aeiu-]?)[aeiu](?:m|-[aeiu]m?)?$/;
const PLURAL = /^(MEŠ|ME|HI|A|HA₂|DIDLI|MIN|2)$/;
const MAX_ENDING_SIGNS = 5;
const MAX_RELATIVES = 6;

/** Signs that differ in a spelling key only by these letters may be one sign. */
const TWINS = ['bp', 'dtṭ', 'gkq', 'szṣ'];

interface Stem {
  readonly pieces: readonly string[];
  /** The stem's last consonant, where it is written in the ending's first sign. */
  readonly consonant: string;
}

/** Each way to cut endings off a syllabic word, the longest stem first. */
function stemsOf(pieces: readonly string[]): Stem[] {
  const stems: Stem[] = [];
  const ending = (from: number, to?: number): string =>
    from === (to ?? pieces.length) ? '' : `-${withoutIndices(pieces.slice(from, to))}`;
  for (let cut = pieces.length; cut >= Math.max(1, pieces.length - MAX_ENDING_SIGNS); cut--) {
    if (!SUFFIXES.test(ending(cut))) continue;
    stems.push({ pieces: pieces.slice(0, cut), consonant: '' });
    for (let start = cut - 1; start >= Math.max(1, cut - 2); start--) {
      const vowel = VOWEL.exec(ending(start, cut));
      if (vowel) stems.push({ pieces: pieces.slice(0, start), consonant: vowel[1]! });
    }
  }
  const letters = (stem: Stem): number =>
    withoutIndices(stem.pieces.filter((piece) => !isDeterminative(piece))).replaceAll('-', '').length +
    stem.consonant.length;
  return stems.filter((stem) => letters(stem) >= 4).sort((a, b) => letters(b) - letters(a));
}

/** A rare lemma of another spelling is no ground for a guess. */
const LEAST_SHARE = 0.05;

function from(form: string, glosses: readonly Gloss[]): Gloss[] {
  const basis = `from ${form}, which has another ending`;
  return glosses
    .filter(({ share }) => share >= LEAST_SHARE)
    .map((gloss) => ({ ...gloss, sense: '', guess: true, basis }));
}

const formOf = (pieces: readonly string[]): string => pieces.join('-').replace(/-(?=\{ki\})|(?<=\})-(?!$)/g, '');

function syllabic(pieces: readonly string[], kind: Kind): Gloss[] {
  const table = wordTable('akk');
  for (const stem of stemsOf(pieces)) {
    const key = spellingKey(stem.pieces);
    const initials = stem.consonant
      ? [...(TWINS.find((twins) => twins.includes(stem.consonant)) ?? stem.consonant)]
      : [''];
    const relatives = [
      ...(stem.consonant ? [] : table.spellingsOf(key)),
      ...initials.flatMap((initial) => [...table.spellingsFrom(`${key}-${initial}`)]),
    ].filter(({ form }) =>
      stemsOf(piecesOf(form)).some(
        (other) => other.consonant === stem.consonant && other.pieces.join('-') === stem.pieces.join('-'),
      ),
    );
    const found = new Map<string, Gloss>();
    const likeliest = relatives
      .map((relative) => ({ form: relative.form, likelihood: likelihoodOf(relative, kind) }))
      .sort((a, b) => b.likelihood - a.likelihood);
    for (const { form, likelihood } of likeliest.slice(0, MAX_RELATIVES))
      for (const gloss of from(form, attestedGlosses('akk', piecesOf(form), kind))) {
        if (isName(gloss.partOfSpeech) && !pieces.some(isDeterminative)) continue;
        const same = found.get(lemmaKey(gloss));
        found.set(lemmaKey(gloss), { ...(same ?? gloss), share: (same?.share ?? 0) + gloss.share * likelihood });
      }
    const all = [...found.values()].reduce((sum, { share }) => sum + share, 0);
    if (found.size > 0)
      return [...found.values()]
        .map((gloss) => ({ ...gloss, share: gloss.share / all }))
        .sort((a, b) => b.share - a.share);
  }
  return [];
}

const MAX_COMPLEMENT_SIGNS = 3;

const consonantsOf = (written: string): string[] =>
  [...written.toLowerCase().replace(/[^bdghklmnpqrsštzṣṭ]/g, '')].map(
    (letter) => TWINS.find((twins) => twins.includes(letter))?.[0] ?? letter,
  );

/** Whether syllables are suffixes, after a complement that has only the lemma's consonants and those of endings. */
function completes({ citation }: Gloss, syllables: readonly string[]): boolean {
  const allowed = consonantsOf(`${citation}tnm`);
  for (let cut = 0; cut <= Math.min(syllables.length, MAX_COMPLEMENT_SIGNS); cut++) {
    const suffixes = cut < syllables.length ? `-${withoutIndices(syllables.slice(cut))}` : '';
    const complement = consonantsOf(syllables.slice(0, cut).join(''));
    if (SUFFIXES.test(suffixes) && complement.every((letter) => allowed.includes(letter))) return true;
  }
  return false;
}

/** A logogram may have plural signs, a phonetic complement and suffixes after it. */
function logographic(pieces: readonly string[], kind: Kind): Gloss[] {
  const end = pieces.findLastIndex((piece) => isLogogram(piece) || isDeterminative(piece)) + 1;
  for (let cut = pieces.length - 1; cut > 0 && (cut >= end || PLURAL.test(pieces[cut]!)); cut--) {
    const stem = pieces.slice(0, cut);
    if (!stem.some(isLogogram)) break;
    const glosses = attestedGlosses('akk', stem, kind).filter((gloss) => completes(gloss, pieces.slice(end)));
    const guesses = from(formOf(stem), glosses);
    if (guesses.length > 0) return guesses;
  }
  return [];
}

export function guessAkkadian(pieces: readonly string[], kind: Kind): Gloss[] {
  // The end of a personal name is part of the name.
  if (pieces[0] === '{m}') return [];
  return pieces.some(isLogogram) ? logographic(pieces, kind) : syllabic(pieces, kind);
}

/** Cases, possessives, the plural, the copula and the endings of a verb. */
const SUMERIAN = new Set(
  'a e ra ar ir ur₂ še₃ eš eš₂ aš ta da de₃ dam gin₇ ke₄ ka kam am₃ am₆ me en ne ne₂ ni na bi be₂ ba zu za gu₁₀ mu ga₂ še am'.split(
    ' ',
  ),
);

export function guessSumerian(pieces: readonly string[], kind: Kind): Gloss[] {
  for (let cut = pieces.length - 1; cut >= Math.max(1, pieces.length - MAX_ENDING_SIGNS); cut--) {
    const piece = pieces[cut]!;
    // A vowel ending is often written with the stem's last consonant: `kur-re`, `kalam-ma`.
    const carried = /^([^aeiu])[ae][₀-₉]*$/.exec(piece)?.[1];
    if (!SUMERIAN.has(piece) && !carried) break;
    const stem = pieces.slice(0, cut);
    const glosses = attestedGlosses('sux', stem, kind).filter(
      ({ citation }) => SUMERIAN.has(piece) || citation.replace('ŋ', 'g').endsWith(carried!),
    );
    // A lone `mu`, `ba` or `in` before signs like these is more likely the prefix of a verb than a noun.
    if (cut === 1 && /^(mu|ba|in|im|i₃|bi₂|nu|na|he₂|ha|ga|u₃|an|al|ma|a|e|ib₂|ab)$/.test(stem[0]!)) break;
    if (glosses.length > 0) return from(formOf(stem), glosses);
    if (!SUMERIAN.has(piece)) break;
  }
  return [];
}
