/** Holds the English to the source's negation. */
import type { Word } from '../../atf/tree';
import { keyOf } from '../../lexicon/numerals/digits';
import type { English, Objection } from './english';

interface Negators {
  /** Words that are nothing but a negation. */
  readonly certain: RegExp;
  /** Words for which an editor may rightly write one. */
  readonly possible: RegExp;
}

const NEGATORS = new Map<string, Negators>([
  [
    'akk',
    {
      certain: /^(?:la[₂₃]?|la₂?-a|ul|u₂-ul|u₂-la₂?)$/,
      // In an oath, "if" means "surely not".
      possible:
        /(?:^|-)(?:la₂?|nu|ul)(?:-|$)(?<!...-(?:la₂?|nu|ul)-?)|^(?:a|a-a|a-i|a-ia|ai|e|ia|i-ia|u₂-la₂?-.*|u-la|u₃-ul|(?:i-)?ia-(?:a-|ʾa-|aʾ-)?n[ui].*|ba-l[uaiʾ].*|ba-a-l.*|šum₂?-(?:m[au]|ma-.*)|šu-ma|šum₄-m[au]|be-ma|mi₃?-ma|mim-ma|ma-ma-an|mam-ma|me-me-ni|min₃?-ma|ki-i|e-zu-ub|e-zib|ki-min|min|muš-ke-n.*)$/,
    },
  ],
  [
    'sux',
    {
      certain:
        /^(?!nu-mu-(?:un-)?(?:kuš|su)(?:-|$))(?:nu-(?:mu|um|un|ub|ba|na|ma|me|da|ra|ta|zu|tuku|gal₂|ŋal₂|gi₄|du₁₁|ku₄|e₃|ak)|la-ba|li-bi₂)(?:-|$)/,
      possible: /(?:^|-)(?:nu|na-me|ga₂-la|ŋa₂-la)(?:-|$)|^(?:la|li|na|nam|nan|ne|ba-ra|bar)(?:-|$)/,
    },
  ],
  [
    'hit',
    { certain: /^(?:u₂-ul|ul|na-at-ta|le-e)(?:-|$)/, possible: /^(?:nu-u₂?-ma-an|na-a?-?u₂?-w|nu-gal₂|li-e|ku-u-it)/ },
  ],
]);

const PLAIN = /\b(?:not|never|cannot|nor|neither|nobody|nothing|no(?![.-]))\b|(?<=\w)n['’]t\b/i;

/** Words that carry a negation inside them. */
const IMPLIED =
  /\b(?:none|no|nowhere|naught|without|un(?!der|to\b|it)\w{3,}|in(?!to\b|side|deed|form|scri|stall|stead|habit|tere)\w{5,}|im(?!age|med|port|pos(?:e|t))[mpb]\w+|il[l]\w*|irr\w+|dis(?!trict|k|c\b)\w{3,}|mis\w+|non\w+|\w+less\w*|lack\w*|fail\w*|refus\w*|refrain\w*|den(?:y|ie[sd])|lest|only|before|except|but|out of|absen\w+|avoid\w*|prevent\w*|keep|kept|stop\w*|cease\w*|hardly|forbid\w*|beware|neglect\w*|ignor\w+|bad|evil|wrong\w*|false\w*|hostil\w+|free|exempt\w*|devoid|vain|\w*ever\w*|etern\w+|constant\w*|rebel\w*|recalcitrant|sure\w*|certainly|swear|swore|must|indeed|too|or|dearth|sad\w*)\b/i;

export function negationCheck(
  words: readonly Word[],
  language: string,
  broken: boolean,
): (english: English) => Objection[] {
  const negators = NEGATORS.get(language);
  if (!negators) return () => [];
  const keys = words.map(({ signs }) => keyOf(signs));
  const named = (word: Word | undefined): boolean => word?.signs[0]?.role === 'determinative';
  const lost = (word: Word | undefined): boolean =>
    word?.signs.some(({ kind }) => kind === 'gap' || kind === 'unreadable') ?? false;
  const at = keys.findIndex(
    (key, index) =>
      negators.certain.test(key) &&
      !named(words[index]) &&
      words[index]!.signs[0]!.role === 'syllable' &&
      !lost(words[index]) &&
      // Beside a break the sign may be part of any word, and before a numeral it is "less".
      (language !== 'akk' ||
        (index + 1 < words.length &&
          !lost(words[index - 1]) &&
          !lost(words[index + 1]) &&
          words[index + 1]!.signs[0]?.kind !== 'number')),
  );
  const allowed = broken || keys.some((key) => negators.certain.test(key) || negators.possible.test(key));
  const oath = keys.some((key) => /^(?:šum[₂₄]?-m[au]|šu-ma|be-ma|ki-i)$/.test(key));
  return (english) => {
    if (allowed && (at < 0 || oath)) return [];
    const plain = PLAIN.exec(english.text);
    if (at >= 0)
      return plain || english.hasGap || IMPLIED.test(english.text)
        ? []
        : [{ kind: 'negation', message: `the source’s negation (${keys[at]}) is missing` }];
    if (!plain || english.isAside(plain.index)) return [];
    return [
      english.object('negation', 'the source has no negation', {
        start: plain.index,
        end: plain.index + plain[0].length,
      }),
    ];
  };
}
