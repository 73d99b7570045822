/** Holds the English to the names that the source spells. */
import type { Word } from '../../atf/tree';
import { glossesOf } from '../../lexicon/glosses';
import { type Name, namesIn } from '../../lexicon/names';
import { keyOf } from '../../lexicon/numerals/digits';
import type { Profile } from '../../lexicon/profile';
import type { English, Objection } from './english';
import { type EnglishName, isKnownName, nameKey, namesInEnglish, unlikeness } from './english-names';

/** How far a spelling may stray and still be the name. */
const VARIANT = 0.4;
/** The same for kings, since Ashurnasirpal is not far from Ashurbanipal. */
const ROYAL_VARIANT = 0.2;

/** Kinds of name that editors translate as often as they transcribe them. */
const TRANSLATED = /^(?:MN|CN|ON|TN|FN|AN|YN|WN|QN|EN)$/;

interface Wanted extends Name {
  readonly keys: readonly string[];
}

function isRendering({ key }: EnglishName, { keys, partOfSpeech }: Wanted): boolean {
  return keys.some((own) => {
    if (
      own === key ||
      (own.length > 2 && key.includes(own)) ||
      (key.length > 3 && own.startsWith(key) && partOfSpeech !== 'RN')
    )
      return true;
    const apart = unlikeness(own, key);
    return apart <= ROYAL_VARIANT || (apart <= VARIANT && !(partOfSpeech === 'RN' && isKnownName(key)));
  });
}

/** Words that editors capitalise in titles and in the names that they translate. */
const TITLE =
  /^(?:The|Lord|Lady|King|Queen|Kings|City|Inner|Holy|House|Temple|Gate|Lands?|Great|Year|Month|Day|Palace|Upper|Lower|Sea|Mount|River|\p{L}+(?:ite|ian|ean)s?)$/u;

function isOwed(name: Wanted, word: Word): boolean {
  // A god in an unknown name may be read in either language, and {munus} also marks women's professions.
  const unsure =
    !name.attested && word.signs.some(({ role, reading }) => role === 'determinative' && /^(?:d|munus)$/.test(reading));
  return (
    name.certain &&
    name.keys.some((key) => key.length > 2) &&
    !unsure &&
    !isPhrase(name, word) &&
    !TRANSLATED.test(name.partOfSpeech)
  );
}

/** Whether it is a god or a place whose name has words that may be translated: the Lady of Arbela. */
function isPhrase({ partOfSpeech }: Name, { signs }: Word): boolean {
  return !/^[PR]N$/.test(partOfSpeech) && signs.some(({ joiner }) => joiner === '--');
}

/** All that a name in the English could rest on, other than a name: each word's sound and its meanings. */
function groundsOf(words: readonly Word[], profile: Profile): string[] {
  return words.flatMap((word) => [
    nameKey(keyOf(word.signs)),
    ...glossesOf(word, profile).flatMap(({ citation, guideWord, sense }) =>
      [citation, guideWord, sense].filter(Boolean).map(nameKey),
    ),
  ]);
}

export function nameCheck(
  words: readonly Word[],
  profile: Profile,
  broken: boolean,
): (english: English) => Objection[] {
  const names = namesIn(words, profile).map(
    (name): Wanted => ({ ...name, keys: name.renderings.map(nameKey).filter(Boolean) }),
  );
  let grounds: string[] | undefined;
  let unread: boolean | undefined;

  function isGrounded({ key }: EnglishName): boolean {
    grounds ??= groundsOf(words, profile);
    return grounds.some(
      (each) => each.includes(key) || (each.length > 3 && key.includes(each)) || unlikeness(each, key) <= VARIANT,
    );
  }

  return (english) => {
    const found = namesInEnglish(english.text);
    const written = ({ start, end }: EnglishName): string => english.text.slice(start, end);
    const unmatched = new Set(found);
    const missing = names.filter((name) => {
      const renderings = found.filter((each) => isRendering(each, name));
      for (const each of renderings) unmatched.delete(each);
      if (renderings.length > 0 || !isOwed(name, words[name.index]!)) return false;
      const whole = nameKey(english.text);
      return !name.keys.some((key) => key.length > 3 && whole.includes(key));
    });
    const stray = [...unmatched].filter(
      (each) =>
        each.key.length > 2 &&
        !TITLE.test(written(each)) &&
        !english.isAside(each.start) &&
        (missing.length > 0
          ? !each.initial || isKnownName(each.key)
          : !broken && !each.initial && isKnownName(each.key)) &&
        !isGrounded(each),
    );

    if (missing.length === 1 && stray.length === 1) {
      const [right] = missing[0]!.renderings;
      const sure = missing[0]!.attested && !broken && names.every(({ attested }) => attested);
      return [
        english.object(
          'name',
          `the source has ${right}, not ${written(stray[0]!)}`,
          stray[0]!,
          sure ? right : undefined,
        ),
      ];
    }
    if (broken && english.hasGap && stray.length === 0) return [];
    unread ??=
      names.some((name) => !name.attested || isPhrase(name, words[name.index]!)) ||
      words.some((word) => word.signs.every(({ kind }) => kind !== 'number') && glossesOf(word, profile).length === 0);
    return [
      ...missing.map(
        ({ renderings }): Objection => ({ kind: 'name', message: `the source’s ${renderings[0]} is missing` }),
      ),
      ...(unread || broken ? [] : stray).map((each) =>
        english.object('name', `the source has no ${written(each)}`, each),
      ),
    ];
  };
}
