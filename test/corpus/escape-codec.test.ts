import { expect, test } from 'vitest';
import { CORPUS, rowsOf } from '../../models/training/corpus';
import { escapeText, plainIndices, unescapeText } from '../../server/src/translation/formats/escape-codec';

test("the T5-base's codec gives back every line of the corpus, up to NFC and plain digits", () => {
  const lines = ['train', 'dev', 'test'].flatMap((split) =>
    rowsOf(split, CORPUS).flatMap((row) => [...row.lines, row.en]),
  );
  const plain = (line) => plainIndices(line.normalize('NFC')).replace(/[\t\n]/g, ' ');
  expect(lines.length).toBeGreaterThan(400_000);
  expect(lines.filter((line) => unescapeText(escapeText(line)) !== plain(line))).toEqual([]);
});
