/** Counts the readings of the training corpus into `readings.tsv`: `npx tsx models/lexicon/build-readings.ts`. */
import { writeFileSync } from 'node:fs';
import { baseLanguage } from '../../server/src/atf/languages';
import { Mark } from '../../server/src/atf/tree';
import { installed } from '../../server/src/folders';
import { USES } from '../../server/src/lexicon/sign-readings';
import { signOf } from '../../server/src/lexicon/signs';
import { CORPUS, rowsOf } from '../training/corpus';
import { readLemmaRows, wordsOfLines } from './words/rows';

/** An unlisted reading that fewer of CDLI's texts have is more likely a slip than a convention. */
const MIN_WITNESSES = 3;

interface Pair {
  readonly text: string;
  readonly collection: string;
  readonly lang: string;
  readonly lines: readonly string[];
}

const readings = new Map<string, { counts: number[]; listed: boolean; witnesses: Set<string> }>();

function count(lines: readonly string[], language: string, cdliText?: string): void {
  for (const word of wordsOfLines(lines, language).flat()) {
    const column = USES.findIndex((use) => use === baseLanguage(word.language ?? ''));
    for (const sign of column < 0 ? [] : word.signs) {
      if (sign.marks & Mark.PartlyBroken || (sign.kind !== 'value' && sign.kind !== 'name')) continue;
      const seen = readings.get(sign.reading) ?? {
        counts: USES.map(() => 0),
        listed: signOf({ ...sign, qualifier: undefined }) !== undefined,
        witnesses: new Set(),
      };
      seen.counts[column]!++;
      if (cdliText && /[aeiu]/i.test(sign.reading)) seen.witnesses.add(cdliText);
      readings.set(sign.reading, seen);
    }
  }
}

for (const { text, collection, lang, lines } of rowsOf<Pair>('train', CORPUS)) {
  count(lines, lang, collection.includes('cdli') ? text : undefined);
}
// The lemma table has periods and genres, and nearly all the Hittite, that the translated texts lack.
for (const { form, tag } of readLemmaRows()) count([form], tag);

const rows = [...readings]
  .filter(([, { listed, witnesses }]) => listed || witnesses.size >= MIN_WITNESSES)
  .map(([reading, { counts }]) => [reading, ...counts].join('\t'))
  .sort();
writeFileSync(installed('models/lexicon/readings.tsv'), `${rows.join('\n')}\n`);
console.log(`${rows.length} readings`);
