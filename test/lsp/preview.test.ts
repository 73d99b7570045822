import { afterAll, beforeAll, expect, test } from 'vitest';
import { EDITION, EXPORT, PREVIEW } from '../../server/src/lsp/preview-messages';
import { span, startServer } from './client';

const TABLET = '&X900001 = Test\n#atf: lang akk\n#atf: use unicode\n@obverse\n1. a-na LUGAL be-li₂-ia\n';
const layout = { view: 'lines', cuneiform: false };
const markupOf = (edition) => edition.texts.flatMap((text) => text.blocks.map((block) => block.markup)).join('');

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test('the edition fills with English, and follows edits and settings', async () => {
  const uri = await server.open(TABLET);
  const edition = (fits) => server.notification(EDITION, (each) => each.uri === uri && !each.busy && fits(each));
  await server.notify(PREVIEW, { shown: { uri, row: 0, layout }, fresh: true });
  expect(markupOf(await edition(() => true))).toMatch(/class="words">.*king/i);
  await server.edit(uri, span(5), '2. 17 UDU-MEŠ\n');
  expect(markupOf(await edition((each) => each.rowCount === 7))).toMatch(/aria-label="o 2".*class="words">.*17/);
  await server.configure({ preview: { cuneiformFont: 'Assurbanipal' } });
  expect((await edition((each) => each.cuneiformFont)).cuneiformFont).toBe('Assurbanipal');
});

test('an export has the same English in each format', async () => {
  const uri = await server.open(TABLET);
  const [html, csv, atf] = await Promise.all(
    ['html', 'csv', 'atf'].map((format) => server.request(EXPORT, { uri, format, layout })),
  );
  expect(atf.startsWith(TABLET)).toBe(true);
  const english = /^#tr\.en: (.*)$/m.exec(atf)[1];
  expect(csv).toContain(english);
  expect(html.replace(/<.*?>/g, '')).toContain(english);
});

test('with no model the edition still shows the text, and export is refused', async () => {
  const broken = await startServer({ settings: { model: { name: '/no/such/model' } } });
  try {
    const uri = await broken.open(TABLET);
    await broken.notify(PREVIEW, { shown: { uri, row: 0, layout }, fresh: true });
    const edition = await broken.notification(EDITION, (each) => !each.busy);
    expect(markupOf(edition)).toMatch(/LUGAL.*class="reason">[^<]*\/no\/such\/model/);
    await expect(broken.request(EXPORT, { uri, format: 'html', layout })).rejects.toThrow('/no/such/model');
  } finally {
    await broken.stop();
  }
});
