import { resolve } from 'node:path';
import { type Architecture, readArchitecture } from './checkpoint/config';
import { stampOf } from './checkpoint/files';
import { Tensors } from './checkpoint/safetensors';
import { readShortcuts, type Shortcuts, shortlistOf } from './checkpoint/shortcuts';
import { type CpuPlan, planForCpu, suitsKernels } from './cpu/plan';
import { REVISION } from './fingerprint';
import type { Place } from './graph/graph';
import { embeddingName, matrixOf } from './graph/matrices';
import { partsOf, positionBiases } from './graph/parts';
import { type GraphPlan, planGraphs } from './graph/t5';
import { Weights } from './graph/weights';
import type { EngineStatus, Setup } from './protocol';
import { type Runtime, weightRange } from './runtime';

/** A model is large from this many bytes of prepared weights. */
const LARGE = 64e6;

/** A checkpoint made ready to run. It is plain data, so that threads can share the work of making it. */
export interface Compiled {
  readonly setup: Setup;
  readonly status: EngineStatus;
  readonly architecture: Architecture;
  readonly shortcuts: Shortcuts | undefined;
  readonly embeddings: Place;
  readonly plan: CpuPlan | GraphPlan;
  /** The folder that holds the plan's weights. */
  readonly weights: string;
}

export async function compile(runtime: Runtime, setup: Setup): Promise<Compiled> {
  const { folder, device } = setup;
  const architecture = readArchitecture(folder);
  const { vocabulary, width } = architecture;
  const kernels = device === 'cpu' && suitsKernels(architecture);
  const precision = kernels ? setup.precision : 'float32';
  const range = precision === 'int8' ? await weightRange(runtime) : undefined;
  const shortcuts = range ? readShortcuts(folder) : undefined;
  const [tensors, weights] = [new Tensors(folder), new Weights()];
  const blueprint = {
    architecture,
    parts: partsOf(tensors, architecture),
    biases: {
      encoder: positionBiases(tensors, architecture, 'encoder'),
      decoder: positionBiases(tensors, architecture, 'decoder'),
    },
    weights,
  };
  const plan = kernels
    ? planForCpu(blueprint, range, shortcuts?.ceiling, shortlistOf(folder, vocabulary, shortcuts?.unwritten ?? []))
    : planGraphs(blueprint);
  const { name, blocks } = matrixOf(tensors, [embeddingName(tensors)], vocabulary, width);
  const embeddings = weights.plan(name, 4 * vocabulary * width, blocks);
  const arithmetic = `${runtime.env.versions.node} ${process.arch} ${range ?? precision}`;
  return {
    setup,
    status: { device, precision, arithmetic, large: weights.size > LARGE },
    architecture,
    shortcuts,
    embeddings,
    plan,
    weights: weights.cached(`${resolve(folder)} ${range ?? plan.kind}`, `${REVISION} ${stampOf(folder)}`),
  };
}
