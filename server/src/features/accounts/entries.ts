/** Reads a line of an account as amounts of goods. */
import type { Inline, Word } from '../../atf/tree';
import { type Quantity, quantitiesOf } from '../../lexicon/measures';
import { keyOf } from '../../lexicon/numerals/digits';
import { DATED } from '../../lexicon/numerals/terms';
import type { Measure } from '../../lexicon/numerals/units';

/** A `rate` is so much each, and a `date` numbers a day, a year or a time. Neither is added up. */
export type Role = 'entry' | 'total' | 'rate' | 'date';

export interface Amount {
  readonly quantity: Quantity;
  readonly role: Role;
  /** The quantity's own, except that shekels of oil or onions are a capacity. */
  readonly measure: Measure | 'count';
  /** The first word after it, or the empty string. It may be a name as well as goods. */
  readonly goods: string;
  readonly goodsWord: Word | undefined;
}

const TOTAL = /^(?:šu-?ni[gŋ]in₂?|šu-lagab|pa[bp])(?:-b[aei]₆?)?$/;

const EACH = /-(?:ta|ta-am₃|a-a|ta-a-an)$/;
const POURED = /^(?:i₃|šum₂|naga|kaš|zi₃|dabin|ninda|lal₃|gazi|mun|ga|eša)(?:-|$)/;

/** Words between a measure and its goods. */
const OF_MEASURE = /^(?:gur|gan₂)$/;

export function isTotalWord({ signs }: Word): boolean {
  // Every word of a file comes through here, so most are ruled out by a letter.
  return 'šŠpP'.includes(signs[0]?.reading[0] ?? '.') && TOTAL.test(keyOf(signs));
}

function read(words: readonly Word[], language: string): Amount[] {
  const quantities = quantitiesOf(words, language);
  if (quantities.length === 0) return [];
  const keys = words.map(({ signs }) => keyOf(signs));
  const total = words.findIndex(isTotalWord);
  return quantities.map((quantity, at) => {
    const { first, last, measure, terms, ordinal } = quantity;
    const end = quantities[at + 1]?.first ?? words.length;
    let next = last + 1;
    while (next < end && OF_MEASURE.test(keys[next]!)) next++;
    const goodsWord = next < end && !isTotalWord(words[next]!) ? words[next] : undefined;
    const goods = goodsWord ? keys[next]! : '';
    const dated = ordinal || terms[0]!.before.length > 0 || (measure === 'count' && DATED.test(keys[first - 1] ?? ''));
    const each = EACH.test(keys[last]!) || (measure !== 'count' && goods.endsWith('-ta') && POURED.test(goods));
    const role = dated ? 'date' : each ? 'rate' : total >= 0 && total < first ? 'total' : 'entry';
    const poured = terms.length === 1 && terms[0]!.unit === 'gin₂' && POURED.test(goods);
    return { quantity, role, measure: poured ? 'capacity' : measure, goods, goodsWord };
  });
}

const known = new WeakMap<Inline, { readonly language: string; readonly amounts: readonly Amount[] }>();

export function amountsOf(content: Inline, language: string): readonly Amount[] {
  if (known.get(content)?.language !== language)
    known.set(content, { language, amounts: read(content.words, language) });
  return known.get(content)!.amounts;
}
