/** Builds the table of Akkadian verbs from the word table, by parsing each verb's attested spellings. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { lemmaKey, type Sense } from '../../../server/src/lexicon/gloss';
import { SortedRows } from '../../../server/src/lexicon/sorted-rows';
import { AkkadianVerbs } from '../../../server/src/lexicon/verbs/akkadian';
import { WordTable } from '../../../server/src/lexicon/word-table';
import { add, entryOf, writeRows } from './rows';

/** A spelling that fits no form better than this is irregular, or wrongly lemmatised. */
const PLAIN_FIT = 6;
/** Keeps a few words in a small collection from outweighing a large one. */
const LEAST_WORDS = 30_000;

interface Tally {
  readonly lemma: Sense;
  readonly periods: Map<string, number>;
  readonly forms: Map<string, boolean>;
}

const field = (counts: Iterable<readonly [string, number]>): string =>
  Array.from(counts, (each) => each.join('='))
    .sort()
    .join();

/** Reads the folder's Akkadian word table, and writes beside it. */
export function buildVerbs(folder: string): void {
  const table = new WordTable(new SortedRows(gunzipSync(readFileSync(join(folder, 'words-akk.tsv.gz')))));
  const tallies = new Map<string, Tally>();
  const wordsIn = new Map<string, number>();
  const groups = new Set<object>();
  for (const spelling of table.spellingsFrom('')) {
    if (/^[!#]/.test(spelling.key)) continue;
    for (const { sense, counts } of spelling.attestations())
      for (const { group, count } of counts) {
        if (groups.size < groups.add(group).size) add(wordsIn, group.period, group.words);
        if (sense.partOfSpeech !== 'V') continue;
        const tally = entryOf(tallies, lemmaKey(sense), () => ({ lemma: sense, periods: new Map(), forms: new Map() }));
        add(tally.periods, group.period, count);
        if (/^[\p{Ll}ʾ₀-₉-]+$/u.test(spelling.form)) tally.forms.set(spelling.form, group.period.endsWith('Assyrian'));
      }
  }

  const rows = [...tallies.values()].flatMap(({ lemma, periods, forms }) => {
    const alone = new AkkadianVerbs([{ lemma, periods: new Map(), habits: new Map() }]);
    if (alone.size === 0) return [];
    const habits = new Map<string, number>();
    for (const [form, assyrian] of forms) {
      const [fit] = alone.fits(form.split('-'), assyrian).sort((a, b) => a.cost - b.cost);
      if (!fit || fit.cost > PLAIN_FIT) continue;
      add(habits, fit.stem, 1);
      if (fit.vowel) add(habits, fit.vowel, 1);
    }
    const rates = [...periods].map(
      ([period, count]) =>
        [period, Number(((count * 1e5) / (wordsIn.get(period)! + LEAST_WORDS)).toPrecision(2))] as const,
    );
    return [[lemma.citation, lemma.guideWord, field(rates), field(habits)]];
  });
  writeRows(folder, 'words-verbs', rows);
}
