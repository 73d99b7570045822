import { expect, test } from 'vitest';
import { ownTranslations } from '../../server/src/atf/alignment';
import { parse } from '../../server/src/atf/parse';
import { filesAt, readText } from '../../server/src/features/atf-files';
import { blocksOf, entriesIn } from '../../server/src/features/edition/blocks';
import { typeset } from '../../server/src/features/edition/typeset';

test('in real files, the edition has every line, word and translation exactly once', async () => {
  const faults: string[] = [];
  let lineCount = 0;
  for (const path of await filesAt('../shared/atf')) {
    const source = await readText(path).catch(() => '');
    for (const text of parse(source).texts) {
      const lines = text.lines.filter((line) => line.kind === 'text');
      lineCount += lines.length;
      for (const by of ['line', 'passage'] as const) {
        const entries = entriesIn(blocksOf(text, by));
        const rows = entries.flatMap((entry) => entry.lines.map(({ row }) => row)).sort((a, b) => a - b);
        if (rows.join() !== lines.map(({ row }) => row).join())
          faults.push(`${path}:${text.firstRow + 1} lines by ${by}`);
        if (entries.flatMap((entry) => entry.own).length !== ownTranslations(text).length)
          faults.push(`${path}:${text.firstRow + 1} translations by ${by}`);
      }
      for (const line of lines) {
        const set = new Set(typeset(line, text.header, 'akk').flatMap((group) => group.words));
        if (line.content.words.some((word, index) => word.signs.length > 0 && !set.has(index)))
          faults.push(`${path}:${line.row + 1} words`);
      }
    }
  }
  expect(lineCount).toBeGreaterThan(10_000);
  expect(faults).toEqual([]);
});
