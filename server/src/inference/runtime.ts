import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type * as Ort from 'onnxruntime-node';
import type * as Native from 'onnxruntime-node/dist/binding.js';
import { ModelError, messageOf } from '../errors';
import { Graph } from './graph/graph';
import type { Device } from './protocol';

export type Runtime = Pick<typeof Ort, 'env' | 'InferenceSession' | 'Tensor'> & { readonly native: typeof Native };
export type Session = Ort.InferenceSession;
export type NativeSession = Native.Binding.InferenceSession;
export type Tensor = Ort.Tensor;

/** Loads the bundled onnxruntime, or the package in `folder`. */
export async function loadRuntime(folder?: string): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    const path = folder && resolve(folder);
    const own = path && createRequire(path);
    const { env, InferenceSession, Tensor }: typeof Ort = own ? own(path) : await import('onnxruntime-node');
    const native = own ? own(join(path, 'dist/binding.js')) : await import('onnxruntime-node/dist/binding.js');
    env.logLevel = 'fatal';
    native.initOrt();
    return { env, InferenceSession, Tensor, native };
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new ModelError(
      folder
        ? `There is no working onnxruntime-node package in ${folder} (${cause}).`
        : `Translation is not available: this copy of Emebal has no working onnxruntime for ${process.platform}-${process.arch} (${cause}).`,
    );
  }
}

export interface Placement {
  readonly device: Device;
  /** Where the graph's weights are. */
  readonly folder?: string;
  /** An output that stays on the device, if that is WebGPU. */
  readonly kept?: string;
}

export function openSession(runtime: Runtime, graph: Uint8Array, placement: Placement): Promise<Session> {
  return runtime.InferenceSession.create(graph, optionsFor(placement));
}

/** A session on the CPU that runs at once. The usual kind waits for a turn of the event loop, which a short product feels. */
export async function openNativeSession(
  { native }: Runtime,
  graph: Uint8Array,
  folder: string,
): Promise<NativeSession> {
  const session = new native.binding.InferenceSession();
  const { buffer, byteOffset, byteLength } = graph as Uint8Array<ArrayBuffer>;
  await session.loadModel(buffer, byteOffset, byteLength, optionsFor({ device: 'cpu', folder }));
  return session;
}

function optionsFor({ device, folder, kept }: Placement): Ort.InferenceSession.SessionOptions {
  return {
    executionProviders: device === 'cpu' ? ['cpu'] : [device, 'cpu'],
    intraOpNumThreads: 1,
    // The graphs are written as they should run, and their shapes change at every step.
    graphOptimizationLevel: 'disabled',
    enableMemPattern: false,
    // On the CPU each product has a session. An arena for each would hoard memory.
    enableCpuMemArena: false,
    logSeverityLevel: 4,
    ...(device === 'webgpu' && kept && { preferredOutputLocation: { [kept]: 'gpu-buffer' } }),
    ...(folder && { extra: { session: { model_external_initializers_file_folder_path: folder } } }),
  };
}

/** How large two neighbouring weights may be together. Without VNNI, x86 adds their products in 16 bits. */
export async function weightRange(runtime: Runtime): Promise<number> {
  const [rows, size] = [8, 64];
  const graph = new Graph();
  const weights = graph.constant('int8', Array(size * 16).fill(127), [size, 16]);
  graph.output('sums', 'int32', graph.op('MatMulInteger', [graph.input('rows', 'uint8'), weights]));
  const session = await openSession(runtime, graph.finish(), { device: 'cpu' });
  const { sums } = await session.run({ rows: new runtime.Tensor(new Uint8Array(rows * size).fill(255), [rows, size]) });
  await session.release();
  return (sums!.data as Int32Array).every((sum) => sum === size * 255 * 127) ? 254 : 127;
}
