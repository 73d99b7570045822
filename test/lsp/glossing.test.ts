import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../cli/run';
import { ORACC } from '../unit/features/marked';
import { at, span, startServer } from './client';

let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  const folder = scratchFolder({
    'own.atf': `${ORACC}1. zu-qa-zu\n#lem: zuqazu[a bird]N\n`,
    'akk.glo': '@lang akk\n@entry zuqaqu [a fish] N\n@form zu-qa-qa $zuqaqa\n@end entry\n',
  });
  server = await startServer({ folder, settings: { inline: { enabled: false } } });
});
afterAll(() => server.stop());

const ask = (method: string, uri: string, position) =>
  server.request(`textDocument/${method}`, { textDocument: { uri }, position });
const codes = async (uri: string) => (await server.diagnostics(uri)).map(({ code }) => code);

test('a text is lemmatised from the workspace and the tables, and its unknown words are visited', async () => {
  const second = `${ORACC.replace('X000001', 'X000002')}1. a-na\n`;
  const uri = await server.open(`${ORACC}1. a-na zu-qa-zu\n2. zu-qa-qa zu-qa-zu-qa\n${second}`);
  await server.command('emebal.lemmatise', uri, span(5));
  expect(server.text(uri)).toContain('zu-qa-zu\n#lem: ana[to]PRP; zuqazu[a bird]N\n2. zu-qa-qa zu-qa-zu-qa\n&');
  await server.command('emebal.lemmatiseText', uri, span(0));
  expect(server.text(uri)).toContain(`#lem: zuqaqu[a fish]N$zuqaqa; X\n${second}`);
  expect(server.text(uri).endsWith(second)).toBe(true);
  expect(await codes(uri)).toEqual([]);

  await server.command('emebal.nextUnlemmatised', uri, span(0));
  expect(server.shown.at(-1).selection).toEqual(span(8, 30, 8, 31));
  const highlights = await ask('documentHighlight', uri, at(8, 30));
  expect(highlights.map(({ range }) => range)).toEqual([span(7, 12, 7, 23), span(8, 30, 8, 31)]);
  const { items } = await ask('completion', uri, at(6, 6));
  expect(items[0].label).toBe('ana[to]PRP');
});

test('the hover starts with the gloss, and follows the settings', async () => {
  const uri = await server.open(`${ORACC}1. ŠE`);
  const hover = async () => (await ask('hover', uri, at(5, 4))).contents.value;
  await server.configure({ inline: { enabled: false }, gloss: { period: 'Old Babylonian', genre: 'letter' } });
  expect(await hover()).toMatch(/^\*\*\S+\*\* “barley”/);
  await server.configure({ inline: { enabled: false }, gloss: { period: 'Late Babylonian', genre: 'astronomical' } });
  expect(await hover()).toMatch(/^\*\*Addaru/);
});

test('an edit that leaves an entry stale gets a hint with a fix', async () => {
  const uri = await server.open(`${ORACC}1. a-na LUGAL\n#lem: ana[to]PRP; šarru[king]N`);
  await server.edit(uri, span(5, 8, 5, 13), 'DUMU');
  expect(await server.diagnostics(uri)).toMatchObject([{ code: 'stale-lemma', severity: 4 }]);
  const actions = await server.request('textDocument/codeAction', {
    textDocument: { uri },
    range: span(6, 20),
    context: { diagnostics: [] },
  });
  server.apply(actions.find(({ title }) => title.includes('māru')).edit);
  expect(await codes(uri)).toEqual([]);
});
