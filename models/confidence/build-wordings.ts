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
const MAX_CELLS = 14;
const LEAST_SHARE = 0.1;
/** So that no row is one editor's sentence. */
const LEAST_COUNT = 2;

const occurrences = new Map<string, (readonly string[])[]>();
for (const { text, segments } of tabletsOf('train')) {
  for (const { lines, english } of segments) {
    const keys = stretchesOf(text, lines).flatMap((stretch) =>
      stretch.lines.flat().flatMap((word) => wordingKeyOf(word, baseLanguage(stretch.language)) ?? []),
    );
    const words = [...new Set(comparable(english).match(ENGLISH_WORD))].filter((word) => !/^\d/.test(word));
    if (keys.length > MAX_SOURCE_WORDS) continue;
    for (const key of new Set(keys)) if (!occurrences.get(key)?.push(words)) occurrences.set(key, [words]);
  }
}

const rows = [...occurrences].flatMap(([key, translations]) => {
  const counts = new Map<string, number>();
  for (const words of translations) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const shareOf = (count: number): number => count / (translations.length + 1);
  const cells = [...counts]
    .filter(([, count]) => count >= LEAST_COUNT && shareOf(count) >= LEAST_SHARE)
    .sort((a, b) => b[1] - a[1] || b[0].length - a[0].length)
    .slice(0, MAX_CELLS)
    .map(([word, count]) => `${Math.floor(10 * shareOf(count))}${word}`);
  return cells.length > 0 ? [Buffer.from(`${[key, ...cells].join('\t')}\n`)] : [];
});
writeFileSync(
  installed('models/lexicon/wordings.tsv.gz'),
  gzipSync(Buffer.concat(rows.sort(Buffer.compare)), { level: 9 }),
);
console.log(`${rows.length} spellings.`);
