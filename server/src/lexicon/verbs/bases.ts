/** Fills the paradigms with a verb's radicals. */
import {
  FIRST_ALEPH,
  FIRST_N,
  FIRST_W,
  FOUR_RADICALS,
  HOLLOW,
  IRREGULAR,
  type Paradigm,
  STRONG,
  type Stem,
  TENSES,
  type Tense,
} from './paradigms';
import type { Root } from './roots';
import { lengthened, soundsOf } from './sounds';

/** A form without its personal prefix and its endings. */
export interface Base {
  readonly stem: Stem;
  readonly tense: Tense;
  /** The vowel of the third person's prefix; undefined in a form that takes none. */
  readonly prefix: 'i' | 'u' | undefined;
  readonly longPrefix: boolean;
  readonly form: string;
  /** Its shape before an ending that starts with a vowel. */
  readonly open: string;
  /** Its skeleton, without the last consonant and then that alone. */
  readonly head: string;
  readonly last: string;
  readonly cost: number;
}

const STEM_COSTS: Record<Stem, number> = {
  G: 0,
  D: 1,
  Š: 1.5,
  N: 1.8,
  Gtn: 2.5,
  Dt: 3,
  Gt: 3.5,
  Št: 3.5,
  Dtn: 3,
  Štn: 3,
  Ntn: 3.5,
  ŠD: 3.5,
};
const TENSE_COSTS: Record<Tense, number> = {
  preterite: 0,
  present: 0.2,
  perfect: 0.6,
  imperative: 1.5,
  stative: 1.2,
  infinitive: 1.5,
  participle: 2.5,
};
const RARER = 1;

/** Dictionaries cite these without the w that they once began with. */
const LOST_W = /^a(?:bālu|lādu|mālu|pû|qāru|rādu|rāqu|rû|ṣābu|ṣû|šābu|šāru|tāru|tû|smu)$/;

/** The hollow verbs in â whose vowel is a or i. That of the others is u. */
const NOT_U =
  /^(?:šâlu|râmu|bâʾu|bâšu|bâru|mâdu|nâdu|w?âru|âdu|ṭâbu|šâmu|dânu|qâšu|qâpu|hâṭu|hâru|šâṭu|râbu|râqu|bâtu|nâku|dâšu|mâšu|šâbu|zâqu)$/;

function weakened(form: string): string {
  return form
    .replace(/^ʾʾ(?=[aE])/, 'nn')
    .replace(/^ʾ(?=[^aeiuāēīūâêîûVWEĒʾ])/, ':')
    .replace(/([aiuE])ʾ(?=[^aeiuāēīūâêîûVWEĒʾ(+])/, (_, vowel: string) => lengthened(vowel))
    .replace(/^(mu)ʾ[aE]/, '$1');
}

function filled(template: string, root: Root, stem: Stem, prefixed: boolean): string {
  const [first] = root.radicals;
  let form = template;
  // A first n falls together with the next consonant, and the infixed t with a first dental or sibilant.
  if (first === 'n')
    form = form.replace(/1(?=[2t])/, (_, at: number) =>
      root.radicals[1] === 'ʾ' && form[at + 1] === '2' ? '1' : form[at + 1]!,
    );
  else if (first && 'dṭsṣz'.includes(first)) form = form.replace('1t', '11');
  else if (first === 'g') form = form.replace('1t', '1d');
  if (root.coloured) form = form.replaceAll('a', 'E').replace(/[āâ]/g, 'Ē');
  form = form
    .replace('U', root.middle ?? '')
    .replace('Y', shortened(root.middle ?? 'i'))
    .replace(/\d/g, (digit) => root.radicals[Number(digit) - 1]!);
  if (first !== 'ʾ') return form;
  form = weakened(form);
  return prefixed && stem !== 'N' ? form.replace(/^ʾ[aE]/, '') : form.replace(/^[ʾ:]/, '');
}

function* basesIn(paradigm: Paradigm, root: Root, extra: number): Iterable<Base> {
  for (const [stem, row] of Object.entries(paradigm) as [Stem, string][]) {
    if (root.cited && stem[0] !== root.cited) continue;
    const stemCost = STEM_COSTS[stem] - (root.cited ? STEM_COSTS[root.cited] : 0);
    for (const [column, cell] of row.split(' ').entries()) {
      if (cell === '-') continue;
      const tense = TENSES[column]!;
      for (const template of cell.split('|')) {
        const prefix = column > 2 ? undefined : template[0] === 'u' ? 'u' : 'i';
        const marked = filled(
          template.slice(prefix === 'u' ? 1 : 0).replace('?', ''),
          root,
          stem,
          prefix !== undefined,
        );
        const body = marked.replace(':', '');
        const weak = /[aeiuāēīūVEĒ]\)?$/.test(body);
        const form = body.replace(/[()+]/g, '').replace(/[āĒ]$/, 'û');
        const open = weak
          ? body.replace(/\(?.\)?$/, '°')
          : body
              .replace(/\(.\)/, '')
              .replace(/(.)(.)\+$/, (_, vowel: string, last: string) => shortened(vowel) + last + last);
        // Where a first w closes a syllable, it is lost.
        if (/w[^aeiuāēīūVEĒw]/.test(form.slice(0, 5)) && root.radicals[0] === 'w') continue;
        const { skeleton } = soundsOf(form);
        const cost = extra + stemCost + TENSE_COSTS[tense] + (template.endsWith('?') ? RARER : 0);
        yield {
          stem,
          tense,
          prefix,
          longPrefix: marked[0] === ':',
          form,
          open,
          head: skeleton.slice(0, -1),
          last: skeleton.slice(-1),
          cost,
        };
      }
    }
  }
}

function shortened(vowel: string): string {
  return vowel === 'W' ? 'V' : vowel === 'Ē' ? 'E' : vowel.normalize('NFD')[0]!;
}

export function basesOf(citation: string, root: Root | undefined): Base[] {
  const irregular = IRREGULAR.get(citation);
  const bases = irregular ? [...basesIn(irregular, { radicals: [], coloured: false }, 0)] : [];
  if (!root) return bases;
  const add = (paradigm: Paradigm, radicals = root.radicals, extra = 0): void => {
    bases.push(...basesIn(paradigm, { ...root, radicals }, extra));
  };
  const [first, ...rest] = root.radicals;
  const firstW = first === 'w' || LOST_W.test(citation);
  if (root.radicals.length === 4) add(FOUR_RADICALS);
  else if (root.middle) {
    const known = root.middle !== 'W' || NOT_U.test(citation);
    bases.push(...basesIn(HOLLOW, known ? root : { ...root, middle: 'ū' }, 0));
    if (!known) add({ G: HOLLOW.G! }, root.radicals, 2.5);
    add(STRONG, root.radicals, 1);
  } else {
    add(STRONG, root.radicals, firstW ? 0.5 : 0);
    if (rest[0] === 'ʾ' && rest[1]) bases.push(...basesIn(HOLLOW, { ...root, middle: 'W' }, 1));
    // Assyrian dictionaries write a final weak radical as an aleph.
    if (rest[1] === 'ʾ') add(STRONG, [first!, rest[0]!, ''], 0.3);
    if (first === 'n') add(FIRST_N);
    if (first === 'ʾ') add(FIRST_ALEPH);
    if (firstW) {
      add(FIRST_W);
      add(STRONG, [first === 'w' ? 'ʾ' : 'w', ...rest], 0.5);
      if (first === 'w') add(FIRST_ALEPH, ['ʾ', ...rest], 0.5);
    }
  }
  return bases;
}
