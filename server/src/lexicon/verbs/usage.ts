/** What the lemmatised texts show of each Akkadian verb: when it is used, in which stems, and with which vowels. */
import type { Sense } from '../gloss';
import { affinity, type Period } from '../kinds';
import { rowsNamed } from '../sorted-rows';

export interface Verb {
  readonly lemma: Sense;
  /** Attestations in each period, per 100,000 words. */
  readonly periods: ReadonlyMap<string, number>;
  /** How many of its spellings have each stem (`D`), and each vowel in a tense of the G stem (`present:a`). */
  readonly habits: ReadonlyMap<string, number>;
}

/** A form's stem without its infixes, and its tense and root vowel where the verb's class decides that. */
export interface Habit {
  readonly stem: string;
  readonly vowel: string | undefined;
}

/** The part of all verb forms that are in each stem. */
const STEM_SHARES = new Map([
  ['G', 0.6],
  ['D', 0.2],
  ['Š', 0.1],
  ['N', 0.1],
]);
/** How many spellings it takes for a verb's own habits to count as much as those of all verbs. */
const STEM_DOUBT = 4;
const VOWEL_DOUBT = 3;
const FREQUENCY_WEIGHT = 0.55;
const RAREST = 0.05;

function countsOf(field = ''): Map<string, number> {
  return new Map(
    field
      .split(',')
      .filter(Boolean)
      .map((each) => [each.split('=')[0]!, Number(each.split('=')[1])]),
  );
}

/** The rows are `citation, guide word, period=rate,…, habit=count,…`. */
export function bundledVerbs(): Verb[] {
  return rowsNamed('words-verbs')
    .startingWith('')
    .map(([citation = '', guideWord = '', periods, habits]) => ({
      lemma: { citation, guideWord, sense: '', partOfSpeech: 'V' },
      periods: countsOf(periods),
      habits: countsOf(habits),
    }));
}

/** What speaks against a verb in a period, and against this stem and vowel of it. Less than nothing if it is common. */
export function usageCost({ periods, habits }: Verb, period: Period, { stem, vowel }: Habit): number {
  let rate = RAREST;
  for (const [own, each] of periods) {
    // Old Assyrian has citation forms of its own, such as qabāʾu for qabû.
    const foreign =
      own !== period && (own === 'Old Assyrian' || (own.endsWith('Assyrian') && period === 'Old Babylonian'));
    rate +=
      each * affinity({ period, genre: 'letter' }, { period: own as Period, genre: 'letter' }) * (foreign ? 0.05 : 1);
  }
  const count = (key: string): number => habits.get(key) ?? 0;
  const share = STEM_SHARES.get(stem)!;
  const forms = [...STEM_SHARES.keys()].reduce((sum, each) => sum + count(each), 0);
  let likelihood = (count(stem) + STEM_DOUBT * share) / (forms + STEM_DOUBT) / share;
  if (vowel) {
    const seen = [...'aiu'].reduce((sum, each) => sum + count(vowel.slice(0, -1) + each), 0);
    likelihood *= (3 * count(vowel) + VOWEL_DOUBT) / (seen + VOWEL_DOUBT);
  }
  return -FREQUENCY_WEIGHT * Math.log(rate) - 0.7 * Math.log(likelihood);
}
