import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { CDLI, ORACC } from '../unit/features/marked';
import { PATIENTLY, Workbench } from './workbench';

let vs: Workbench;

beforeAll(async () => {
  vs = await Workbench.start({
    files: {
      'letter.atf': `${ORACC}@obverse\n1. a-na LUGLA\n2. [be]-li₂#-ia 3 {d}UTU`,
      'receipt.atf': `${CDLI}@obverse\n1. 3(disz) udu\n2. ki ur-{d}nin-gir2-su-ta\n`,
    },
    settings: { 'emebal.inline.enabled': false },
  });
});
afterEach(({ task }) => vs.keepFailure(task));
afterAll(() => vs?.stop());

test('restored and damaged signs, numbers, determinatives and logograms differ in colour', async () => {
  const spans = vs.page.locator('.view-line', { hasText: 'UTU' }).locator('span > span');
  const colours = () =>
    spans.evaluateAll((all) => {
      const pieces = ['be', 'li₂', '3', 'd', 'UTU', 'ia'].map((text) =>
        all.find((span) => span.textContent.includes(text)),
      );
      return new Set(pieces.map((span) => getComputedStyle(span).color)).size;
    });
  await expect.poll(colours, PATIENTLY).toBe(6);
});

test('a quick fix mends an unknown reading', async () => {
  await vs.page.locator('.squiggly-error').waitFor();
  await vs.goTo(7, 10);
  // VS Code's own request for the bulb would cancel ours.
  await vs.page
    .locator('.editor-instance [class*="codicon-"][class*="light"][class*="bulb"]:visible')
    .first()
    .waitFor();
  await vs.page.keyboard.press('Control+.');
  await vs.page.locator('.action-widget .focused', { hasText: 'Change to LUGAL' }).waitFor();
  await vs.page.keyboard.press('Enter');
  await expect.poll(() => vs.text(), PATIENTLY).toContain('1. a-na LUGAL');
});

test('Enter gives the next number, completion spells a reading, and a tag takes the number back', async () => {
  const { keyboard } = vs.page;
  const lastLine = async () => (await vs.lines()).at(-1).text;
  await keyboard.press('Control+End');
  await keyboard.press('Enter');
  await expect.poll(lastLine, PATIENTLY).toBe('3. ');
  await keyboard.type('sza2', { delay: 100 });
  await vs.page.locator('.suggest-widget .focused', { hasText: 'ša₂' }).waitFor();
  await keyboard.press('Tab');
  await expect.poll(lastLine, PATIENTLY).toBe('3. ša₂');
  await keyboard.press('Enter');
  await expect.poll(lastLine, PATIENTLY).toBe('4. ');
  await keyboard.type('@');
  await expect.poll(lastLine, PATIENTLY).toBe('@');
  await keyboard.type('rev', { delay: 100 });
  await vs.page.locator('.suggest-widget .focused', { hasText: '@reverse' }).waitFor();
  await keyboard.press('Tab');
  await expect.poll(lastLine, PATIENTLY).toBe('@reverse');
});

test('a conversion is one undo step', async () => {
  const before = await vs.text();
  await vs.command('Emebal: Convert to ASCII');
  await expect.poll(() => vs.text(), PATIENTLY).toContain('[be]-li2#-ia');
  await vs.page.keyboard.press('Control+z');
  await expect.poll(() => vs.text(), PATIENTLY).toBe(before);
});

test('a search by signs finds other readings in another file, and goes there', async () => {
  await vs.command('Emebal: Search by Signs');
  await vs.page.locator('.quick-input-title', { hasText: 'Search by Signs' }).waitFor();
  await vs.page.keyboard.type('AN NIN x KUŠ');
  await vs.page.keyboard.press('Enter');
  await vs.page.locator('.quick-input-list .monaco-list-row', { hasText: 'P900001 = Sample · o 2' }).click();
  await vs.page.locator('.monaco-editor.focused[data-uri$="receipt.atf"]').waitFor();
  await expect.poll(() => vs.cursorLine(), PATIENTLY).toBe(5);
});
