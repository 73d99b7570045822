import { constants, setPriority } from 'node:os';
import { compile } from './compile';
import { Graph } from './graph/graph';
import { lanesFor } from './lanes';
import type { Device, Result, Setup } from './protocol';
import { openSession, type Runtime } from './runtime';
import { Batch } from './search/batch';

/** How far a token's log-probability on a GPU may lie from the CPU's in float32. */
const TOLERANCE = 0.01;
/** The share of lines that must come out the same. A near tie may fall either way. */
const AGREEMENT = 0.9;
/** How much faster a GPU must be, both for one line and for many. */
const ADVANTAGE = 1.25;
const SAMPLE_LINES = 32;

/** Milliseconds on the clock, and of the processor's time. */
interface Cost {
  readonly clock: number;
  readonly processor: number;
}

export interface Trial {
  readonly results: readonly Result[];
  /** Milliseconds. */
  readonly one: number;
  readonly many: number;
}

/** The best device for this model on this machine, found by translating `inputs` on each. */
export async function probe(runtime: Runtime, setup: Setup, inputs: readonly string[]): Promise<Device> {
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  // Some kernels change with the length, so one line is long.
  const sample = Array.from({ length: SAMPLE_LINES }, (_, index) => inputs[index % inputs.length]!);
  sample.push(sample.join(' ').slice(0, 240));
  let device: Device = 'cpu';
  let best: Trial | undefined;
  let reference: Trial | undefined;
  for (const gpu of ['cuda', 'webgpu', 'dml'] as const) {
    try {
      if (!(await isHardware(runtime, gpu))) continue;
      best ??= await trial(runtime, setup, sample);
      reference ??= await trial(runtime, { ...setup, precision: 'float32' }, sample);
      const rival = await trial(runtime, { ...setup, device: gpu, precision: 'float32' }, sample);
      if (agrees(rival, reference) && isFaster(rival, best)) [device, best] = [gpu, rival];
    } catch {
      // This machine has no such device, or it cannot run this model.
    }
  }
  return device;
}

/** onnxruntime accepts a software adapter without a word. It gives itself away by keeping the processor as busy. */
export async function isHardware(runtime: Runtime, device: Device): Promise<boolean> {
  const size = 512;
  const graph = new Graph();
  const matrix = graph.input('matrix', 'float32');
  let power = matrix;
  for (let i = 0; i < 16; i++) power = graph.op('MatMul', [power, matrix]);
  graph.output('power', 'float32', power);
  const bytes = graph.finish();
  const feeds = { matrix: new runtime.Tensor(new Float32Array(size * size).fill(1 / size), [size, size]) };
  const costOn = async (device: Device) => {
    const session = await openSession(runtime, bytes, { device });
    const cost = await costOf(() => session.run(feeds));
    await session.release();
    return cost.processor;
  };
  return (await costOn(device)) < (await costOn('cpu'));
}

export async function trial(runtime: Runtime, setup: Setup, inputs: readonly string[]): Promise<Trial> {
  const compiled = await compile(runtime, setup);
  const batch = await Batch.open(runtime, compiled);
  const results: Result[] = [];
  const time = async (lines: readonly string[]) => {
    const { clock, processor } = await costOf(async () => {
      batch.add(lines.map((line, index) => [index, line]));
      while (batch.busy) for (const [index, result] of await batch.advance()) results[index] = result;
    });
    // Whatever else is running must not count against the CPU.
    return setup.device === 'cpu' ? Math.min(clock, processor / compiled.threads) : clock;
  };
  try {
    return { one: await time(inputs.slice(0, 1)), many: (await time(inputs)) / lanesFor(compiled), results };
  } finally {
    await batch.close();
  }
}

export function agrees(rival: Trial, reference: Trial): boolean {
  const same = reference.results.filter(([expected], line) => {
    const [actual] = rival.results[line]!;
    if (!actual || !expected) return actual === expected;
    const isClose = (value: number, at: number) => Math.abs(value - actual.logProbabilities[at]!) <= TOLERANCE;
    return actual.text === expected.text && expected.logProbabilities.every(isClose);
  });
  return same.length >= AGREEMENT * reference.results.length;
}

export function isFaster(rival: Trial, best: Trial): boolean {
  return rival.one * ADVANTAGE <= best.one && rival.many * ADVANTAGE <= best.many;
}

/** Of a second run: the first compiles shaders. */
async function costOf(work: () => Promise<unknown>): Promise<Cost> {
  await work();
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { clock: performance.now() - start, processor: (user + system) / 1000 };
}
