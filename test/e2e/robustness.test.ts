import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { isRunning, membersOf } from '../fixtures/processes';
import { PATIENTLY, Workbench } from './workbench';

const account = (count: number) => `&X900001 = Account\n#atf: lang akk\n1. a-na LUGAL\n2. ${count} UDU-MEŠ\n`;
const [HOST, SERVER, MODEL] = ['--type=extensionHost', 'emebal.cjs', 'model-process.cjs'];

let vs: Workbench;
const ours = (command: string) => membersOf(vs.server.pid, command);

/** Types another count of sheep, and waits for the English to have it. */
async function recount(window: Workbench, count: number) {
  await window.goTo(4, 4);
  await window.page.keyboard.press('Shift+ArrowRight');
  await window.page.keyboard.press('Shift+ArrowRight');
  await window.page.keyboard.insertText(`${count}`);
  await expect.poll(() => window.english(`2. ${count} UDU`), PATIENTLY).toMatch(new RegExp(`^[●◕◑○].*${count}`));
}

beforeAll(async () => {
  vs = await Workbench.start({ files: { 'a.atf': account(31), 'b.atf': account(32) } });
  await vs.command('Emebal: Preview Tablet');
  await vs.panel.locator('.machine:not(.pending)', { hasText: '31' }).waitFor();
});
afterEach(({ task }) => vs.keepFailure(task));
afterAll(() => vs?.stop());

test.each([
  ["the model's process", MODEL, 47],
  ['the language server', SERVER, 53],
])('when %s is killed, the English comes back in the editor and the panel', async (_, command, count) => {
  const before = ours(command);
  expect(before).not.toEqual([]);
  for (const pid of before) process.kill(pid, 'SIGKILL');
  await recount(vs, count);
  await vs.panel.locator('.machine:not(.pending)', { hasText: `${count}` }).waitFor();
  expect(await vs.statusItem.innerText()).toContain('compact');
});

test('two windows each keep their own English', async () => {
  const other = await vs.anotherWindow('b.atf');
  await recount(other, 64);
  await vs.page.bringToFront();
  await recount(vs, 75);
  expect(await other.english('2. 64 UDU')).toContain('64');
  expect(ours(SERVER)).toHaveLength(2);
});

test('no process outlives the editor, even one that is killed', async () => {
  const started = [...ours(SERVER), ...ours(MODEL)];
  expect(started.length).toBeGreaterThanOrEqual(4);
  for (const pid of ours(HOST)) process.kill(pid, 'SIGKILL');
  await expect.poll(() => started.filter(isRunning), PATIENTLY).toEqual([]);
});
