import { baseLanguage } from '../atf/languages';
import { spell } from '../atf/spelling';
import type { Sign, Word } from '../atf/tree';
import { attestedGlosses } from './attested';
import { determinativeOf } from './determinatives';
import { guessAkkadian, guessSumerian } from './endings';
import { type Gloss, isName, lemmaKey } from './gloss';
import { hittiteGlosses } from './hittite/words';
import { byKind, type Kind } from './kinds';
import { guessNormalised } from './normalised';
import type { Profile } from './profile';
import { isDeterminative, isLegible, isLogogram, isNumeral, piecesOf, signsRead } from './spelling-key';
import { hasTable, type TableLanguage } from './word-table';

/** Far beyond the longest name or verb. A longer run of signs is no word. */
const MAX_SIGNS = 40;

/** Editions list each word of a writing such as `GAL--ki-ṣir` under the whole of it. This puts them in order. */
function joinParts(glosses: Gloss[], form: string, kind: Kind): Gloss[] {
  const [a, b] = glosses;
  if (!a || !b || b.share < 0.45 * a.share || isName(a.partOfSpeech) || isName(b.partOfSpeech)) return glosses;
  const spoken = (part: string): string[] => piecesOf(part).filter((piece) => !isDeterminative(piece));
  const writes = (part: readonly string[], gloss: Gloss): number =>
    Number(attestedGlosses('akk', part, kind).some((each) => lemmaKey(each) === lemmaKey(gloss)));
  const pieces = spoken(form);
  const divided = form.includes('--');
  const cuts = divided ? [spoken(form.split('--')[0]!).length] : [...pieces.keys()].slice(1);
  for (const cut of cuts) {
    const [left, right] = [pieces.slice(0, cut), pieces.slice(cut)];
    const [forward, backward] = [writes(left, a) + writes(right, b), writes(left, b) + writes(right, a)];
    // Where the editor has not divided the word, both parts must be known.
    if (forward === backward || Math.max(forward, backward) < (divided ? 1 : 2)) continue;
    const [first, second] = forward > backward ? [a, b] : [b, a];
    return [{ ...first, share: a.share + b.share, followers: [second] }, ...glosses.slice(2)];
  }
  return glosses;
}

/** The kind of name that a word's determinatives make it. */
export function nameKindOf(pieces: readonly string[]): string | undefined {
  const ofPiece = (piece: string): string | undefined =>
    isDeterminative(piece) ? determinativeOf(piece.slice(1, -1))?.name : undefined;
  if (pieces[0] === '{m}') return 'PN';
  if (pieces[0] === '{f}' && pieces.length > 2) return 'PN';
  const gentilic = /-a-a(-\{ki\})?(-MEŠ)?$/.test(pieces.join('-'));
  if (gentilic && /^\{(lu₂|kur|uru)\}$/.test(pieces[0]!)) return 'EN';
  return pieces.includes('{ki}') ? 'GN' : ofPiece(pieces[0] ?? '');
}

/** A determinative is not spoken, so a word is the same without it, and a place the same with another. */
function otherDeterminative(language: TableLanguage, pieces: readonly string[], kind: Kind): Gloss[] {
  const name = nameKindOf(pieces);
  const bare = pieces.filter((piece, at) => !isDeterminative(piece) || (piece === '{d}' && (at > 0 || name === 'DN')));
  const places = [
    ['{uru}', ...bare],
    ['{kur}', ...bare],
    [...bare, '{ki}'],
    ['{lu₂}', ...bare],
  ];
  const others = name === 'GN' || name === 'EN' ? places : bare.length < pieces.length ? [bare] : [];
  for (const other of others) {
    const glosses = attestedGlosses(language, other, kind).filter(
      ({ partOfSpeech }) => pieces[0] === '{f}' || isName(partOfSpeech) === (name !== undefined),
    );
    if (glosses.length > 0)
      return glosses.map((gloss) => ({ ...gloss, guess: true, basis: 'attested with another determinative or none' }));
  }
  return [];
}

/** Words that the editor has joined, each looked up alone. */
function byParts(forms: readonly string[], kind: Kind): Gloss[] {
  const parts = forms.map((part) => lookUp('akk', part, kind)[0]);
  if (!parts.every((part) => part !== undefined) || parts.some(({ partOfSpeech }) => isName(partOfSpeech))) return [];
  const [first, ...followers] = parts;
  return [{ ...first!, followers, count: 0, share: 1, guess: true, basis: 'from its parts' }];
}

/** Logograms that editors join to the genitive after them, as in `E₂-be-li₂-ia₂`. */
const CONSTRUCT = /^((?:\{lu₂\})?(?:E₂|EN|GAL|DUMU)(?:[-.]MEŠ)?)-(?!-)((?:\{[^}]*\})?[^-]+-.+|\p{Lu}.*)$/u;

/** A letter's sender has `-ma` after the name. */
function nameWithEnclitic(pieces: readonly string[], kind: Kind): Gloss[] {
  const stem = pieces.slice(0, -1);
  if (pieces.at(-1) !== 'ma' || stem.length < 3) return [];
  const glosses = attestedGlosses('akk', stem, kind);
  return glosses[0] && isName(glosses[0].partOfSpeech)
    ? [{ ...glosses[0], guess: true, basis: 'a name with -ma' }]
    : [];
}

