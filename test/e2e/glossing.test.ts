import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { ORACC } from '../unit/features/marked';
import { PATIENTLY, Workbench } from './workbench';

let vs: Workbench;

beforeAll(async () => {
  vs = await Workbench.start({
    files: { 'letter.atf': `${ORACC}1. a-na LUGAL\n2. zu-qa-zu-qa aṭ-ṭar-dam\n` },
    settings: { 'emebal.inline.enabled': false },
  });
});
afterEach(({ task }) => vs.keepFailure(task));
afterAll(() => vs?.stop());

test('the hover glosses a word and parses a verb', async () => {
  const hoverAt = async (line: number, column: number, expected: RegExp) => {
    await vs.goTo(line, column);
    const hover = await vs.hover();
    await expect.poll(() => hover.innerText(), PATIENTLY).toMatch(expected);
    await vs.page.keyboard.press('Escape');
  };
  await hoverAt(6, 11, /šarru “king” · noun.*𒈗 LUGAL/s);
  await hoverAt(7, 19, /Analysis: aṭṭardam/);
});

test('a text is lemmatised in one undo step, and an unknown word’s entry is found and completed', async () => {
  const { keyboard } = vs.page;
  const before = await vs.text();
  await vs.command('Emebal: Lemmatise Text');
  await expect.poll(() => vs.text(), PATIENTLY).toMatch(/#lem: ana\[to\]PRP; šarru\[king\]N\n2\..*\n#lem: X; /);
  await keyboard.press('Control+z');
  await expect.poll(() => vs.text(), PATIENTLY).toBe(before);
  await keyboard.press('Control+Shift+z');

  await vs.goTo(1);
  await vs.command('Emebal: Go to Next Unknown Lemma');
  await expect.poll(() => vs.cursorLine(), PATIENTLY).toBe(9);
  await keyboard.press('Control+Space');
  await vs.page.locator('.suggest-widget .monaco-list-row', { hasText: 'cannot be lemmatised' }).click();
  await expect.poll(() => vs.text(), PATIENTLY).toContain('#lem: u; ');
});
