import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { ModelError } from '../../../server/src/errors';
import { installed } from '../../../server/src/folders';
import { recall, remember } from '../../../server/src/inference/device-choice';
import { Engine } from '../../../server/src/inference/engine';
import { agrees, isFaster } from '../../../server/src/inference/probe';
import { scratchFolder } from '../../cli/run';
import { translatorOf } from './in-process';
import { linesOf, tinyT5 } from './tiny-t5';

vi.mock('node:child_process', async (original) => {
  const real = await original<typeof import('node:child_process')>();
  return { ...real, fork: vi.fn(real.fork) };
});

const engines: Engine[] = [];
const children = () => vi.mocked(fork).mock.results.map(({ value }) => value);
const model = () => tinyT5({ generation: { num_beams: 3 } }).folder;

function start(options = {}) {
  const statuses = [];
  const all = { folder: model(), device: 'cpu', precision: 'auto', ...options } as const;
  engines.push(new Engine(all, (status) => statuses.push(status)));
  return { engine: engines.at(-1), statuses, options: all };
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  for (const engine of engines.splice(0)) engine.dispose();
  vi.mocked(fork).mockClear();
});

it('starts only when needed, and gives each overlapping call its own results, on several cores', async () => {
  vi.stubEnv('EMEBAL_THREADS', '3');
  const { engine, options } = start();
  expect(await engine.translate([])).toEqual([]);
  expect(children()).toHaveLength(0);
  const inputs = linesOf(1500, 12);
  const calls = await Promise.all([0, 500, 1000].map((from) => engine.translate(inputs.slice(from, from + 500))));
  expect(calls.flat()).toEqual(await (await translatorOf(options.folder, { precision: 'int8' }))(inputs));
  expect(await engine.ready()).toMatchObject({ device: 'cpu', precision: 'int8' });
  expect(children()).toHaveLength(1);
});

it('lets one line overtake thousands', async () => {
  const { engine } = start();
  await engine.ready();
  const many = engine.translate(linesOf(8000, 100)).then(() => 'many');
  await Promise.resolve();
  expect(await Promise.race([many, engine.translate(['a']).then(() => 'one')])).toBe('one');
  engine.dispose();
  await expect(many).rejects.toThrow(ModelError);
  await expect(engine.translate(['a'])).rejects.toThrow(ModelError);
  expect(children()).toHaveLength(1);
});

it('carries on after its process is killed, at work or at rest', async () => {
  const { engine, statuses } = start();
  const inputs = linesOf(150);
  const expected = await engine.translate(inputs);
  const interrupted = engine.translate(inputs);
  children()[0].kill('SIGKILL');
  expect(await interrupted).toEqual(expected);
  children()[1].kill('SIGKILL');
  await vi.waitUntil(() => statuses.length === 4, 60_000);
  expect(await engine.translate(inputs)).toEqual(expected);
  expect(statuses.map((status) => status?.device)).toEqual(['cpu', undefined, 'cpu', undefined, 'cpu']);
});

it('gives up on a process that always crashes', async () => {
  const runtime = scratchFolder({ 'index.js': 'process.exit(9)' });
  await expect(start({ runtime }).engine.translate(['a'])).rejects.toThrow(/cannot run: its process ended with code 9/);
  expect(children()).toHaveLength(3);
});

it('reports a damaged model once, and works when it is mended', async () => {
  const { engine, options } = start();
  writeFileSync(join(options.folder, 'generation_config.json'), '{');
  await expect(engine.translate(['a'])).rejects.toThrow(/damaged: generation_config\.json/);
  expect(children()).toHaveLength(1);
  writeFileSync(join(options.folder, 'generation_config.json'), '{"max_new_tokens": 3}');
  expect((await engine.translate(['a']))[0]).toHaveLength(1);
});

it('falls back to the CPU from a device that is not there, and says so', async () => {
  const { engine } = start({ device: 'cuda' });
  expect((await engine.translate(['a']))[0]).toHaveLength(3);
  expect(await engine.ready()).toMatchObject({
    device: 'cpu',
    precision: 'int8',
    fallback: expect.stringMatching(/^cuda failed/),
  });
});

it('starts on the device it remembers, and forgets one that fails', async () => {
  const options = { folder: model(), device: 'auto', precision: 'auto' } as const;
  remember(options, 'cuda');
  expect((await start(options).engine.ready()).fallback).toMatch(/^cuda/);
  expect(recall(options)).toBe('cpu');
});

it('probes only after a while, and only once', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const { engine, options } = start({ device: 'auto' });
  await engine.translate(['abc']);
  expect(children()).toHaveLength(1);
  vi.advanceTimersByTime(5000);
  await once(children()[1], 'exit');
  // No GPU wins on a model so small.
  expect(recall(options)).toBe('cpu');
  await start(options).engine.translate(['abc']);
  vi.advanceTimersByTime(60_000);
  expect(children()).toHaveLength(3);
});

it('takes a GPU only if it is right, and faster for one line and for many', () => {
  const trial = (one, many, logProbability = -1, text = 'a') =>
    ({ one, many, results: [[{ text, logProbabilities: [logProbability] }], []] }) as never;
  const cpu = trial(100, 1000);
  expect([trial(50, 500), trial(95, 100), trial(10, 950)].map((gpu) => isFaster(gpu, cpu))).toEqual([
    true,
    false,
    false,
  ]);
  const rivals = [trial(1, 1, -1.005), trial(1, 1, -1.05), trial(1, 1, Number.NaN), trial(1, 1, -1, 'b')];
  expect(rivals.map((gpu) => agrees(gpu, cpu))).toEqual([true, false, false, false]);
});

it('lets a large model go when idle, and loads it again', async () => {
  const { folder } = tinyT5({ config: { vocab_size: 280_000 }, generation: { max_new_tokens: 2 } });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const { engine, statuses } = start({ folder, precision: 'float32' });
  const first = await engine.translate(['a']);
  vi.advanceTimersByTime(5 * 60_000);
  expect(statuses).toMatchObject([{ large: true }, undefined]);
  expect(await engine.translate(['a'])).toEqual(first);
});

it('ends with a parent that is killed in the middle of the work', async () => {
  const script = `
    const child = require('node:child_process').fork(process.argv[1], { execArgv: [], serialization: 'advanced' });
    child.send({ kind: 'load', setup: { folder: process.argv[2], device: 'cpu', precision: 'int8' } });
    child.on('message', ({ kind }) => {
      if (kind === 'ready') child.send({ kind: 'translate', questions: Array.from({ length: 1e5 }, (_, id) => [id, 'abc']) });
      else process.kill(process.pid, 'SIGKILL');
    });`;
  const parent = spawn(process.execPath, ['-e', script, installed('dist/js/model-process.cjs'), model()]);
  // The model's process inherits the pipes here, so they close only once it has gone too.
  expect(await once(parent, 'close')).toEqual([null, 'SIGKILL']);
});
