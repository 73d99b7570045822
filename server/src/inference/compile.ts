import { resolve } from 'node:path';
import { type Architecture, readArchitecture } from './checkpoint/config';
import { stampOf } from './checkpoint/files';
import { Tensors } from './checkpoint/safetensors';
import { readShortcuts, type Shortcuts, shortlistOf } from './checkpoint/shortcuts';
import { REVISION } from './fingerprint';
import type { Place } from './graph/graph';
import { planEmbeddings, positionBiases } from './graph/layers';
import { decoderGraph, decoderStages, encoderGraph } from './graph/t5';
import { Weights } from './graph/weights';
import { VECTOR } from './network/attention-kernel';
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
  /** How many tokens the decoder scores. */
  readonly scored: number;
  readonly embeddings: Place;
  readonly encoder: Uint8Array;
  /** One graph, or on the CPU its stages between one attention and the next. */
  readonly decoder: readonly Uint8Array[];
  readonly decoderBiases: Float32Array;
  /** The folder that holds the graphs' weights. */
  readonly weights: string;
}

export async function compile(runtime: Runtime, setup: Setup): Promise<Compiled> {
  const { folder, device, precision } = setup;
  const architecture = readArchitecture(folder);
  const range = precision === 'int8' ? await weightRange(runtime) : undefined;
  const shortcuts = range ? readShortcuts(folder) : undefined;
  const shortlist = shortlistOf(folder, architecture.vocabulary, shortcuts?.unwritten ?? []);
  const weights = new Weights();
  const blueprint = {
    architecture,
    tensors: new Tensors(folder),
    weights,
    cpu: device === 'cpu',
    range,
    clip: shortcuts?.clip,
    shortlist,
  };
  const encoder = encoderGraph(blueprint);
  const decoder =
    blueprint.cpu && architecture.headWidth % VECTOR === 0 ? decoderStages(blueprint) : [decoderGraph(blueprint)];
  const embeddings = planEmbeddings(blueprint);
  const arithmetic = `${runtime.env.versions.node} ${process.arch} ${range ?? precision}`;
  return {
    setup,
    status: { device, precision, arithmetic, large: weights.size > LARGE },
    architecture,
    shortcuts,
    scored: shortlist?.length ?? architecture.vocabulary,
    embeddings,
    encoder,
    decoder,
    decoderBiases: positionBiases(blueprint, 'decoder'),
    weights: weights.cached(`${resolve(folder)} ${range}`, `${REVISION} ${stampOf(folder)}`),
  };
}
