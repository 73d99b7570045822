/** Holds the English to the names that the source spells. */
import { Mark, type Span, type Word } from '../../atf/tree';
import { glossesOf } from '../../lexicon/glosses';
import { type Name, namesIn } from '../../lexicon/names';
import { keyOf } from '../../lexicon/numerals/digits';
import type { Profile } from '../../lexicon/profile';
import type { English, Objection } from './english';
import { type EnglishName, folded, isKnownName, nameKey, namesInEnglish, unlikeness } from './english-names';

/** In what part of its letters a spelling may differ and still be the name. */
const VARIANT = 0.4;
/** The same for kings, since Ashurnasirpal is not far from Ashurbanipal. It is half that for a name that no editor uses. */
const ROYAL_VARIANT = 0.2;
/** Up to here a wrong name is an attempt at the right one. */
const ATTEMPT = 0.6;

/** Kinds of name that editors translate as often as they transcribe them. */
const TRANSLATED = /^(?:MN|CN|ON|TN|FN|AN|YN|WN|QN|EN)$/;

/** Words that editors capitalise in titles and in the names that they translate. */
const TITLE =
  /^(?:The|Lord|Lady|King|Queen|Kings|City|Inner|Holy|House|Temple|Gate|Lands?|Great|Moreover|Name|Witness|Seal|Year|Month|Day|Palace|Upper|Lower|Sea|Mount|River|\p{L}+(?:ite|ian|ean)s?)$/u;

/** What goes with a wrong king: `(II) (Merodach-baladan)`. */
const IDENTIFICATION = /(?: \([IVX]+\))?(?: \(\p{Lu}[\p{L}-]+\))?/uy;

interface Wanted extends Name {
  readonly keys: readonly string[];
  /** A king whose name editors agree on. */
  readonly royal: boolean;
  /** Whether the English must have it. */
  readonly owed: boolean;
}

/** Whether it is a god or a place whose name has words that may be translated: the Lady of Arbela. */
function isPhrase({ partOfSpeech }: Name, { signs }: Word): boolean {
  return !/^[PR]N$/.test(partOfSpeech) && signs.some(({ joiner }) => joiner === '--');
}

function wanted(name: Name, word: Word): Wanted {
  const { attested, certain, partOfSpeech } = name;
  const keys = name.renderings.map(nameKey).filter(Boolean);
  // A god in an unknown name may be read in either language, and {munus} also marks women's professions.
  const unsure =
    !attested && word.signs.some(({ role, reading }) => role === 'determinative' && /^(?:d|munus)$/.test(reading));
  const owed =
    certain && keys.some((key) => key.length > 2) && !unsure && !isPhrase(name, word) && !TRANSLATED.test(partOfSpeech);
  return { ...name, keys, royal: attested && partOfSpeech === 'RN', owed };
}

/**
 * Whether it is safe to expect this name in English. A person marked as one is always transcribed, but a place may
 * have a name of its own in English, such as Ekron, and the sun god may be the sun.
 */
function isPredictable({ partOfSpeech, renderings, royal }: Wanted, { signs }: Word, english: string): boolean {
  if (partOfSpeech === 'DN' && /\b(?:sun|moon|fire)/i.test(english)) return false;
  // One sign can be many things, and editors often leave a wholly restored name as NN.
  if (!royal && (signs.length === 1 || signs.every(({ marks }) => marks & Mark.Broken))) return false;
  const marked = signs[0]?.role === 'determinative' && /^[PR]N$/.test(partOfSpeech);
  return marked || royal || renderings.some(isKnownName);
}

function distanceOf({ key }: EnglishName, { keys }: Wanted): number {
  return Math.min(...keys.map((own) => unlikeness(own, key)));
}

function isRendering(found: EnglishName, name: Wanted): boolean {
  const { key } = found;
  if (name.keys.some((own) => own === key || (own.length > 2 && key.includes(own)))) return true;
  if (name.royal && name.owed)
    return distanceOf(found, name) <= (isKnownName(found.written) ? ROYAL_VARIANT : ROYAL_VARIANT / 2);
  return distanceOf(found, name) <= VARIANT || (key.length > 1 && name.keys.some((own) => own.startsWith(key)));
}

