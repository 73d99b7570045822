import { afterEach, beforeEach, expect, test } from 'vitest';
import manifest from '../../package.json';
import { span, startServer } from './client';

const HEADER = '&X900001 = Test\n#project: demo\n#atf: lang akk\n#atf: use unicode\n@obverse\n';
const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);

let server: Awaited<ReturnType<typeof startServer>>;
beforeEach(async () => {
  server = await startServer();
});
afterEach(() => server.stop());

test('a problem comes and goes with the typing, and with the document', async () => {
  const uri = await server.open(`${HEADER}1. a-na [LUGAL\n`);
  expect(await server.diagnostics(uri)).toMatchObject([
    { code: 'unclosed-bracket', severity: 1, range: span(5, 8, 5, 9) },
  ]);
  await server.edit(uri, span(5, 14), ']');
  expect(await server.diagnostics(uri)).toEqual([]);
  await server.edit(uri, span(5, 14, 5, 15), '');
  expect(await server.diagnostics(uri)).toHaveLength(1);
  await server.notify('textDocument/didClose', { textDocument: { uri } });
  const last = await server.notification('textDocument/publishDiagnostics', ({ version }) => version === undefined);
  expect(last.diagnostics).toEqual([]);
});

test('a quick fix mends its problem', async () => {
  const uri = await server.open(`${HEADER}@revrese\n`);
  const actions = await server.request('textDocument/codeAction', {
    textDocument: { uri },
    range: span(5, 2),
    context: { diagnostics: [] },
  });
  server.apply(actions.find(({ isPreferred }) => isPreferred).edit);
  expect(server.text(uri)).toBe(`${HEADER}@reverse\n`);
});

test('settings apply to open documents at once, and a wrong one is named', async () => {
  const uri = await server.open(`${HEADER}1. a-na [LUGAL\n`);
  expect(codesOf(await server.diagnostics(uri))).toEqual(['unclosed-bracket']);
  await server.configure({ check: { disabled: ['unclosed-bracket'] }, model: { beams: 'many' } });
  await server.notification('textDocument/publishDiagnostics', ({ diagnostics }) => diagnostics.length === 0);
  expect(server.messages).toEqual([expect.stringContaining('emebal.model.beams')]);
});

test('a flood of problems is cut short, and says so', async () => {
  const lines = Array.from({ length: 2500 }, (_, i) => `${i + 1}. a- -na\n`);
  const diagnostics = await server.diagnostics(await server.open(HEADER + lines.join('')));
  expect(diagnostics).toHaveLength(2001);
  expect(diagnostics.at(-1).message).toMatch("Only 2000 of this file's 2500");
});

test('every command of the server is in the manifest, and needs an open file', async () => {
  const { commands } = server.capabilities.executeCommandProvider;
  expect(manifest.contributes.commands.map(({ command }) => command)).toEqual(expect.arrayContaining(commands));
  await expect(server.command('emebal.renumber', 'untitled:none')).rejects.toThrow('needs an open ATF file');
});
