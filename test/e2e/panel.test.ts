import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { violationsIn } from './axe';
import { PATIENTLY, THEMES, Workbench } from './workbench';

const SAMPLE = readFileSync('media/sample.atf', 'utf8');
const HOSTILE = `&X900003 = <img src=x onerror="document.title='run'"> [a](command:emebal.openSample)
#atf: lang akk
#note: <script>document.title='run'</script>
1. a-na LUGAL
#tr.en: <b>bold</b>
#tr.ar: إلى الملك
2. ṭup-pi
#tr.en: tablet
3. EN-ia
@translation labeled en project
@(3) [b](command:emebal.openSample) <b>bold</b>
`;
/** Ten rows a text. */
const THOUSAND = Array.from(
  { length: 1000 },
  (_, index) =>
    `&X${800000 + index} = Receipt ${index}\n#atf: lang sux\n#atf: use unicode\n@obverse\n1. ${(index % 9) + 1}(diš) udu\n2. ki ab-ba-ta\n3. lugal-e\n@reverse\n1. šu ba-ti\n\n`,
).join('');
const FAR = `&X900004 = Far\n#atf: lang akk\n${'1. a-na LUGAL\n#tr.en: To the king\n'.repeat(600)}
&X900005 = Gibberish\n#atf: lang akk\n2. qwrt-zxv plgh-mnb\n`;

let vs: Workbench;
const entry = (label: string) => vs.panel.getByRole('group', { name: label, exact: true }).first();
const button = (name: string) => vs.panel.getByRole('button', { name, exact: true });
const frame = async () => (await (await vs.panel.locator('body').elementHandle())!.ownerFrame())!;
const settled = () => vs.panel.locator('body:not(.busy) .machine:not(.pending)').first().waitFor();

async function show(view: string) {
  await button(view).click();
  await vs.panel.locator(`.text.${view.toLowerCase()}`).first().waitFor();
  await settled();
}

/** The titles of the texts that are on the panel's screen. */
function titlesInSight() {
  return vs.panel.locator('#scroller').evaluate((view) => {
    const { top, bottom } = view.getBoundingClientRect();
    return [...view.querySelectorAll('.text')]
      .filter((text) => text.getBoundingClientRect().bottom > top && text.getBoundingClientRect().top < bottom)
      .map((text) => text.querySelector('h2')!.textContent!);
  });
}

async function exportAs(format: string, name: string) {
  await button('Export…').click();
  await vs.pick(format);
  const input = vs.page.locator('.quick-input-box input');
  await expect.poll(() => input.inputValue(), PATIENTLY).toBe(vs.path(name));
  await input.press('Enter');
  await vs.notification(`Exported ${name}`);
  await vs.command('Notifications: Hide Notifications');
  return readFileSync(vs.path(name), 'utf8');
}

beforeAll(async () => {
  vs = await Workbench.start({
    files: { 'sample.atf': SAMPLE, 'hostile.atf': HOSTILE, 'thousand.atf': THOUSAND, 'new.atf': '', 'far.atf': FAR },
  });
  await vs.command('Emebal: Preview Tablet');
  await settled();
});
afterEach(({ task }) => vs.keepFailure(task));
afterAll(() => vs?.stop());

test('line by line, it sets the tablet with the English that the editor shows', async () => {
  expect(await vs.panel.locator('h2').allTextContents()).toEqual(['Letter about horses', 'Receipt for barley']);
  expect(await entry('o 10').locator('.source').textContent()).toBe('30 ERIM-MEŠ ina uru⸢kal⸣-[ha]');
  for (const [label, source] of [
    ['o 1', '1. a-na LUGAL'],
    ['o 9', '9. A-MEŠ'],
    ['o 10', '10. 30 ERIM'],
  ] as const) {
    const english = await entry(label).locator('.machine .words').textContent();
    await expect.poll(async () => (await vs.english(source)).slice(1), PATIENTLY).toBe(english);
  }
});

test('passages join lines, and the interlinear view glosses words under their cuneiform', async () => {
  await show('Passages');
  expect(await vs.panel.locator('.entry').count()).toBeLessThan(await vs.panel.locator('.line').count());
  await show('Interlinear');
  await button('Cuneiform').click();
  const word = entry('o 1').locator('.word').nth(1);
  await expect.poll(() => word.textContent(), PATIENTLY).toMatch(/^𒈗LUGAL šarru king/);
  const fonts = () => vs.panel.locator('body').evaluate(() => [...document.fonts].map((font) => font.status));
  await expect.poll(fonts, PATIENTLY).toContain('loaded');
});

test('axe finds nothing in any view or theme', async () => {
  for (const view of ['Interlinear', 'Passages', 'Lines']) {
    await show(view);
    expect(await violationsIn(await frame())).toEqual([]);
  }
  await button('Cuneiform').click();
  for (const theme of Object.keys(THEMES) as (keyof typeof THEMES)[]) {
    await vs.theme(theme);
    await vs.panel.locator(`body[data-vscode-theme-name="${THEMES[theme].label}"]`).waitFor();
    expect(await violationsIn(await frame())).toEqual([]);
  }
});

test('a click or Enter goes to the line, and the panel follows the cursor', async () => {
  await entry('o 7').click();
  await expect.poll(() => vs.cursorLine(), PATIENTLY).toBe(16);
  await vs.goTo(12);
  await entry('o 4').and(vs.panel.locator('[aria-current]')).waitFor();
  await vs.panel.locator('#scroller').press('ArrowDown');
  await vs.page.keyboard.press('Enter');
  await expect.poll(() => vs.cursorLine(), PATIENTLY).toBe(13);
});

