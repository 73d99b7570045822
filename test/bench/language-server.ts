/**
 * How long each feature takes through the built language server, from the editor's message to its answer.
 * `npx tsx test/bench/language-server.ts [FILE|FOLDER...]` adds a column for each file, and for one letter in each workspace.
 */
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { SUM } from '../../server/src/lsp/accounts-messages';
import { EDITION, PREVIEW } from '../../server/src/lsp/preview-messages';
import { SEARCH_SIGNS } from '../../server/src/lsp/search-messages';
import { INLINE, STATUS, VIEW } from '../../server/src/lsp/translation-messages';
import { at, span, startServer } from '../lsp/client';

const ROUNDS = 9;
const [letter] = readFileSync('media/sample.atf', 'utf8').split(/^(?=&)/m);
const body = letter.split('\n').filter((row) => /^\d+\. /.test(row));
const long = Array.from({ length: 30_000 }, (_, index) => body[index % body.length].replace(/\d+/, `${index + 1}`));
const paths = process.argv.slice(2);
const folders = paths.filter((path) => statSync(path).isDirectory());
const FILES = {
  'One letter': letter,
  '1,000 letters': Array.from({ length: 1000 }, (_, index) => letter.replace('900001', `${800_000 + index}`)).join(''),
  '30,000 lines': `${letter.slice(0, letter.indexOf('1. '))}${long.join('\n')}\n`,
  ...Object.fromEntries(
    paths.filter((path) => !folders.includes(path)).map((path) => [basename(path), readFileSync(path, 'utf8')]),
  ),
};
const CASES = [
  ...Object.entries(FILES).map(([name, source]) => ({ name, source, folder: undefined })),
  ...folders.map((folder) => ({ name: `One letter, in ${basename(folder)}`, source: letter, folder: resolve(folder) })),
];

async function measure(source: string, home: string, folder?: string): Promise<Map<string, number>> {
  const times = new Map<string, number[]>();
  async function timed(name: string, action: () => unknown): Promise<void> {
    const start = performance.now();
    await action();
    times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
  }

  const rows = source.split(/\r?\n/);
  const row = rows.findIndex(
    (text, index) =>
      index >= rows.length / 3 && /^\d+\.\s+[^[\]x]+ \S+\s*$/.test(text) && !rows[index + 1].startsWith('#'),
  );
  const settings = { inline: { preferMachine: true } };
  const server = await startServer({ settings, folder, env: { EMEBAL_HOME: home } });
  const uri = await server.open(source);
  const textDocument = { uri };
  const ask = (method: string, params = {}) => server.request(`textDocument/${method}`, { textDocument, ...params });
  const english = () =>
    server.notification(
      INLINE,
      ({ version, lines }) =>
        version === server.version(uri) && lines.some((line) => line.row === row && line.style !== 'stale'),
    );
  const idle = () => server.notification(STATUS, ({ waiting }) => waiting === 0);
  let end = rows[row].trimEnd().length;
  const type = async (text: string) => {
    await server.edit(uri, span(row, end), text);
    end += text.length;
  };

  await Promise.all([
    server.notify(VIEW, { uri, cursorRow: row, visible: [[row - 20, row + 20]] }),
    timed('Open, to the problems', () => server.diagnostics(uri)),
    timed('Open, to the first English', english),
  ]);
  await timed('Then, to the end of reading the workspace', () => server.request('workspace/symbol', { query: '?' }));
  await idle();

  const position = at(row, end - 1);
  const screen = span(Math.max(0, row - 20), 0, row + 20);
  const requests = {
    Hover: () => ask('hover', { position }),
    Completion: () => ask('completion', { position }),
    'Code actions': () => ask('codeAction', { range: span(row), context: { diagnostics: [] } }),
    'Colours of a screen': () => ask('semanticTokens/range', { range: screen }),
    'Colours of the file': () => ask('semanticTokens/full'),
    Outline: () => ask('documentSymbol'),
    Folding: () => ask('foldingRange'),
    'Catalogue links': () => ask('documentLink'),
    'Sum of a screen': () => server.request(SUM, { uri, range: screen }),
    'Search by signs': () => server.request(SEARCH_SIGNS, { query: 'a-na x be' }),
  };
  // Each request follows an edit, as it does in use, so that no answer comes whole from a cache.
  for (let round = 0; round < ROUNDS; round++) {
    await type('-ma');
    await timed('Keystroke, to the problems', () => server.diagnostics(uri));
    for (const [name, request] of Object.entries(requests)) await timed(name, request);
    await english();
    await idle();
    await type('-ni');
    await timed('Keystroke, to new English', english);
    await idle();
  }

  for (const view of ['lines', 'passages', 'interlinear']) {
    const drawn = (fits) => server.notification(EDITION, ({ texts }) => fits(JSON.stringify(texts)));
    await server.notify(PREVIEW, { shown: { uri, row, layout: { view, cuneiform: true } }, fresh: true });
    await server.notification(EDITION, ({ busy, texts }) => !busy && texts[0].start.includes(view));
    for (let round = 0; round < ROUNDS; round++) {
      const mark = `${view}${round}`;
      await type(` ($${mark}$)`);
      await timed(`Keystroke, to the panel's ${view}`, () => drawn((markup) => markup.includes(mark)));
    }
  }
  await server.notify(PREVIEW, {});
  await timed('Next doubtful line', () => server.command('emebal.nextDoubtful', uri, span(row)));
  const rewrites = {
    'Accept a draft': ['emebal.acceptTranslation', span(row)],
    'Lemmatise a line': ['emebal.lemmatise', span(row)],
    'Convert the file': ['emebal.convertToAccents', span(0)],
  } as const;
  for (const [name, [command, range]] of Object.entries(rewrites))
    await timed(name, () => server.command(command, uri, range).then(() => server.diagnostics(uri)));
  await server.stop();
  return new Map([...times].map(([name, all]) => [name, all.sort((a, b) => a - b)[all.length >> 1]]));
}

const home = mkdtempSync(join(tmpdir(), 'emebal-bench-'));
try {
  // The first run compiles the model, which a user waits for only once.
  await measure(letter, home);
  const columns: Map<string, number>[] = [];
  for (const { source, folder } of CASES) {
    rmSync(join(home, 'cache/hypotheses'), { recursive: true, force: true });
    columns.push(await measure(source, home, folder));
  }
  console.log(`| Milliseconds | ${CASES.map(({ name }) => name).join(' | ')} |\n|---|${'--:|'.repeat(columns.length)}`);
  for (const name of columns[0].keys())
    console.log(`| ${name} | ${columns.map((column) => column.get(name).toFixed(0)).join(' | ')} |`);
} finally {
  rmSync(home, { recursive: true });
}
