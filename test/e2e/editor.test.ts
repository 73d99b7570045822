import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { PATIENTLY, Workbench } from './workbench';

const MACHINE = /^[●◕◑○]\S/;
let vs: Workbench;

beforeAll(async () => {
  vs = await Workbench.start({ files: { 'sample.atf': readFileSync('media/sample.atf', 'utf8') } });
});
afterEach(({ task }) => vs.keepFailure(task));
afterAll(() => vs?.stop());

test('a tablet gets English inline, and the status bar names the model and the device', async () => {
  await expect.poll(() => vs.english('1. a-na LUGAL'), PATIENTLY).toMatch(/^[●◕◑○].*king/i);
  await expect.poll(() => vs.statusItem.innerText(), PATIENTLY).toMatch(/compact · cpu, int8/);
});

test('the English follows an edit and its undoing', async () => {
  await expect.poll(() => vs.english('10. 30 ERIM'), PATIENTLY).toMatch(/30|thirty/i);
  await vs.goTo(19, 5);
  await vs.page.keyboard.press('Delete');
  await vs.page.keyboard.type('5');
  await expect.poll(() => vs.english('10. 50 ERIM'), PATIENTLY).toMatch(/^[●◕◑○].*(50|fifty)/i);
  await vs.command('File: Revert File');
  await expect.poll(() => vs.english('10. 30 ERIM'), PATIENTLY).toMatch(/^[●◕◑○].*(30|thirty)/i);
});

test('a hover gives the word and the line', async () => {
  await vs.goTo(9, 11);
  const hover = await vs.hover();
  await expect.poll(() => hover.innerText(), PATIENTLY).toMatch(/šarru[\s\S]*confidence/i);
  await vs.page.keyboard.press('Escape');
});

test('a draft is accepted as the English that was drawn, and one undo takes it out', async () => {
  await vs.goTo(11);
  await expect.poll(() => vs.english('3. lu-u DI-mu'), PATIENTLY).toMatch(MACHINE);
  const drawn = (await vs.english('3. lu-u DI-mu')).slice(1);
  const before = await vs.text();
  await vs.command('Emebal: Accept Machine Draft for Line or Selection');
  await expect.poll(() => vs.text(), PATIENTLY).toContain(`#tr.en: ${drawn}`);
  await vs.page.keyboard.press('Control+z');
  await expect.poll(() => vs.text(), PATIENTLY).toBe(before);
});

test('the toggle hides the English and brings it back', async () => {
  await vs.command('Emebal: Toggle Inline English');
  await expect.poll(async () => (await vs.lines()).map((line) => line.english).join(''), PATIENTLY).toBe('');
  await vs.command('Emebal: Toggle Inline English');
  await expect.poll(() => vs.english('1. a-na LUGAL'), PATIENTLY).toMatch(MACHINE);
});

test('the sample opens as an unsaved copy, with English', async () => {
  await vs.command('Emebal: Open Sample Tablet');
  await vs.page.locator('.monaco-editor[data-uri^="untitled:"]').waitFor();
  await expect.poll(() => vs.english('1. a-na LUGAL'), PATIENTLY).toMatch(MACHINE);
});