/** What a capitalised word could rest on, other than a name: a word's sound, or one of its meanings. */
function groundsOf(word: Word, profile: Profile): string[] {
  const meanings = glossesOf(word, profile).flatMap(({ citation, guideWord, sense }) => [citation, guideWord, sense]);
  return [keyOf(word.signs), ...meanings].filter(Boolean).map(nameKey);
}

function isGroundedIn(grounds: readonly string[], key: string): boolean {
  return grounds.some(
    (each) => each.includes(key) || (each.length > 3 && key.includes(each)) || unlikeness(each, key) <= VARIANT,
  );
}

function withIdentification(text: string, { start, end }: Span): Span {
  IDENTIFICATION.lastIndex = end;
  IDENTIFICATION.test(text);
  return { start, end: IDENTIFICATION.lastIndex };
}

export function nameCheck(
  words: readonly Word[],
  profile: Profile,
  broken: boolean,
): (english: English) => Objection[] {
  const names = namesIn(words, profile).map((name) => wanted(name, words[name.index]!));
  let grounds: string[][] | undefined;
  let understood: boolean | undefined;

  /** Whether no word of the source could be a name that the tables lack. */
  function isUnderstood(): boolean {
    understood ??=
      !broken &&
      names.every((name) => name.attested && !isPhrase(name, words[name.index]!)) &&
      words.every((word) => word.signs.some(({ kind }) => kind === 'number') || glossesOf(word, profile).length > 0);
    return understood;
  }

  return (english) => {
    const { text } = english;
    const found = namesInEnglish(text);
    const unmatched = new Set(found);
    const missing = names.filter((name) => {
      const renderings = found.filter((each) => isRendering(each, name));
      for (const each of renderings) unmatched.delete(each);
      return (
        name.owed &&
        renderings.length === 0 &&
        isPredictable(name, words[name.index]!, text) &&
        !name.keys.some((key) => key.length > 3 && folded(text).includes(key))
      );
    });
    /** Any word may open a sentence, and editors capitalise common nouns too. */
    const isPlainlyName = (each: EnglishName): boolean =>
      /[^A-Za-z'’]/.test(each.written) ||
      (each.key.length > 3 && isKnownName(each.written)) ||
      missing.some((name) => distanceOf(each, name) < VARIANT);
    const stray = new Set(
      [...unmatched].filter((each) => {
        if (each.key.length < 3 || TITLE.test(each.written) || english.isAside(each.start)) return false;
        if (
          missing.length === 0 &&
          (each.initial || english.isRestored(each.start) || !isUnderstood() || !isKnownName(each.written))
        )
          return false;
        if (each.initial && !isPlainlyName(each)) return false;
        grounds ??= words.map((word) => groundsOf(word, profile));
        return !grounds.some((own, at) => !missing.some(({ index }) => index === at) && isGroundedIn(own, each.key));
      }),
    );

    const onlyPair = missing.length === 1 && stray.size === 1;
    const objections = missing.flatMap((name): Objection | [] => {
      const [right] = name.renderings;
      const [nearest] = [...stray].sort((a, b) => distanceOf(a, name) - distanceOf(b, name));
      const attempt = nearest && distanceOf(nearest, name) <= ATTEMPT;
      if (nearest && (attempt || onlyPair)) {
        stray.delete(nearest);
        const sure =
          name.attested &&
          (name.royal || isKnownName(right!)) &&
          isPlainlyName(nearest) &&
          (attempt || (!broken && names.every(({ attested }) => attested)));
        const span = name.royal ? withIdentification(text, nearest) : nearest;
        return english.object(
          'name',
          `the source has ${right}, not ${nearest.written}`,
          span,
          sure ? right : undefined,
        );
      }
      if (name.royal && words.length === 1 && text)
        return english.object('name', `the source has ${right}`, { start: 0, end: text.length }, right);
      // Of a broken line, the English may leave more than the break untranslated.
      return broken && english.hasGap && !name.royal
        ? []
        : { kind: 'name', message: `the source’s ${right} is missing` };
    });
    if (stray.size === 0 || !isUnderstood()) return objections;
    return objections.concat(
      [...stray].map((each) => english.object('name', `the source has no ${each.written}`, each)),
    );
  };
}
