import { resolve } from 'node:path';
import { type Architecture, readArchitecture } from './checkpoint/config';
import { stampOf } from './checkpoint/files';
import { Tensors } from './checkpoint/safetensors';
import { readShortcuts, type Shortcuts, shortlistOf } from './checkpoint/shortcuts';
import { cores } from './cores';
import { type CpuPlan, planForCpu, suitsKernels } from './cpu/plan';
import { ProductGraphs } from './cpu/product-graphs';
import { REVISION } from './fingerprint';
import type { Place } from './graph/graph';
import { embeddingName, matrixOf } from './graph/matrices';
import { partsOf, positionBiases } from './graph/parts';
import { type GraphPlan, planGraphs } from './graph/t5';
import { Weights } from './graph/weights';
import type { EngineStatus, Setup } from './protocol';
import { type Runtime, weightRange } from './runtime';

/** A model is large from this many bytes in its layers and its embeddings. */
const LARGE = 64e6;

/** A checkpoint made ready to run. It is plain data, so that threads can share the work of making it. */
export interface Compiled {
  readonly setup: Setup;
  readonly status: EngineStatus;
  readonly architecture: Architecture;
  readonly shortcuts: Shortcuts | undefined;
  /** How many threads share each product and each kernel. */
  readonly threads: number;
  readonly embeddings: Place;
  readonly plan: CpuPlan | GraphPlan;
  /** The folder that holds the plan's weights. */
  readonly weights: string;
}

function bytesOf(architecture: Architecture, precision: Setup['precision']): number {
  const { vocabulary, width, hiddenWidth, heads, headWidth, gated, encoderLayers, decoderLayers } = architecture;
  const [attention, feedForward] = [4 * heads * headWidth, (gated ? 3 : 2) * hiddenWidth];
  const rows = encoderLayers * (attention + feedForward) + decoderLayers * (2 * attention + feedForward) + vocabulary;
  return width * (rows * (precision === 'int8' ? 1 : 4) + 4 * vocabulary);
}

/** Unless `threads` says otherwise, only a large model's work is shared out. A small one's tasks are too short for that. */
export async function compile(runtime: Runtime, setup: Setup, threads?: number): Promise<Compiled> {
  const { folder, device } = setup;
  const architecture = readArchitecture(folder);
  const { vocabulary, width } = architecture;
  const kernels = device === 'cpu' && suitsKernels(architecture);
  const precision = kernels ? setup.precision : 'float32';
  const large = bytesOf(architecture, precision) > LARGE;
  threads ??= large && kernels ? cores() : 1;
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
    ? planForCpu(
        blueprint,
        new ProductGraphs(weights, threads, range),
        shortcuts?.ceiling,
        shortlistOf(folder, vocabulary, shortcuts?.unwritten ?? []),
      )
    : planGraphs(blueprint);
  const { name, blocks } = matrixOf(tensors, [embeddingName(tensors)], vocabulary, width);
  const embeddings = weights.plan(name, 4 * vocabulary * width, blocks);
  const arithmetic = `${runtime.env.versions.node} ${process.arch} ${range ?? precision}`;
  return {
    setup,
    status: { device, precision, arithmetic, large },
    architecture,
    shortcuts,
    threads,
    embeddings,
    plan,
    weights: weights.cached(`${resolve(folder)} ${range ?? plan.kind} ${threads}`, `${REVISION} ${stampOf(folder)}`),
  };
}
