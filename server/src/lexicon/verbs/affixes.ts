/** The personal prefixes of the Akkadian verb, and all that can follow its base. */
import type { Tense } from './paradigms';
import { soundsOf } from './sounds';

/** `13` is the prefix u-, which serves both persons. */
export type Person = '1' | '2' | '3' | '13' | '1p';

export interface Prefix {
  readonly form: string;
  readonly person: Person;
  readonly precative: boolean;
  readonly skeleton: string;
  readonly cost: number;
}

function prefixes(list: readonly (readonly [form: string, person: Person, cost: number])[]): Prefix[] {
  return list.map(([form, person, cost]) => ({
    form,
    person,
    cost,
    precative: form[0] === 'l',
    skeleton: soundsOf(form).skeleton,
  }));
}

/** `la-` and third-person `lu-` are Assyrian; `ia-`, `iu-` and `ti-` are Canaanite, as at Amarna. */
export const PREFIXES = {
  i: prefixes([
    ['i', '3', 0],
    ['a', '1', 0.4],
    ['ta', '2', 0.7],
    ['ni', '1p', 1.2],
    ['li', '3', 0.6],
    ['lu', '1', 1.2],
    ['la', '1', 1.8],
    ['ia', '3', 3],
    ['ti', '2', 3],
  ]),
  u: prefixes([
    ['u', '13', 0],
    ['tu', '2', 0.7],
    ['nu', '1p', 1.2],
    ['li', '3', 0.8],
    ['lu', '13', 0.9],
    ['iu', '3', 3],
  ]),
} as const;

export type Inflection = 'finite' | 'imperative' | 'stative' | 'nominal';

export function inflectionOf(tense: Tense): Inflection {
  if (tense === 'imperative' || tense === 'stative') return tense;
  return tense === 'infinitive' || tense === 'participle' ? 'nominal' : 'finite';
}

export interface Tail {
  readonly form: string;
  /** The ending of person, number or case that it starts with. */
  readonly ending: string;
  /** The rest, in words. */
  readonly labels: readonly string[];
  readonly assyrian: boolean;
  readonly cost: number;
}

type Piece = readonly [form: string, label: string, cost: number];
const NOTHING: Piece = ['', '', 0];

/** Who an ending makes the subject, by the prefix's person. An ending that is not listed does not go with it. */
export const SUBJECTS: Readonly<Record<Person | Exclude<Inflection, 'finite'>, Readonly<Record<string, string>>>> = {
  1: { '': '1st singular' },
  2: { '': '2nd masculine or 3rd feminine singular', ī: '2nd feminine singular', ā: '2nd plural' },
  3: { '': '3rd singular', ū: '3rd masculine plural', ā: '3rd feminine plural' },
  13: { '': '1st or 3rd singular', ū: '3rd masculine plural', ā: '3rd feminine plural' },
  '1p': { '': '1st plural' },
  imperative: { '': 'masculine singular', ī: 'feminine singular', ā: 'plural' },
  stative: {
    '': '3rd masculine singular',
    at: '3rd feminine singular',
    ū: '3rd masculine plural',
    ā: '3rd feminine plural',
    āku: '1st singular',
    āk: '1st singular',
    āta: '2nd masculine singular',
    āti: '2nd feminine singular',
    ānu: '1st plural',
    āni: '1st plural',
    ātunu: '2nd masculine plural',
  },
  nominal: {
    '': 'construct',
    u: 'nominative',
    um: 'nominative',
    i: 'genitive',
    im: 'genitive',
    a: 'accusative',
    am: 'accusative',
  },
};

const ENDING_COSTS: Readonly<Record<string, number>> = { '': 0, ū: 0.4, u: 0.2, i: 0.2, a: 0.4 };
const OTHER_ENDING = 1.3;
/** The ventive is usual before a suffix. */
const VENTIVE_WITH_SUFFIX = 0.4;

/** What a suffix costs more without its last vowel. */
const POETIC = 1.5;

function pronouns(cost: number, list: Readonly<Record<string, string>>): Piece[] {
  return Object.entries(list).flatMap(([forms, label]) =>
    forms
      .split(' ')
      .map(
        (form): Piece => [form, `“${label.replace(/$|(?= \()/, '”')}`, /^š(?:un)?$/.test(form) ? cost + POETIC : cost],
      ),
  );
}

