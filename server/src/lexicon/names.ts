import { spell } from '../atf/spelling';
import type { Word } from '../atf/tree';
import { attestedGlosses } from './attested';
import { type Gloss, isName, isPlaceholder } from './gloss';
import { glossesOf, isGlossable, languageOfWord, nameKindOf } from './glosses';
import { byKind } from './kinds';
import type { Profile } from './profile';
import { rowsNamed } from './sorted-rows';
import {
  isDeterminative,
  isLogogram,
  isNumeral,
  piecesOf,
  piecesOfSigns,
  signsRead,
  spellingKey,
} from './spelling-key';

export interface Name {
  /** Of its word. */
  readonly index: number;
  readonly partOfSpeech: string;
  /** Any of these is right. The first is the usual one in English. Empty if its logograms cannot be read. */
  readonly renderings: readonly string[];
  /** The tables have it. If not, its renderings are only spelt out from its signs. */
  readonly attested: boolean;
  /** It cannot well be a common word or a number, and editors do name it in their English. */
  readonly certain: boolean;
}

const LEAST_SHARE = 0.03;
const CERTAIN_SHARE = 0.9;
/** The part of a name's occurrences, in per cent, in which the editors' English must have it for it to be certain. */
const USUALLY_NAMED = 75;

/** One goddess, under the names of two periods. */
const EQUALS = [
  ['Ninlil', 'Mullissu', 'Mulissu'],
  ['Enlil', 'Ellil', 'Illil'],
  ['Ištar', 'Issar', 'Inanna', 'Inana', 'Ishtar'],
  ['Sîn', 'Sin', 'Suen'],
  ['Ninurta', 'Inurta'],
];

/** Where a name's renderings are filed: under its lemma, or under its spelling if no edition has read it. */
export function renderingKey(gloss: Gloss | undefined, pieces: readonly string[]): string {
  return gloss?.citation && !gloss.guess ? gloss.citation : `=${spellingKey(pieces)}`;
}

/** `a-ba-ra-ma` as `Abarama`. Only Sumerian logograms are read as they are written. */
export function speltOut(pieces: readonly string[], language: string): string | undefined {
  const signs = pieces.filter((piece) => !isDeterminative(piece));
  if (language !== 'sux' && signs.some((piece) => isLogogram(piece) || /^\d/.test(piece))) return undefined;
  const letters = signs
    .join('')
    .toLowerCase()
    .replace(/[₀-₉ₓ]/g, '')
    .replace(/([aeiu])\1+/g, '$1');
  return letters && letters[0]!.toUpperCase() + letters.slice(1);
}

/** `Esarhaddon` from `Esarhaddon, king of Assyria`, and `Adad-narari` from `Adad-narari_II`. */
function citedAs({ citation, guideWord, sense }: Gloss): string[] {
  return [sense, guideWord, citation]
    .filter((each) => !isPlaceholder(each))
    .flatMap((each) => /^[ʾʿ]?\p{Lu}[^,(]*/u.exec(each)?.[0].replace(/[ _][IVX]+\b.*|[\s-]+$/, '') ?? [])
    .filter((each) => each !== 'Month');
}

const ofFigures = byKind((language: 'akk', form, kind) => attestedGlosses(language, piecesOf(form), kind));
/** A list of glosses belongs to one spelling in one kind of text. */
const known = new WeakMap<readonly Gloss[], Omit<Name, 'index'> | undefined>();

function nameOf(word: Word, profile: Profile): Omit<Name, 'index'> | undefined {
  const signs = signsRead(word);
  if (!isGlossable(signs)) return undefined;
  const language = languageOfWord(word, profile);
  const numeral = isNumeral(signs);
  if (numeral && language !== 'akk') return undefined;
  const glosses = numeral ? ofFigures('akk', profile, spell(signs)) : glossesOf(word, profile);
  if (!glosses.some(({ partOfSpeech }) => isName(partOfSpeech))) return undefined;
  if (!known.has(glosses)) known.set(glosses, described(glosses, piecesOfSigns(signs), language, numeral));
  return known.get(glosses);
}

function described(
  glosses: readonly Gloss[],
  pieces: readonly string[],
  language: string,
  numeral: boolean,
): Omit<Name, 'index'> | undefined {
  const names = glosses.filter(({ partOfSpeech, share }) => isName(partOfSpeech) && share >= LEAST_SHARE);
  const [best] = names;
  if (!best) return undefined;

  const learned = names.map((gloss) => rowsNamed('names').withKey(renderingKey(gloss, pieces))[0]?.slice(1) ?? []);
  const renderings = new Set(names.flatMap((gloss, at) => [...learned[at]!.slice(1), ...citedAs(gloss)]));
  for (const equals of EQUALS)
    if (equals.some((each) => renderings.has(each))) for (const each of equals) renderings.add(each);
  const spelt = speltOut(pieces, language);
  if (spelt) renderings.add(spelt);

  const share = names.reduce((sum, gloss) => sum + gloss.share, 0);
  const marked = nameKindOf(pieces) !== undefined;
  const named = Number(learned[0]![0] ?? 100) >= USUALLY_NAMED;
  return {
    partOfSpeech: best.partOfSpeech,
    renderings: [...renderings],
    attested: (!best.guess && best.citation !== '') || learned[0]!.length > 1,
    certain: !numeral && named && share >= CERTAIN_SHARE && (marked || (!best.guess && best.count > 1)),
  };
}

/** The names among some words, known by their determinatives or from the tables. */
export function namesIn(words: readonly Word[], profile: Profile): Name[] {
  const names: Name[] = [];
  for (const [index, word] of words.entries()) {
    const name = nameOf(word, profile);
    if (name) names.push({ index, ...name });
  }
  return names;
}
