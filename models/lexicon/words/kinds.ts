/** Counts what the classifier of languages, periods and genres needs. */
import type { Word } from '../../../server/src/atf/tree';
import { CLASS_ROW, featuresOf, formOf } from '../../../server/src/lexicon/kind-model';
import type { Kind } from '../../../server/src/lexicon/kinds';
import { languageOfRow } from './entries';
import { isSetAside, kindOfPair, type Pair, withWords } from './pairs';
import { add, entryOf, type LemmaRow, wordsOfLines } from './rows';
import { kindOfSource } from './sources';

/** Lemmatised sources whose texts are not among the pairs. */
const FURTHER_SOURCES = /^(cams|ctij|dccmt|glass|obmc|obta|rimanum|epsd2_literary|epsd2_ur3|hit_tlhdig)/;
const LEAST_CLASS_SIZE = 1500;
const LEAST_COUNT = 4;

export function kindRows(pairs: readonly Pair[], lemmaRows: readonly LemmaRow[]): (string | number)[][] {
  const classes = new Map<string, Map<string, number>>();
  const count = (language: string, kind: Kind, words: readonly Word[], times: number): void => {
    const counts = entryOf(classes, `${language}\t${kind.period}\t${kind.genre}`, () => new Map());
    for (const word of words)
      if ((word.language ?? language).startsWith(language))
        for (const feature of featuresOf(formOf(word))) add(counts, feature, times);
  };

  // Many witnesses repeat one composition line for line.
  const distinct = new Map(pairs.map((pair) => [`${pair.group} ${pair.lines.join(' ')}`, pair]));
  const used = [...distinct.values()].filter((pair) => kindOfPair(pair) && !isSetAside(pair));
  for (const [pair, words] of withWords(used)) count(pair.lang, kindOfPair(pair)!, words, 1);
  for (const language of ['akk', 'sux', 'hit']) {
    const rows = lemmaRows.filter((row) => FURTHER_SOURCES.test(row.source) && languageOfRow(row) === language);
    const words = wordsOfLines(
      rows.map(({ form }) => form.replace(/ (?=-)|(?<=\.) /g, '')),
      language,
    );
    for (const [at, row] of rows.entries()) count(language, kindOfSource(row.source, row.tag)!, words[at]!, row.count);
  }

  const rows: (string | number)[][] = [];
  const features = new Map<string, { total: number; counts: string[] }>();
  for (const [name, counts] of classes) {
    const size = [...counts.values()].reduce((sum, each) => sum + each, 0);
    if (size < LEAST_CLASS_SIZE) continue;
    for (const [feature, times] of counts) {
      if (times === 0) continue;
      const entry = entryOf(features, feature, () => ({ total: 0, counts: [] }));
      // In a small class, one occurrence is worth keeping.
      entry.total += size < 20_000 ? times * LEAST_COUNT : times;
      entry.counts.push(`${rows.length}=${times}`);
    }
    rows.push([CLASS_ROW + rows.length, name, size]);
  }
  for (const [feature, { total, counts }] of features) if (total >= LEAST_COUNT) rows.push([feature, counts.join(' ')]);
  return rows;
}
