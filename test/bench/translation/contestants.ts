import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { installed } from '../../../server/src/folders';
import { stampOf } from '../../../server/src/inference/checkpoint/files';
import { Engine } from '../../../server/src/inference/engine';
import { digest, PYTHON } from '../../reference/inputs';
import { childrenOf, peakMegabytes, watch } from './processes';

export const WORK = installed('work/bench');
export const CORES = Number(process.env.EMEBAL_THREADS ?? availableParallelism());

mkdirSync(WORK, { recursive: true });

export function spread(lines: string[], count: number) {
  return Array.from({ length: count }, (_, index) => lines[Math.floor((index / count) * lines.length)]);
}

export interface Job {
  folder: string;
  inputs: string[];
  /** The lines that are timed one by one. */
  singles: string[];
  /** The lines on which CTranslate2's settings are tried. */
  trial: string[];
}

export interface Measure {
  name: string;
  outputs?: string[];
  seconds: number;
  latency?: number;
  startUp: number;
  megabytes: number;
}

export async function emebal(
  { folder, inputs, singles }: Job,
  precision: 'int8' | 'float32',
  device: 'cpu' | 'webgpu' = 'cpu',
): Promise<Measure> {
  const options = { folder, device, precision } as const;
  // The others' conversions are not timed either.
  const first = new Engine(options);
  await first.ready();
  first.dispose();
  const others = childrenOf(process.pid);
  const engine = new Engine(options);
  const timed = async (lines) => {
    const start = performance.now();
    const results = await engine.translate(lines);
    return { seconds: (performance.now() - start) / 1000, outputs: results.map(([best]) => best?.text ?? '') };
  };
  const startUp = (await timed(singles.slice(0, 1))).seconds;
  const pid = childrenOf(process.pid).find((child) => !others.includes(child));
  const file = await timed(inputs);
  const times = [];
  for (const line of singles) times.push(1000 * (await timed([line])).seconds);
  const latency = times.sort((a, b) => a - b)[times.length >> 1];
  const megabytes = peakMegabytes(pid);
  const { fallback } = await engine.ready();
  engine.dispose();
  if (fallback) throw new Error(fallback);
  return {
    name: `Emebal's engine, ${precision}${device === 'cpu' ? '' : ', WebGPU'}`,
    ...file,
    latency,
    startUp,
    megabytes,
  };
}

async function peer(command: string, args: string[], job: object, env = {}) {
  const file = join(WORK, `job-${process.pid}.json`);
  writeFileSync(file, JSON.stringify({ ...job, cores: CORES }));
  const { lines, firstLine, megabytes } = await watch(command, [...args, file], env);
  return { ...JSON.parse(lines.at(-1) ?? '{}'), startUp: firstLine, megabytes };
}

const python = (name: string, job: object, env = {}) =>
  peer(PYTHON, [installed('test/bench/translation/peers.py'), name], job, env);

/** Finds its best settings, for a file and for one line, and gives a function that times it. */
export async function ctranslate2(job: Job): Promise<() => Promise<Measure>> {
  const converted = join(WORK, `ctranslate2-${digest(stampOf(job.folder))}`);
  if (!existsSync(join(converted, 'config.json'))) await python('convert', { ...job, converted });
  const { setting, alone } = await python('tune', { ...job, converted });
  const [workers, threads, batch] = setting;
  const name = `CTranslate2, int8 (${workers} × ${threads} threads, batches of ${batch})`;
  return async () => {
    const { latency } = await python('ctranslate2', { ...job, converted, setting: alone, inputs: [] });
    const singles = job.singles.slice(0, 1);
    return { ...(await python('ctranslate2', { ...job, converted, setting, singles })), latency, name };
  };
}

export async function transformers(job: Job, device: 'cpu' | 'cuda' = 'cpu'): Promise<Measure> {
  const [name, batch] = device === 'cpu' ? ['transformers, float32', 32] : ['transformers, float32, CUDA', 256];
  return { name, ...(await python('transformers', { ...job, device, setting: [1, CORES, batch] })) };
}

/** It reads only ONNX files. Optimum, which writes them, needs transformers 4, so both are installed apart. */
export async function transformersJs(job: Job): Promise<Measure> {
  const [packages, exporter] = [join(WORK, 'transformers-js'), join(WORK, 'optimum')];
  if (!existsSync(join(packages, 'node_modules')))
    await watch('npm', ['install', '--prefix', packages, '--ignore-scripts', '@huggingface/transformers@4.4']);
  const pins =
    'optimum==2.1.0 optimum-onnx==0.1.0 transformers==4.57.6 tokenizers==0.22.2 huggingface_hub==0.36.0 onnx==1.24.0 ml_dtypes protobuf requests urllib3 charset_normalizer certifi idna';
  if (!existsSync(exporter))
    await watch(PYTHON, ['-m', 'pip', 'install', '--no-deps', '--target', exporter, ...pins.split(' ')]);
  const converted = join(WORK, `onnx-${digest(stampOf(job.folder))}`);
  if (!existsSync(join(converted, 'tokenizer.json'))) {
    mkdirSync(converted, { recursive: true });
    await python('export', { ...job, converted }, { PYTHONPATH: exporter });
    for (const file of ['config.json', 'generation_config.json', 'tokenizer_config.json', 'tokenizer.json'])
      copyFileSync(join(job.folder, file), join(converted, file));
  }
  const script = join(packages, 'run.mjs');
  copyFileSync(installed('test/bench/translation/transformers-js.mjs'), script);
  const measure = await peer(process.execPath, [script], { ...job, converted });
  return { name: 'Transformers.js, float32, greedy', ...measure };
}
