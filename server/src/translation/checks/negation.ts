/** Holds the English to the source's negation. */
import type { Word } from '../../atf/tree';
import { keyOf } from '../../lexicon/numerals/digits';
import type { English, Objection } from './english';

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|').replaceAll(' ', '|')})`;
const spelt = (...patterns: string[]): RegExp => new RegExp(`^${anyOf(...patterns)}$`);

interface Negators {
  /** Words that are nothing but a negation, or open with one. */
  readonly certain: RegExp;
  /** Other words for which an editor may rightly write one. */
  readonly possible: RegExp;
}

/** In an oath, "if" means "surely not", and "if not" means "surely". */
const OATH = spelt('šum[₂₄]?-m[au](?:-.*)? šu-ma be-ma ki-i');

const NEGATORS = new Map<string, Negators>([
  [
    'akk',
    {
      certain: spelt('la[₂₃]? la₂?-a ul u₂-ul u₂-la₂?'),
      possible: spelt(
        '(?:la₂?|nu|ul|u₂-la₂?)-.* .*-nu-.* nu u₃?-la₂? u₃-ul a-i[ai]-.*',
        // The vetitive, "there is not", "without" and "apart from".
        'a a-a a-i a-ia ai e ia i-ia (?:i-)?ia-(?:a-|ʾa-|aʾ-)?n[ui].* ba-l[uaiʾ].* ba-a-l.* e-zu-ub e-zib',
        // "Anything", "anyone", and a ditto.
        'mi₃?-ma mim-ma min₃?-ma ma-ma-an mam₂?-ma me-me-ni ki-min min',
      ),
    },
  ],
  [
    'sux',
    {
      // The widow, nu-mu-un-kuš, only looks like a verb.
      certain: spelt(
        `(?!nu-mu-(?:un-)?(?:kuš|su)(?:-|$))nu-${anyOf('mu um un ub ba na ma me da ra ta zu tuku [gŋ]al₂ gi₄ du₁₁ ku₄ e₃ ak')}(?:-.*)?`,
        'la-ba-.* li-bi₂-.*',
      ),
      possible: spelt('(?:.*-)?(?:nu|na-me|[gŋ]a₂-la)(?:-.*)? (?:la|li|na|nam|nan|ne|ba-ra|bar)(?:-.*)?'),
    },
  ],
  [
    'hit',
    {
      certain: spelt('(?:u₂-ul|ul|na-at-ta|le-e)(?:-.*)?'),
      possible: spelt('nu-u₂?-ma-an.* na-(?:a-)?(?:u₂?-)?w.* nu-gal₂.* li-e.*'),
    },
  ],
]);

const PLAIN = /\b(?:not|never|cannot|nor|neither|nobody|nothing|no(?![.-]))\b|(?<=\w)n['’]t\b/i;

/** Words that carry a negation inside them, or stand for an idiom that has one. */
const IMPLIED = new RegExp(
  `\\b${anyOf(
    'un(?!der|to\\b|it)[-\\w]{3,} in(?!to\\b|side|deed|form|scri|stall|stead|habit|tere)\\w{5,} im(?!port|pos[et]|med)[mpb]\\w+',
    'ill\\w* irr\\w+ dis(?!trict|k)\\w{3,} mis\\w+ non\\w* \\w+less\\w* \\w*ever\\w*',
    'no nowhere naught without lest only before except but or hardly too out\\sof free bad evil vain dearth devoid',
    `${anyOf('lack fail refus refrain absen avoid prevent stop cease forbid neglect ignor wrong false hostil exempt etern constant rebel sad')}\\w*`,
    'den(?:y|ie[sd]) keep kept beware recalcitrant sure\\w* certainly indeed swear swore must',
  )}\\b`,
  'i',
);

function isLost(word: Word | undefined): boolean {
  return word?.signs.some(({ kind }) => kind === 'gap' || kind === 'unreadable') ?? false;
}

/** Beside a break a lone `la` may be part of any word, and before a numeral it is "less". */
function standsClear(words: readonly Word[], at: number): boolean {
  const next = words[at + 1];
  return next !== undefined && !isLost(words[at - 1]) && !isLost(next) && next.signs[0]?.kind !== 'number';
}

export function negationCheck(
  words: readonly Word[],
  language: string,
  broken: boolean,
): (english: English) => Objection[] {
  const negators = NEGATORS.get(language);
  if (!negators) return () => [];
  const keys = words.map(({ signs }) => keyOf(signs));
  const negator = keys.find(
    (key, at) =>
      negators.certain.test(key) &&
      words[at]!.signs[0]!.role === 'syllable' &&
      !isLost(words[at]) &&
      (language !== 'akk' || standsClear(words, at)),
  );
  const oath = (): boolean => keys.some((key) => OATH.test(key));
  return (english) => {
    const plain = PLAIN.exec(english.text);
    if (negator) {
      const kept = plain || english.hasGap || IMPLIED.test(english.text) || oath();
      return kept ? [] : [{ kind: 'negation', message: `the source’s negation (${negator}) is missing` }];
    }
    if (!plain || broken || english.isAside(plain.index) || oath()) return [];
    if (keys.some((key) => negators.certain.test(key) || negators.possible.test(key))) return [];
    return [
      english.object('negation', 'the source has no negation', {
        start: plain.index,
        end: plain.index + plain[0].length,
      }),
    ];
  };
}
