import { afterAll, beforeAll, expect, test } from 'vitest';
import { INLINE, STATUS, VIEW } from '../../server/src/lsp/translation-messages';
import { scratchFolder } from '../cli/run';
import { tablet } from '../unit/translation/scripted';
import { at, span, startServer } from './client';

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  const edition = '&P000009 = Other\n#atf: lang akk\n@obverse\n1. ṭup-pi DUMU-ia\n#tr.en: A letter from my boy\n';
  server = await startServer({ folder: scratchFolder({ 'edition.atf': edition }) });
});
afterAll(() => server.stop());

async function view(source: string) {
  const uri = await server.open(source);
  await server.notify(VIEW, { uri, cursorRow: 4, visible: [[0, 30]] });
  return uri;
}
const drawn = async (uri: string, fits) =>
  (await server.notification(INLINE, (p) => p.uri === uri && p.version === server.version(uri) && fits(p.lines))).lines;
const fresh = (count: number) => (lines) => lines.filter(({ style }) => style !== 'stale').length === count;
const hover = async (uri: string, row: number) =>
  (await server.request('textDocument/hover', { textDocument: { uri }, position: at(row, 4) })).contents.value;

test('English is drawn beside the lines and follows the typing', async () => {
  const uri = await view(tablet(['a-na LUGAL', '[x x x]', '3 UDU']));
  expect(await drawn(uri, fresh(2))).toMatchObject([
    { row: 4, text: expect.stringMatching(/king/) },
    { row: 6, text: expect.stringMatching(/3|three/i) },
  ]);
  expect(await server.notification(STATUS, ({ device, waiting }) => device && waiting === 0)).toMatchObject({
    model: 'compact',
    device: 'cpu, int8',
  });
  await server.edit(uri, span(6, 3, 6, 4), '17');
  expect((await drawn(uri, fresh(2)))[1].text).toMatch(/17|seventeen/i);
});

test("the workspace's own translation wins, and the hover has both", async () => {
  const uri = await view(tablet('ṭup-pi DUMU-ia'));
  const [line] = await drawn(uri, (lines) => lines[0]?.style === 'own');
  expect(line.text).toBe('A letter from my boy  (P000009 o 1)');
  expect(await hover(uri, 4)).toMatch(/Translated in.*edition.*Machine translation/s);
});

test("a hover's link accepts its English as a draft, which never counts as the scholar's", async () => {
  const uri = await view(tablet(['a-na LUGAL EN-ia', 'a-na LUGAL EN-ia']));
  const [{ text }] = await drawn(uri, fresh(2));
  const markdown = await hover(uri, 4);
  expect(markdown).toMatch(/confidence/);
  const [target] = JSON.parse(decodeURIComponent(/command:emebal\.acceptTranslation\?([^)]+)\)/.exec(markdown)[1]));
  await server.command('emebal.acceptTranslation', uri, target.range, target);
  expect(
    server
      .text(uri)
      .split('\n')
      .find((row) => row.startsWith('#tr.en:')),
  ).toContain(text);
  expect(await drawn(uri, fresh(1))).toMatchObject([{ text, style: expect.not.stringMatching('own') }]);
});

test('English that the line no longer has is not accepted', async () => {
  const uri = await view(tablet('a-na LUGAL'));
  await server.command('emebal.acceptTranslation', uri, span(4), { alternative: 'to the old wording' });
  expect(server.text(uri)).toBe(tablet('a-na LUGAL'));
});

test("accepting a text fills what is missing and leaves the scholar's alone", async () => {
  const source = `${tablet('a-na LUGAL')}#tr.en: mine\n2. EN-ia\n3. ARAD-ka\n`;
  const uri = await view(source);
  const actions = (row: number) =>
    server.request('textDocument/codeAction', {
      textDocument: { uri },
      range: span(row),
      context: { diagnostics: [] },
    });
  const commandsAt = async (row: number) => (await actions(row)).map((action) => action.command?.command);
  expect(await commandsAt(4)).not.toContain('emebal.acceptTranslation');
  expect(await commandsAt(6)).toEqual(expect.arrayContaining(['emebal.acceptTranslation', 'emebal.acceptText']));
  await server.command('emebal.acceptTranslation', uri, span(4));
  expect(server.text(uri)).toBe(source);
  await server.command('emebal.acceptText', uri, span(4));
  expect(server.text(uri).match(/^#tr\.en:.*/gm)).toEqual(['#tr.en: mine', expect.any(String), expect.any(String)]);
});

test('the next doubtful line is selected', async () => {
  const uri = await view(tablet(['a-na LUGAL', 'qwrt-zxv plgh-mnb']));
  await server.command('emebal.nextDoubtful', uri, span(4));
  expect(server.shown.at(-1)).toMatchObject({ uri, selection: span(5, 3) });
});

test('with no Hittite model, the hover offers the download', async () => {
  expect(await hover(await view(tablet('nu LUGAL-uš e-ku-zi', 'hit')), 4)).toContain('(command:emebal.downloadModel?');
});

test('inline English can be turned off, and a missing model is reported while checking goes on', async () => {
  const uri = await view(tablet('a-na [LUGAL'));
  await drawn(uri, fresh(1));
  await server.configure({ inline: { enabled: false } });
  await drawn(uri, (lines) => lines.length === 0);
  await server.configure({ model: { name: '/no/such/model' } });
  expect((await server.notification(STATUS, ({ error }) => error)).error).toContain('/no/such/model');
  expect(await server.diagnostics(uri)).not.toEqual([]);
});

test('an editor that sends no view gets inlay hints', async () => {
  const plain = await startServer();
  const uri = await plain.open(tablet('a-na LUGAL'));
  const hints = await plain.request('textDocument/inlayHint', { textDocument: { uri }, range: span(0, 0, 5, 0) });
  await plain.stop();
  expect(hints).toMatchObject([{ position: at(4, 13), label: expect.stringMatching(/king/) }]);
});