const ACCUSATIVES = pronouns(1.5, {
  ni: 'me',
  ka: 'you (m.)',
  ki: 'you (f.)',
  'šu š': 'him, it',
  ši: 'her, it',
  'niāti nâti': 'us',
  'kunūti kunu': 'you (pl.)',
  'šunūti šunu šunūtu šun': 'them (m.)',
  'šināti šina šinātu': 'them (f.)',
});
const DATIVES = pronouns(2, {
  'kum ku': 'to you (m.)',
  kim: 'to you (f.)',
  šum: 'to him',
  šim: 'to her',
  'niāšim nâši nâšu': 'to us',
  'kunūšim kunūši': 'to you (pl.)',
  'šunūšim šunūši': 'to them (m.)',
  'šināšim šināši': 'to them (f.)',
});
const POSSESSIVES = pronouns(1.5, {
  a: 'my',
  ka: 'your (m.)',
  ki: 'your (f.)',
  šu: 'his',
  ša: 'her',
  ni: 'our',
  kunu: 'your (pl.)',
  'šunu šun': 'their (m.)',
  šina: 'their (f.)',
});

/** Joins two pieces. The m of the ventive and the dative falls together with a pronoun's first consonant. */
function joined(left: string, right: string): string {
  return left.endsWith('m') && right ? left.slice(0, -1) + right[0] + right : left + right;
}

function moodsAfter(ending: string, inflection: Inflection): Piece[] {
  if (inflection === 'nominal' || ending.length > 1) return [NOTHING];
  if (ending === 'ī') return [NOTHING, ['m', 'ventive', 1.5]];
  if (ending)
    return [NOTHING, ['nim', 'ventive', 1.2], ['ni', 'ventive', 1.2], ['nu', 'ventive', 2.2], ['im', 'ventive', 2]];
  const ventives: Piece[] = [
    ['am', 'ventive', 0.8],
    ['a', 'ventive', 0.9],
  ];
  return inflection === 'imperative' ? [NOTHING, ...ventives] : [NOTHING, ...ventives, ['u', 'subordinative', 0.8]];
}

function* tailsOf(inflection: Inflection): Iterable<Tail> {
  const endings = inflection === 'finite' ? ['', 'ū', 'ā', 'ī'] : Object.keys(SUBJECTS[inflection]);
  const third = ACCUSATIVES.filter(([form]) => /^š(?:u|i|unūti)$/.test(form));
  const objects: Piece[][] =
    inflection === 'nominal'
      ? POSSESSIVES.map((piece) => [piece])
      : [
          ...[...ACCUSATIVES, ...DATIVES].map((piece) => [piece]),
          ...(inflection === 'stative' ? [] : DATIVES.filter(([form]) => /^.um$/.test(form))).flatMap((dative) =>
            third.map((piece) => [dative, piece]),
          ),
        ];
  const particles: Piece[] = [NOTHING, ['ma', 'with -ma', 0.8]];
  if (inflection === 'finite' || inflection === 'stative') particles.push(['ni', 'Assyrian subordinative', 1.6]);
  for (const ending of endings)
    for (const mood of moodsAfter(ending, inflection))
      for (const object of [[], ...objects]) {
        if (mood[0] === 'im' && object[0]?.[0] !== 'ni') continue;
        if (object.length > 0 && /^(?:a|ni|nu)$/.test(mood[0]) && object[0]![0] !== 'šu') continue;
        for (const particle of particles) {
          const pieces = [mood, ...object, particle];
          yield {
            form: pieces.reduce((form, [piece]) => joined(form, piece), ending),
            ending,
            assyrian: particle[0] === 'ni',
            labels: pieces.map(([, label]) => label).filter(Boolean),
            cost: pieces.reduce(
              (sum, [, , cost]) => sum + cost,
              (ENDING_COSTS[ending] ?? OTHER_ENDING) -
                (mood[0] === 'am' && object.length > 0 ? VENTIVE_WITH_SUFFIX : 0),
            ),
          };
        }
      }
}

const indexes = new Map<Inflection, Map<string, Tail[]>>();

/** Likeliest first. */
export function tailsWith(inflection: Inflection, skeleton: string): readonly Tail[] {
  let index = indexes.get(inflection);
  if (!index) {
    index = new Map();
    for (const tail of [...tailsOf(inflection)].sort((a, b) => a.cost - b.cost)) {
      const key = soundsOf(tail.form).skeleton;
      if (!index.get(key)?.push(tail)) index.set(key, [tail]);
    }
    indexes.set(inflection, index);
  }
  return index.get(skeleton) ?? [];
}
