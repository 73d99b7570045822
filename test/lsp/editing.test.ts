import { afterAll, beforeAll, expect, test } from 'vitest';
import { SEARCH_SIGNS } from '../../server/src/lsp/search-messages';
import { scratchFolder } from '../cli/run';
import { CDLI, ORACC } from '../unit/features/marked';
import { at, span, startServer } from './client';

let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  server = await startServer({ folder: scratchFolder({ 'saved.atf': `${CDLI}@reverse\r\n1. ur-{d}nin-pirig\r\n` }) });
});
afterAll(() => server.stop());

const ask = (method: string, uri: string, params = {}) =>
  server.request(`textDocument/${method}`, { textDocument: { uri }, ...params });

test('an unknown reading is reported, and its quick fix mends it', async () => {
  const uri = await server.open(`${ORACC}1. a-na LUGLA`);
  expect(await server.diagnostics(uri)).toMatchObject([{ code: 'unknown-sign', range: span(5, 8, 5, 13) }]);
  const [fix] = await ask('codeAction', uri, { range: span(5, 9), context: { diagnostics: [] } });
  server.apply(fix.edit);
  expect(server.text(uri)).toBe(`${ORACC}1. a-na LUGAL`);
  expect(await server.diagnostics(uri)).toEqual([]);
});

test('Enter gives the next number, and a tag takes it back', async () => {
  const uri = await server.open(`${ORACC}1. a-na`);
  async function type(ch: string, from, position) {
    await server.edit(uri, { start: from, end: from }, ch);
    for (const edit of await ask('onTypeFormatting', uri, { ch, position, options: {} }))
      await server.edit(uri, edit.range, edit.newText);
  }
  await type('\n', at(5, 7), at(6, 0));
  expect(server.text(uri)).toBe(`${ORACC}1. a-na\n2. `);
  await type('@', at(6, 3), at(6, 4));
  expect(server.text(uri)).toBe(`${ORACC}1. a-na\n@`);
});

test('commands convert and renumber', async () => {
  const uri = await server.open(`${CDLI}1. sza3\n1. e2`);
  await server.command('emebal.renumber', uri);
  await server.command('emebal.convertToUnicode', uri);
  expect(server.text(uri)).toBe(`${CDLI}#atf: use unicode\n1. ša₃\n2. e₂`);
});

test('completion, colour, outline, folds and links are served', async () => {
  const uri = await server.open(`${CDLI}@obverse\n1. 3(disz) ša₃`);
  const { items } = await ask('completion', uri, { position: at(3, 14) });
  expect(items.map(({ label }) => label)).toContain('sza3');
  expect((await ask('semanticTokens/range', uri, { range: span(3, 0, 4, 0) })).data.slice(0, 3)).toEqual([3, 3, 7]);
  expect(await ask('documentSymbol', uri)).toMatchObject([{ children: [{ name: 'obverse' }] }]);
  expect(await ask('foldingRange', uri)).toHaveLength(2);
  expect(await ask('documentLink', uri)).toHaveLength(1);
});

test('saved files are searched by word, by name and by signs', async () => {
  const uri = await server.open('1. ur-{d}nin-[piriŋ]');
  const found = await ask('references', uri, { position: at(0, 4), context: { includeDeclaration: true } });
  expect(found.map((each) => each.uri)).toEqual([uri, expect.stringMatching(/saved\.atf$/)]);
  const symbols = await server.request('workspace/symbol', { query: 'P900001' });
  expect(symbols.at(-1).location.uri).toMatch(/saved\.atf$/);
  const saved = { label: 'r 1', line: '1. ur-{d}nin-pirig' };
  expect((await server.request(SEARCH_SIGNS, { query: 'lik AN x PIRIG' })).hits).toMatchObject([{ uri }, saved]);
  expect((await server.request(SEARCH_SIGNS, { uri, range: span(0, 0, 1, 0) })).hits).toHaveLength(2);
  expect(await server.request(SEARCH_SIGNS, { query: 'x' })).toHaveProperty('refusal');
});
