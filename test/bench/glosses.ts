/** Glosses, profiles and lemmatising: `npx tsx test/bench/glosses.ts`. */
import { readFileSync } from 'node:fs';
import { applyEdits } from '../../server/src/atf/edits';
import { parse, reparse } from '../../server/src/atf/parse';
import { LemmaHints } from '../../server/src/features/lemmas/hints';
import { type Lemmatisation, lemmatise } from '../../server/src/features/lemmas/lemmatise';
import { completeWord } from '../../server/src/features/word-completion';
import { WordGlosses } from '../../server/src/features/word-glosses';
import { wordHover } from '../../server/src/features/word-hover';
import { Workspace } from '../../server/src/features/workspace';
import { installed } from '../../server/src/folders';
import { profileOf } from '../../server/src/lexicon/profile';
import { wordTable } from '../../server/src/lexicon/word-table';

/** Does the work on each item. CPU time ticks too coarsely for one item, so the percentile is by the clock. */
function report<T>(what: string, items: readonly T[], work: (item: T) => unknown): void {
  const cpu = process.cpuUsage();
  const times = items.map((item) => {
    const start = performance.now();
    work(item);
    return performance.now() - start;
  });
  const { user, system } = process.cpuUsage(cpu);
  const slow = times.length > 1 ? `${times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)].toFixed(1)} ms` : '';
  console.log(`| ${what} | ${((user + system) / 1000 / items.length).toFixed(1)} ms | ${slow} |`);
}

const read = (name: string) => readFileSync(installed('../shared/atf', name), 'utf8').replace(/^#lem:.*\n/gm, '');
const textLines = (file) => file.texts.flatMap(({ lines }) => lines.filter(({ kind }) => kind === 'text'));
const places = (file, most: number) =>
  textLines(file)
    .flatMap((line) => line.content.words.map(({ start }) => ({ line: line.row, character: start + 1 })))
    .slice(0, most);

console.log('| Work | Mean CPU time | 95th percentile, by the clock |\n|---|--:|--:|');
report('Load the Akkadian table', ['akk'], wordTable);

const documents = new Map();
const glosses = new WordGlosses(new Workspace(documents));
const sample = parse('#atf: lang akk\n1. at,-t,ar-dam');
report('Load the signs, the classifier, the nouns and the verbs', [sample], (file) =>
  wordHover(file, { line: 1, character: 4 }, glosses),
);
for (const [what, name] of [
  ['Neo-Assyrian letters', 'oracc/pyoracc/SAA19_13.atf'],
  ['Old Babylonian letters', 'cdli/old-babylonian/AbB-primary.atf'],
  ['Ur III accounts', 'cdli/sumerian/tablet_chunk_09.atf'],
]) {
  const file = parse(read(name));
  report(`Hover on each word in turn: ${what}`, places(file, 1500), (at) => wordHover(file, at, glosses));
}

const starts = ['a-', 'i-', 'u₂-', 'LU', '{d}', '{m}', 'iš-p', 'a-n', 'DUMU-', 'li-'];
report(
  'Complete a word from its first sign',
  starts.map((start) => parse(`#atf: lang na\n1. ${start}`)),
  (file) => completeWord(file, { line: 1, character: file.rows[1].length }, glosses),
);

const bodies = textLines(parse(read('oracc/pyoracc/SAA17_03.atf'))).map(({ source }) => source.replace(/^\S+/, ''));
const header = (id: number) => `&X${String(id).padStart(6, '0')} = Letter\n#project: saao/saa17\n#atf: lang akk\n`;
for (const [what, size] of [
  ['1,000 texts', 15],
  ['one text', 15_000],
] as const) {
  const row = (at: number) => `${at % size ? '' : header(at)}${at + 1}.${bodies[at % bodies.length]}`;
  const bare = parse(Array.from({ length: 15_000 }, (_, at) => row(at)).join('\n'));
  let result: Lemmatisation;
  report(`Lemmatise 15,000 lines in ${what}`, [bare], (file) => (result = lemmatise(file, glosses)));

  const files = [parse(applyEdits(bare, result.edits))];
  for (let key = 0; key < 40; key++) {
    const end = { line: 3, character: files[key].rows[3].length };
    files.push(reparse(files[key], { range: { start: end, end }, newText: '-a' }));
  }
  const first = files.shift();
  const hints = new LemmaHints(first, glosses);
  const hover = (file) => {
    documents.set('large.atf', { file });
    wordHover(file, { line: 3, character: 4 }, glosses);
  };
  const after = `after a keystroke, 30,000 lines in ${what}`;
  report(`Profile ${after}`, files, (file) => profileOf(file.texts[0]));
  hints.problems();
  report(`Hints ${after}`, files, (file) => [hints.changed(file), hints.problems()]);
  hover(first);
  report(`Hover ${after}`, files, hover);
  documents.clear();
}