test('an edit changes its own line and leaves the others in place', async () => {
  const other = await entry('o 10').elementHandle();
  await vs.goTo(13);
  await vs.page.keyboard.press('End');
  await vs.page.keyboard.type('\n5a. 7 UDU-MEŠ');
  await expect.poll(() => entry('o 5a').locator('.machine:not(.pending)').textContent(), PATIENTLY).toMatch(/7|seven/i);
  expect(await other!.evaluate((element) => element.isConnected)).toBe(true);
  await vs.command('File: Revert File');
  await entry('o 5a').waitFor({ state: 'detached' });
});

test('it exports a page that needs nothing else, a table and ATF', async () => {
  expect(await exportAs('CSV', 'sample.csv')).toContain('sample.atf,X900001,Letter about horses,9,o 1,');
  expect(await exportAs('ATF', 'sample-draft.atf')).toMatch(/1\. a-na LUGAL be-li₂-ia\n#tr\.en: .*king/i);
  await exportAs('HTML', 'sample.html');
  const page = await vs.page.context().browser()!.newPage();
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(vs.path('sample.html')).href);
  expect(await page.locator('.entry').allTextContents()).toEqual(await vs.panel.locator('.entry').allTextContents());
  expect(await violationsIn(page.mainFrame())).toEqual([]);
  expect(requests).toHaveLength(1);
  await page.close();
});

test('markup in a file stays text, and no inline script could run', async () => {
  await vs.page.locator('.editor-instance .monaco-editor').first().click();
  await vs.open('hostile.atf');
  await expect.poll(() => vs.panel.locator('h2').first().textContent(), PATIENTLY).toContain('<img src=x');
  expect(await vs.panel.locator('#texts :is(img, script, a, b)').count()).toBe(0);
  expect(await vs.panel.locator('.own [lang=ar]').evaluate((words) => getComputedStyle(words).direction)).toBe('rtl');
  const ran = await vs.panel.locator('body').evaluate((body) => {
    body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ran).toBe(false);
});

test('and so it does in a hover', async () => {
  await vs.goTo(9, 5);
  const hover = await vs.hover();
  await expect.poll(() => hover.innerText(), PATIENTLY).toMatch(/\[b\]\(command:emebal.openSample\) <b>bold<\/b>/);
  const links = await hover.locator('a[data-href]').evaluateAll((all) => all.map((link) => link.dataset.href));
  expect(links.filter((link) => !link.startsWith('command:emebal.acceptTranslation'))).toEqual([]);
  expect(await hover.locator('img, b').count()).toBe(0);
  await vs.page.keyboard.press('Escape');
});

test('a letter typed from nothing appears as it is typed', async () => {
  await vs.open('new.atf');
  await vs.panel.getByRole('status').filter({ hasText: 'Type a line' }).waitFor();
  await vs.page.keyboard.type('1. a-na LUGAL ');
  await expect.poll(() => entry('1').locator('.machine:not(.pending)').textContent(), PATIENTLY).toMatch(/king/i);
  await expect.poll(() => vs.english('1. a-na LUGAL'), PATIENTLY).toMatch(/king/i);
  await vs.command('File: Revert File');
});

test('in a thousand texts, it and the editor scroll each other, and it holds only a few', async () => {
  await vs.open('thousand.atf');
  await vs.goTo(7005);
  await expect.poll(titlesInSight, PATIENTLY).toContain('Receipt 700');
  expect(await vs.panel.locator('.text').count()).toBeLessThan(100);

  await vs.panel.locator('#scroller').evaluate((view) => view.scrollTo(0, view.scrollHeight / 4));
  const together = async () => {
    const [, second] = await titlesInSight();
    return /Receipt 2\d\d/.test(second ?? '') && (await vs.text()).includes(second!);
  };
  await expect.poll(together, PATIENTLY).toBe(true);

  const [top] = await titlesInSight();
  await vs.page.locator('.editor-instance .monaco-editor').first().hover();
  const scrolled = async () => {
    await vs.page.mouse.wheel(0, 200);
    return (await titlesInSight())[0];
  };
  await expect.poll(async () => ((await scrolled()) ?? '') > top!, PATIENTLY).toBe(true);
});

test('Next doubt reaches a line far beyond those that it holds, and keeps the focus', async () => {
  await vs.open('far.atf');
  await expect.poll(titlesInSight, PATIENTLY).toContain('Far');
  await button('Next doubt').click();
  await entry('2').and(vs.panel.locator(':focus')).waitFor();
  await expect.poll(() => vs.text(), PATIENTLY).toContain('Gibberish');
  expect(await titlesInSight()).toContain('Gibberish');
});

test('it comes back after a reload, in the same view', async () => {
  await vs.page.locator('.editor-instance .monaco-editor').first().click();
  await vs.open('sample.atf');
  await expect.poll(titlesInSight, PATIENTLY).toContain('Letter about horses');
  await show('Passages');
  await Promise.all([vs.page.waitForEvent('load'), vs.command('Developer: Reload Window')]);
  await vs.panel.locator('.text.passages .machine:not(.pending)').first().waitFor();
  expect(await button('Passages').getAttribute('aria-pressed')).toBe('true');
});

test('it goes on working when the editors are closed', async () => {
  await vs.page.locator('.editor-instance .monaco-editor').first().click();
  await vs.command('View: Close All Editors in Group');
  await vs.page.locator('.editor-instance .monaco-editor').waitFor({ state: 'detached' });
  await show('Interlinear');
  expect(await vs.panel.locator('h2').first().textContent()).toBe('Letter about horses');
});