/** A day or a year is the same word whatever its number: `MU.14.KAM`. */
function dated(language: TableLanguage, pieces: readonly string[], kind: Kind): Gloss[] {
  const [, word] = /^(UD|U₄|MU|ITI|ITU)-\d+-KAM[₂ₓ]?$/.exec(pieces.join('-')) ?? [];
  const [gloss] = word ? attestedGlosses(language, [word, '1', 'KAM'], kind) : [];
  return gloss ? [{ ...gloss, count: 0, guess: true, basis: 'attested with another number' }] : [];
}

function guesses(language: 'akk' | 'sux', form: string, pieces: readonly string[], kind: Kind): Gloss[] {
  const name = nameKindOf(pieces);
  const ways = [
    () => (language === 'akk' && !name && form.includes('--') ? byParts(form.split('--'), kind) : []),
    () => (language === 'akk' ? nameWithEnclitic(pieces, kind) : []),
    () => dated(language, pieces, kind),
    () => otherDeterminative(language, pieces, kind),
    () =>
      (language === 'akk' ? guessAkkadian : guessSumerian)(pieces, kind).filter(
        ({ partOfSpeech }) => !name || pieces[0] === '{f}' || isName(partOfSpeech),
      ),
    () => {
      const genitive = language === 'akk' && !name && CONSTRUCT.exec(form);
      return genitive ? byParts(genitive.slice(1), kind) : [];
    },
    () =>
      language === 'akk' && !name && pieces.every((piece) => isLogogram(piece) || isDeterminative(piece))
        ? attestedGlosses('sux', pieces, kind)
            .slice(0, 2)
            .map((gloss) => ({ ...gloss, guess: true, basis: 'the Sumerian word', foreign: true }))
        : [],
  ];
  for (const way of ways) {
    const glosses = way();
    if (glosses.length > 0) return glosses;
  }
  return [];
}

/** What is named after a god and is no person. */
const OF_A_GOD = /^(e₂|bad₃|uru|iri|ka₂|kar|id₂|i₇|a|gan₂|ma₂|ezem|iti|sanga|lukur|nin|en|gudu₄)$/i;

function isGod(pieces: readonly string[], kind: Kind): boolean {
  return (['akk', 'sux'] as const).some((language) => {
    const [god] = attestedGlosses(language, pieces, kind);
    return god?.partOfSpeech === 'DN' && (god.count > 20 || god.origin === 'model-labelled');
  });
}

/** In everyday texts, a word that holds a god's name and more is a person's: `{d}suen-ma-gir`, `ib-ni-{d}marduk`. */
function isTheophoric(language: 'akk' | 'sux', pieces: readonly string[], kind: Kind): boolean {
  const at = pieces.indexOf('{d}');
  if (language === 'sux' && at > 0) return at === 1 && /^(ur|lu₂|geme₂|puzur₄|šu|arad₂?)$/i.test(pieces[0]!);
  if (at < 0 || !/^(letter|legal|administrative|unknown)$/.test(kind.genre)) return false;
  if (at > 0) return !isDeterminative(pieces[0]!) && !(at === 1 && OF_A_GOD.test(pieces[0]!));
  for (let cut = pieces.length - 2; cut > 1; cut--)
    if (pieces[1] !== 'nin' && isGod(pieces.slice(0, cut), kind)) return true;
  return false;
}

/** An unattested name, of which only the kind is known. */
function unread(partOfSpeech: string, basis: string): Gloss[] {
  return [
    {
      citation: '',
      guideWord: '1',
      sense: '',
      partOfSpeech,
      count: 0,
      share: 1,
      origin: 'determinative',
      guess: true,
      basis,
    },
  ];
}

function lookUp(language: TableLanguage, form: string, kind: Kind): Gloss[] {
  const pieces = piecesOf(form);
  if (pieces.every(isDeterminative)) return [];
  let glosses = language === 'hit' ? hittiteGlosses(pieces) : attestedGlosses(language, pieces, kind);
  if (language === 'akk') glosses = joinParts(glosses, form, kind);
  if (glosses.length === 0 && language !== 'hit') glosses = guesses(language, form, pieces, kind);
  if (glosses.length > 0) return glosses;
  if (language !== 'hit' && isTheophoric(language, pieces, kind)) return unread('PN', 'from the god’s name in it');
  const name = nameKindOf(pieces);
  return name ? unread(name, 'from its determinative') : [];
}

/** The base language that a word is in. */
export function languageOfWord(word: Word, profile: Pick<Profile, 'language'>): string {
  const language = baseLanguage(word.language ?? profile.language);
  return language === 'qpn' ? baseLanguage(profile.language) : language;
}

/** Whether signs can be looked up as a word. */
export function isGlossable(signs: readonly Sign[]): boolean {
  return isLegible(signs) && signs.length <= MAX_SIGNS && signs[0]!.kind !== 'letters';
}

const remembered = byKind(lookUp);

/** The lemmas that the bundled tables give a word, best first. A numeral, or a word with a lost sign, has none. */
export function glossesOf(word: Word, profile: Profile): readonly Gloss[] {
  const language = languageOfWord(word, profile);
  const signs = signsRead(word);
  if (language === 'akk' && signs.length === 1 && signs[0]!.kind === 'letters')
    return guessNormalised(signs[0]!.reading);
  if (!hasTable(language) || !isGlossable(signs) || isNumeral(signs)) return [];
  return remembered(language, profile, spell(signs));
}
