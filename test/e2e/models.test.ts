import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { T5_BASE } from '../../server/src/translation/models/catalogue';
import { mockHub } from '../fixtures/mock-hub';
import { PATIENTLY, Workbench } from './workbench';

const BUNDLED = 'models/compact';
const MISSING = '/no/such/[model](command:emebal.openSample)';

let hub: Awaited<ReturnType<typeof mockHub>>;
let vs: Workbench;

beforeAll(async () => {
  // The bundled model stands in for the published one, so its Hittite is nonsense.
  const files = Object.fromEntries(readdirSync(BUNDLED).map((name) => [name, readFileSync(`${BUNDLED}/${name}`)]));
  hub = await mockHub(T5_BASE, files);
  vs = await Workbench.start({
    files: {
      'a.atf':
        '&X900001 = Letter\n#atf: lang akk\n1. a-na LUGAL\n\n&X900002 = Ritual\n#atf: lang hit\n1. nu LUGAL-uš e-ku-zi\n',
      '.vscode/settings.json': JSON.stringify({
        'emebal.model.name': MISSING,
        'emebal.model.byLanguage': { hit: T5_BASE, akk: MISSING },
        'emebal.model.runtime': '/no/such/runtime',
      }),
    },
    env: { HF_ENDPOINT: hub.url },
    trusted: false,
  });
});
afterEach(({ task }) => vs.keepFailure(task));
afterAll(async () => {
  await vs?.stop();
  hub?.close();
});

test("an untrusted folder's settings choose no model and download none", async () => {
  await vs.restricted.waitFor();
  await expect.poll(() => vs.english('1. a-na LUGAL'), PATIENTLY).toMatch(/king/i);
  expect(await vs.statusItem.innerText()).toContain('compact');
  expect(hub.requests).toEqual([]);
});

test('the hover of a Hittite line offers a model, which is downloaded only after a yes', async () => {
  await vs.goTo(7, 8);
  await (await vs.hover()).getByText('Download it').click();
  const question = await vs.notification('is a download of');
  expect(hub.requests).toEqual([]);
  await question.getByRole('button', { name: 'Download' }).click();
  await expect.poll(() => vs.statusItem.innerText(), PATIENTLY).toContain('t5base');
  await expect.poll(() => vs.english('1. nu LUGAL'), PATIENTLY).not.toContain('not installed');
  await vs.command('Notifications: Clear All Notifications');
});

test('a model is switched to a folder on this machine', async () => {
  cpSync(BUNDLED, vs.path('mine'), { recursive: true });
  await vs.statusItem.click();
  await vs.pick('A folder on this machine');
  const input = vs.page.locator('.quick-input-box input');
  await expect.poll(() => input.inputValue(), PATIENTLY).toMatch(/^\/.*\/$/);
  await input.fill(`${vs.path('mine')}/`);
  await vs.page.locator('.quick-input-list .monaco-list-row', { hasText: '..' }).waitFor();
  await vs.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await vs.page.locator('.quick-input-title', { hasText: 'Use ' }).waitFor();
  await vs.pick('Every language');
  await vs.open('a.atf');
  await vs.page.keyboard.press('Control+a');
  await vs.page.keyboard.insertText('1. a-na LUGAL EN-ia');
  await expect.poll(() => vs.statusItem.innerText(), PATIENTLY).toContain('mine · cpu');
  await expect.poll(() => vs.english('1. a-na LUGAL EN-ia'), PATIENTLY).toMatch(/^[●◕◑○].*king/i);
});

test('once the folder is trusted its settings hold, and one message says that its model is missing', async () => {
  await vs.trust();
  const message = await vs.notification('There is no model folder');
  expect(await message.count()).toBe(1);
  expect(await message.locator('.notification-list-item-message a').count()).toBe(0);
});
