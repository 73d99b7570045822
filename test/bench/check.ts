/** Parsing and checking, signs included. With pyoracc in `$EMEBAL_PYTHON`, it is timed on the same texts. Build first. */
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { check } from '../../server/src/atf/checks/check';
import { parse } from '../../server/src/atf/parse';
import { signCheck } from '../../server/src/lexicon/sign-check';
import { sharedFiles } from '../corpus/check-files';
import { span, startServer } from '../lsp/client';

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const checked = (file) => {
  check(file, { signs: signCheck });
  return file;
};
setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** What a checked file holds on to. */
function heapFor(source) {
  const used = () => {
    collect();
    return process.memoryUsage().heapUsed;
  };
  const held = [];
  (() => held.push(checked(parse(source))))();
  const before = used();
  held.length = 0;
  return before - used();
}

const figure = (value, digits = 0) => value.toLocaleString('en', { maximumFractionDigits: digits });
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const head = (...cells) => console.log(`\n| ${cells.join(' | ')} |\n|---${'|--:'.repeat(cells.length - 1)}|`);
const files = sharedFiles();
const sourcesIn = (folder) => files.filter(({ path }) => path.startsWith(folder)).map(({ read }) => read());
const rowsIn = (sources) => sources.reduce((sum, source) => sum + source.split('\n').length, 0);

function pyoracc(dialect, texts) {
  const script = resolve('test/bench/check_pyoracc.py');
  const input = JSON.stringify(texts.map((text) => [dialect, text]));
  const { status, stdout } = spawnSync(process.env.EMEBAL_PYTHON ?? 'python3', [script], {
    input,
    cwd: tmpdir(),
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  return status === 0 ? JSON.parse(stdout.trim().split('\n').at(-1)) : undefined;
}

console.log(`Loading the sign list and a first line: ${figure(milliseconds(() => checked(parse('1. a-na tuu'))))} ms`);
head('Collection', 'Lines', 'Lines/s, first time', 'Lines/s, words known', 'pyoracc, lines/s', 'First time ÷ pyoracc');
const speeds = (name, { rows, first, again, theirs }) => {
  const rates = [first, again, theirs].map((time) => (time ? figure((1000 * rows) / time) : '–'));
  row(name, figure(rows), ...rates, theirs ? figure(theirs / first, 1) : '–');
};
const together = { rows: 0, first: 0, again: 0, theirs: 0 };
for (const folder of ['cdli/sumerian', 'cdli/old-babylonian', 'oracc/pyoracc', 'oracc/adart1']) {
  // pyoracc stops at its first error, so it gets one text at a time, and both are timed on those that it accepts.
  const all = sourcesIn(folder).flatMap((source) => source.split(/^(?=&)/m));
  const seconds = pyoracc(folder.split('/')[0], all) ?? [];
  const texts = all.filter((_, at) => seconds[at] !== null);
  const [first, again] = [0, 1].map(() => milliseconds(() => texts.map((text) => checked(parse(text)).eol)));
  const times = { rows: rowsIn(texts), first, again, theirs: 1000 * seconds.reduce((sum, each) => sum + each, 0) };
  speeds(folder, times);
  for (const key in together) together[key] += times[key];
}
speeds('All', together);

const accounts = sourcesIn('cdli/sumerian').join('').split('\n', 30_000);
const contents = accounts.filter((line) => /^\d+'?\. /.test(line)).map((line) => line.replace(/^\S+/, ''));
const numbered = (count, each) =>
  Array.from({ length: count }, (_, at) => each(at + 1, contents[at % contents.length])).join('\n');
const ORACC = '&X000001 = Long\n#project: demo\n#atf: lang sux\n#atf: use mylines\n';
const SHAPES = {
  'Many texts': (rows) =>
    Array.from({ length: rows / accounts.length }, (_, copy) => accounts.join('\n').replace(/^&P/gm, `&P${copy}`)).join(
      '\n',
    ),
  'One text': (rows) => `&P900001 = Long\n#atf: lang sux\n@obverse\n${numbered(rows, (at, signs) => `${at}.${signs}`)}`,
  'One text with a translation': (rows) =>
    `${ORACC}@obverse\n${numbered(rows / 2, (at, signs) => `${at}.${signs}`)}\n@translation parallel en project\n@obverse\n${numbered(rows / 2, (at) => `${at}. Sheep.`)}`,
};

/** The median time from a letter, and from Enter, to the built language server's diagnostics. */
async function keystrokes(source) {
  const server = await startServer();
  const uri = await server.open(source);
  await server.diagnostics(uri);
  const rows = source.split('\n');
  const line = rows.findIndex((each, at) => at > 100 && /^\d/.test(each));
  const medians = [];
  for (const key of ['a', '\n']) {
    const times = [];
    while (times.length < 41) {
      await setTimeout(50);
      const start = performance.now();
      server.edit(uri, span(line, rows[line].length), key);
      await server.diagnostics(uri);
      times.push(performance.now() - start);
    }
    medians.push(times.sort((a, b) => a - b)[20]);
  }
  await server.stop();
  return medians;
}

head(
  '30,000 lines',
  'Full check, ms',
  'A letter, median ms',
  'Enter, median ms',
  'Ten times the lines: time',
  'memory',
);
for (const [name, shape] of Object.entries(SHAPES)) {
  const [small, large] = [shape(30_000), shape(300_000)];
  // Both sizes are timed with their words known.
  const [little, much] = [small, large].map(heapFor);
  const full = milliseconds(() => Array.from({ length: 5 }, () => checked(parse(small)).eol)) / 5;
  const tenfold = milliseconds(() => checked(parse(large))) / full;
  const [letter, enter] = await keystrokes(small);
  row(name, figure(full), figure(letter, 1), figure(enter, 1), figure(tenfold, 1), figure(much / little, 1));
}
