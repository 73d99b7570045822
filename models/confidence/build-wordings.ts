/** Builds models/lexicon/wordings.tsv.gz from the training pairs. A cell is a share in tenths, then an English word. */
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { baseLanguage } from '../../server/src/atf/languages';
import { installed } from '../../server/src/folders';
import { comparable } from '../../server/src/translation/chrf';
import { stretchesOf } from '../../server/src/translation/stretches';
import { ENGLISH_WORD, wordingKeyOf } from '../../server/src/translation/wordings';
import { tabletsOf } from '../training/corpus';

/** In a long sentence every word stands beside every other, which says little about any. */
const MAX_SOURCE_WORDS = 40;
const MAX_CELLS = 10;
const LEAST_SHARE = 0.1;
/** So that no row is one editor's sentence. */
const LEAST_OCCURRENCES = 2;
const ROUNDS = 3;

interface Row {
  occurrences: number;
  /** How often each English word is owed to this spelling. */
  counts: Map<string, number>;
}

const table = new Map<string, Row>();
const pairs: { rows: Row[]; words: string[] }[] = [];
for (const { text, segments } of tabletsOf('train')) {
  for (const { lines, english } of segments) {
    const keys = stretchesOf(text, lines).flatMap((stretch) =>
      stretch.lines.flat().flatMap((word) => wordingKeyOf(word, baseLanguage(stretch.language)) ?? []),
    );
    if (keys.length > MAX_SOURCE_WORDS) continue;
    const rows = [...new Set(keys)].map((key) => {
      if (!table.has(key)) table.set(key, { occurrences: 0, counts: new Map() });
      return table.get(key)!;
    });
    for (const row of rows) row.occurrences++;
    pairs.push({
      rows,
      words: [...new Set(comparable(english).match(ENGLISH_WORD))].filter((word) => !/^\d/.test(word)),
    });
  }
}

const shareOf = (count: number, { occurrences }: Row): number => count / (occurrences + 1);

// An English word is shared out among its sentence's spellings by their claims to it. Otherwise each word of a formula
// would vouch for the whole, and a line that only starts the formula would be finished.
for (let round = 0; round < ROUNDS; round++) {
  const next = new Map([...table.values()].map((row) => [row, new Map<string, number>()]));
  for (const { rows, words } of pairs) {
    const counts = rows.map((row) => next.get(row)!);
    for (const word of words) {
      const claims = rows.map((row) => (round === 0 ? 1 : shareOf(row.counts.get(word) ?? 0, row) ** 2));
      const total = round === 0 ? 1 : claims.reduce((sum, claim) => sum + claim, 0);
      for (const [at, claim] of claims.entries())
        if (claim > total / 100) counts[at]!.set(word, (counts[at]!.get(word) ?? 0) + claim / total);
    }
  }
  for (const [row, counts] of next) row.counts = counts;
}

const rows = [...table].flatMap(([key, row]) => {
  const cells = [...row.counts]
    .filter(([, count]) => row.occurrences >= LEAST_OCCURRENCES && shareOf(count, row) >= LEAST_SHARE)
    .sort((a, b) => b[1] - a[1] || b[0].length - a[0].length)
    .slice(0, MAX_CELLS)
    .map(([word, count]) => `${Math.floor(10 * shareOf(count, row))}${word}`);
  return cells.length > 0 ? [Buffer.from(`${[key, ...cells].join('\t')}\n`)] : [];
});
writeFileSync(
  installed('models/lexicon/wordings.tsv.gz'),
  gzipSync(Buffer.concat(rows.sort(Buffer.compare)), { level: 9 }),
);
console.log(`${rows.length} spellings.`);
