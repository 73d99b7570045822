/** Checks names, numbers and negation, which fluent English hides and chrF hardly notices. */
import { baseLanguage } from '../../atf/languages';
import type { Word } from '../../atf/tree';
import { glossesOf } from '../../lexicon/glosses';
import { digitsOf, keyOf } from '../../lexicon/numerals/digits';
import type { Profile } from '../../lexicon/profile';
import type { Stretch } from '../formats/format';
import { English, type Objection } from './english';
import { numbersIn } from './english-numbers';
import { nameCheck } from './names';
import { negationCheck } from './negation';
import { numberCheck } from './numbers';

export type { Objection };

function isBroken({ signs }: Word): boolean {
  return signs.some(({ kind }) => kind === 'gap' || kind === 'unreadable');
}

/** Whether it holds a number that is not understood: a rare sign, or a word that multiplies. */
function isUnread({ signs }: Word): boolean {
  return (
    /^(?:šar₂-gal|guru₇)$/.test(keyOf(signs)) ||
    signs.some((sign) => sign.kind === 'number' && sign.qualifier && !digitsOf([{ ...sign, role: 'syllable' }], false))
  );
}

function isNumberWord(word: Word, profile: Profile): boolean {
  if (word.signs.some(({ kind }) => kind === 'number')) return false;
  const [gloss] = glossesOf(word, profile);
  return gloss !== undefined && numbersIn(gloss.guideWord).length > 0;
}

/** Does the work on the source once. The function that it returns is cheap enough to run on every beam. */
export function objectionsTo(stretch: Stretch, profile: Profile): (english: string) => Objection[] {
  const words = stretch.lines.flat();
  const broken = words.some(isBroken);
  let spelt: boolean | undefined;
  const checks = [
    nameCheck(words, profile, broken),
    numberCheck(
      stretch.lines,
      { ...profile, language: stretch.language },
      broken || words.some(isUnread),
      () => (spelt ??= words.some((word) => isNumberWord(word, profile))),
    ),
    negationCheck(words, baseLanguage(stretch.language), broken),
  ];
  return (marked) => {
    const english = new English(marked);
    return checks.flatMap((check) => check(english));
  };
}
