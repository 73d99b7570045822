/** What the translation path adds to the model's time, and how long a user waits. Needs `npm run build`. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from '../../server/src/atf/parse';
import { installed } from '../../server/src/folders';
import { Engine } from '../../server/src/inference/engine';
import { INLINE, VIEW } from '../../server/src/lsp/translation-messages';
import { Translator } from '../../server/src/translation/translator';
import { unitsOf } from '../../server/src/translation/units';
import { emebal } from '../cli/run';
import { span, startServer } from '../lsp/client';
import { CHOICE } from '../unit/translation/scripted';
import { childrenOf, peakMegabytes } from './translation/processes';

const home = mkdtempSync(join(tmpdir(), 'emebal-bench-'));
process.env.EMEBAL_HOME = home;

const source = readFileSync(process.argv[2] ?? installed('../shared/atf/oracc/pyoracc/SAA10.atf'), 'utf8');
const texts = parse(source).texts;
const all = texts.flatMap((text) => unitsOf(text, 'line'));
const rows: [string, string][] = [];
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The path runs on one thread beside the model's, so both are timed on one: the path by its CPU time. */
async function share() {
  process.env.EMEBAL_THREADS = '1';
  const engine = new Engine({ folder: installed('models/compact'), device: 'cpu', precision: 'auto' });
  await engine.ready();
  const translator = new Translator(CHOICE, { cache: false, createEngine: () => engine });
  await translator.translate(all.slice(0, 1000));
  const units = all.slice(1000, 6000);
  const before = process.cpuUsage();
  const total = await timed(() => translator.translate(units));
  const { user, system } = process.cpuUsage(before);
  translator.dispose();
  delete process.env.EMEBAL_THREADS;
  const outside = (user + system) / 1000;
  rows.push(['Outside the model, for one line', `${(outside / units.length).toFixed(2)} ms`]);
  rows.push(['The same, as a share of the time on one thread', `${((100 * outside) / total).toFixed(1)}%`]);
}

const whole = all.map(({ lines: [line] }) => line.source.replace(/^\S+\s+/, '')).filter((line) => !/[[\nx]/.test(line));
const tabletOf = (lines: string[]) =>
  `&X000001 = Bench\n#atf: lang akk\n#atf: use unicode\n@obverse\n${lines.map((line, at) => `${at + 1}. ${line}\n`).join('')}`;

async function commandLine() {
  const times: number[] = [];
  const input = tabletOf(whole.slice(0, 10));
  for (let run = 0; run < 3; run++) times.push(await timed(() => emebal(['translate', '-', '--no-cache'], { input })));
  rows.push(['`emebal translate`, ten lines, from a cold start', `${median(times).toFixed(0)} ms`]);
}

async function editor(lines: string[], name: string) {
  const server = await startServer();
  const text = tabletOf(lines);
  let uri: string;
  const drawn = (row: number) =>
    server.notification(
      INLINE,
      (params) =>
        params.version === server.version(uri) &&
        params.lines.some((line) => line.row === row && line.style !== 'stale'),
    );
  const opening = await timed(async () => {
    uri = await server.open(text);
    await server.notify(VIEW, { uri, cursorRow: 4, visible: [[0, 43]] });
    await drawn(43);
  });
  const typing: number[] = [];
  for (const line of whole.slice(-15)) {
    const range = span(4, 3, 4, server.text(uri).split('\n', 5)[4].length);
    typing.push(await timed(() => server.edit(uri, range, line).then(() => drawn(4))));
  }
  const megabytes = [server.pid, ...childrenOf(server.pid)].reduce((sum, pid) => sum + peakMegabytes(pid), 0);
  await server.stop();
  rm('hypotheses');
  rows.push([`Editor, ${name}: from opening to 40 lines of English`, `${opening.toFixed(0)} ms`]);
  rows.push([`Editor, ${name}: from a keystroke to its line's English`, `${median(typing).toFixed(0)} ms`]);
  rows.push([`Editor, ${name}: peak memory of the server and the model`, `${megabytes.toFixed(0)} MB`]);
}

const rm = (folder: string) => rmSync(join(home, 'cache', folder), { recursive: true, force: true });

await share();
await commandLine();
await editor(whole.slice(0, 40), '40 lines');
await editor(
  Array.from({ length: 30_000 }, (_, at) => whole[at % (whole.length - 15)]),
  'one text of 30,000 lines',
);
rmSync(home, { recursive: true });
console.log(['| Measure | Result |', '|---|--:|', ...rows.map((row) => `| ${row.join(' | ')} |`)].join('\n'));
