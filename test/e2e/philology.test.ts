import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { PATIENTLY, Workbench } from './workbench';

const TABLETS = `&P000001 = Account
#atf: lang sux
@tablet
@obverse
1. 4(u) udu
2. 3(u) udu
3. szunigin 1(gesz2) udu

&P000002 = Letter
#atf: lang akk-x-oldbab
@tablet
@obverse
1. usz-ta-bi-la-kum
`;
let vs: Workbench;

beforeAll(async () => {
  vs = await Workbench.start({ files: { 'tablets.atf': TABLETS }, settings: { 'emebal.inline.enabled': false } });
});
afterEach(({ task }) => vs.keepFailure(task));
afterAll(() => vs?.stop());

test('selecting entries shows their sum in the status bar', async () => {
  await vs.goTo(5);
  await vs.page.keyboard.press('Shift+ArrowDown');
  await vs.page.keyboard.press('Shift+ArrowDown');
  const sum = vs.page.locator('.statusbar-item', { hasText: 'Sum:' });
  await expect.poll(() => sum.innerText(), PATIENTLY).toContain('70 = 1(gesz2) 1(u)');
  await vs.page.keyboard.press('ArrowRight');
  await sum.waitFor({ state: 'hidden' });
});

test('a total that disagrees says so', async () => {
  await vs.goTo(7, 15);
  const hover = await vs.hover();
  await expect
    .poll(() => hover.innerText(), PATIENTLY)
    .toContain('The total is 60, but the 2 entries above add up to 70.');
  await vs.page.keyboard.press('Escape');
});

test('a verb’s hover gives its form, lemma and parse', async () => {
  await vs.goTo(13, 8);
  const hover = await vs.hover();
  await expect.poll(() => hover.innerText(), PATIENTLY).toMatch(/Analysis: uštābilakkum.*Š perfect/);
  expect(await hover.innerText()).toContain('wabālu');
});
