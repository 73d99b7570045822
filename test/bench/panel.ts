/** What one redrawing of the panel costs the server after a keystroke, in small and large files. */
import { readFileSync } from 'node:fs';
import { parse, reparse } from '../../server/src/atf/parse';
import { VIEWS, type View } from '../../server/src/features/edition/layout';
import { LiveEdition } from '../../server/src/features/edition/live-edition';
import { WordGlosses } from '../../server/src/features/word-glosses';
import type { Translation } from '../../server/src/translation/types';

const KEYSTROKES = 20;
const [letter] = readFileSync('media/sample.atf', 'utf8').split(/^(?=&)/m);
const body = letter.indexOf('@obverse');
const FILES = {
  'One letter': letter,
  '20 letters': letter.repeat(20),
  '1,000 letters': letter.repeat(1000),
  'One long text': letter + letter.slice(body).repeat(1400),
};

/** The model is left out: every unit has this English at once. */
const translation: Translation = {
  english: 'Good health to the king, my lord!',
  language: 'akk',
  confidence: 0.6,
  shade: 'fair',
  calibrated: true,
  reasons: [],
  doubts: [],
  alternatives: [],
  parts: [],
};

function milliseconds(source: string, view: View): number {
  const edition = new LiveEdition({ known: () => translation, want() {} }, new WordGlosses());
  let file = parse(source);
  const line = file.rows.findIndex((row, at) => at >= file.rows.length / 2 && /^\d+\. /.test(row));
  const times = Array.from({ length: KEYSTROKES }, () => {
    const end = { line, character: file.rows[line].length };
    file = reparse(file, { range: { start: end, end }, newText: '-ma' });
    const before = process.cpuUsage();
    JSON.stringify(edition.around({ uri: 'untitled:a', file }, line, { view, cuneiform: true }));
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return times.sort((a, b) => a - b)[KEYSTROKES / 2];
}

console.log(
  `| File | Rows | ${Object.values(VIEWS)
    .map((name) => `${name} (ms)`)
    .join(' | ')} |\n|---|--:|--:|--:|--:|`,
);
for (const [name, source] of Object.entries(FILES)) {
  const cells = (Object.keys(VIEWS) as View[]).map((view) => milliseconds(source, view).toFixed(1));
  console.log(`| ${name} | ${source.split('\n').length} | ${cells.join(' | ')} |`);
}
