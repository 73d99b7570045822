/**
 * The bundled model on a GPU: `npx tsx test/bench/gpu.ts [agreement] [probe] [cpu] [webgpu] [transformers]`, by default
 * all of them. It needs Linux and a build, and for the last step PyTorch with CUDA.
 *
 *   --every N   take every Nth dev tablet, not every third
 *   --base      time T5-base's shape with random weights, on 96 of the lines
 */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tabletsOf } from '../../models/training/corpus';
import { Child } from '../../server/src/inference/child';
import { Engine } from '../../server/src/inference/engine';
import { isHardware } from '../../server/src/inference/probe';
import type { Reply } from '../../server/src/inference/protocol';
import { loadRuntime } from '../../server/src/inference/runtime';
import { COMPACT, devLines, python } from '../reference/inputs';
import { emebal, type Measure, spread, transformers, WORK } from './translation/contestants';
import { HEADING, MACHINE, rowOf } from './translation/table';

const options = { every: { type: 'string', default: '3' }, base: { type: 'boolean' } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const dev = devLines([...tabletsOf('dev')].filter((_, index) => index % Number(values.every) === 0));
const [model, folder] = values.base ? ['T5-base’s shape', join(WORK, 'random-base')] : ['compact', COMPACT];
if (!existsSync(join(folder, 'tokenizer.json'))) await python('random_base', folder, COMPACT);
const inputs = values.base ? spread(dev.inputs, 96) : dev.inputs;
const job = {
  folder,
  inputs,
  singles: spread(inputs, values.base ? 7 : 15),
  trial: spread(inputs, Math.min(200, inputs.length)),
};

async function bestOn(device: 'cpu' | 'webgpu') {
  const engine = new Engine({ folder, device, precision: 'float32' });
  const [results, { fallback }] = [await engine.translate(job.trial), await engine.ready()];
  engine.dispose();
  if (fallback) throw new Error(fallback);
  return results.map(([best]) => best);
}

async function agreement() {
  const [expected, actual] = await Promise.all([bestOn('cpu'), bestOn('webgpu')]);
  const same = [...expected.keys()].filter((line) => expected[line].text === actual[line].text);
  const errors = same.flatMap((line) =>
    expected[line].logProbabilities.map((value, at) => Math.abs(value - actual[line].logProbabilities[at])),
  );
  const within = Math.max(...errors).toExponential(1);
  console.log(
    `WebGPU and the CPU in float32: ${same.length} of ${expected.length} equal, log-probabilities within ${within}`,
  );
}

async function probe() {
  const setup = { folder, device: 'cpu', precision: 'int8' } as const;
  console.log(`The WebGPU adapter is ${(await isHardware(await loadRuntime(), 'webgpu')) ? 'hardware' : 'software'}`);
  const reply = await new Promise<Reply>((resolve) => {
    const child = new Child({ kind: 'probe', setup, inputs: spread(inputs, 32) }, (reply) => {
      child.stop();
      resolve(reply);
    });
  });
  console.log(`--device auto: ${JSON.stringify(reply)}`);
}

const print = (measure: Measure) =>
  console.log(
    rowOf(`${model}, ${inputs.length} lines`, job, measure, values.base ? undefined : dev.score(measure.outputs)),
  );

const steps = {
  agreement,
  probe,
  async cpu() {
    console.log(`${MACHINE}\n\n${HEADING}`);
    print(await emebal(job, 'int8'));
  },
  webgpu: async () => print(await emebal(job, 'float32', 'webgpu')),
  transformers: async () => print(await transformers(job, 'cuda')),
};
for (const step of positionals.length > 0 ? positionals : Object.keys(steps)) await steps[step]();
