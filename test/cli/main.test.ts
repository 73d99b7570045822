import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { installed } from '../../server/src/folders';
import { mockHub } from '../fixtures/mock-hub';
import { BIN, emebal, jsonLines, scratchFolder } from './run';

const TABLET = '&X900001 = Test\n#project: demo\n#atf: lang akk\n1. a-na LUGAL\n';
const FAULTY = TABLET.replace('LUGAL', '[LUGAL');

test.each([
  [['frobnicate'], 'unknown command'],
  [['check'], 'missing required argument'],
  [['check', '--fast', '-'], "unknown option '--fast'"],
  [['translate', '--beams', '0', '-'], 'from 1 to 16'],
  [['translate', '--device', 'tpu', '-'], 'Allowed choices'],
  [['check', 'no-such.atf'], 'no-such.atf: there is no such file'],
])('%j is a wrong call', async (args, message) => {
  expect(await emebal(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a file in another encoding is named, and the rest of its folder is still done', async () => {
  const cwd = scratchFolder({
    'a.atf': Buffer.from(TABLET, 'utf16le'),
    'b.atf': Buffer.from(`${TABLET}2. ù\n`, 'latin1'),
    'deep/C.ATF': `\ufeff${FAULTY}`,
    '.hidden/d.atf': FAULTY,
  });
  const { code, stdout, stderr } = await emebal(['check', '.', '--format', 'json'], { cwd });
  expect(code).toBe(2);
  expect(stderr).toMatch(/a\.atf is not UTF-8.*\n.*b\.atf is not UTF-8/);
  expect(jsonLines(stdout)).toMatchObject([{ file: join('deep', 'C.ATF'), line: 4, column: 9 }]);
});

test('a model that is named is downloaded once, after its size is told, and then works offline', async () => {
  const folder = installed('models/compact');
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  const hub = await mockHub('scribe/copy', files);
  onTestFinished(hub.close);
  const env = { HF_ENDPOINT: hub.url, EMEBAL_HOME: scratchFolder() };
  const args = ['translate', '-', '--model', 'scribe/copy', '--input-format', 'compact', '--format', 'json'];
  const first = await emebal(args, { input: TABLET, env });
  expect(first.stderr).toMatch(/scribe\/copy is a download of \d+ MB/);
  expect(jsonLines(first.stdout)[0].translation).toMatch(/king/);
  hub.close();
  expect(await emebal(args, { input: TABLET, env })).toMatchObject({ code: 0, stdout: first.stdout });
  expect((await emebal(['models'], { env })).stdout).toContain('scribe/copy\tinstalled');
});

test('a slip in the path of a model folder asks no server', async () => {
  const hub = await mockHub('runs/frist', { 'config.json': Buffer.from('{}'), 'model.safetensors': Buffer.from('x') });
  onTestFinished(hub.close);
  const cwd = scratchFolder({ 'runs/first/config.json': '{}' });
  const result = await emebal(['translate', '-', '--model', 'runs/frist'], {
    input: TABLET,
    cwd,
    env: { HF_ENDPOINT: hub.url },
  });
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining('no model folder') });
  expect(hub.requests).toEqual([]);
});

test.runIf(spawnSync('strace', ['-o', '/dev/null', 'true']).status === 0)('translating opens no network socket', () => {
  const home = scratchFolder();
  const log = join(home, 'calls');
  // The product must turn onnxruntime's telemetry off by itself.
  const { ORT_DISABLE_TELEMETRY: _, ...env } = process.env;
  const strace = ['-f', '-s', '4096', '-o', log, '-e', 'trace=socket,connect,execve'];
  const { stdout } = spawnSync('strace', [...strace, process.execPath, BIN, 'translate', '-'], {
    input: TABLET,
    env: { ...env, EMEBAL_HOME: home },
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/king/);
  expect(readFileSync(log, 'utf8')).toContain('model-process');
  expect(readFileSync(log, 'utf8')).not.toContain('AF_INET');
});
