import type { Architecture } from '../checkpoint/config';
import type { Compiled } from '../compile';
import { encoderBuckets } from '../graph/positions';
import { free, openSession, type Runtime, type Session } from '../runtime';
import type { Decoder } from './decoder';
import { Embeddings } from './embeddings';
import { arrangementOf, maskOf, paddedLength } from './padding';
import { StagedDecoder } from './staged-decoder';
import { DeviceStore, HostStore } from './store';
import { WholeDecoder } from './whole-decoder';

/** The encoder and the decoder on a device. */
export class Network {
  static async open(runtime: Runtime, compiled: Compiled, threads: number): Promise<Network> {
    const { architecture, setup } = compiled;
    const open = (graph: Uint8Array) =>
      openSession(runtime, graph, { device: setup.device, threads, folder: compiled.weights, kept: 'memory' });
    const encoder = await open(compiled.encoder);
    const stages: Session[] = [];
    for (const graph of compiled.decoder) stages.push(await open(graph));
    const embeddings = new Embeddings(runtime, compiled);
    const store = () => new (setup.device === 'webgpu' ? DeviceStore : HostStore)(runtime, rowWidth(architecture));
    const decoder =
      stages.length > 1
        ? new StagedDecoder(runtime, compiled, embeddings, stages)
        : new WholeDecoder(runtime, architecture, embeddings, stages[0]!, store(), store());
    return new Network(runtime, architecture, embeddings, encoder, stages, decoder);
  }

  private constructor(
    private readonly runtime: Runtime,
    readonly architecture: Architecture,
    private readonly embeddings: Embeddings,
    private readonly encoder: Session,
    private readonly stages: readonly Session[],
    readonly decoder: Decoder,
  ) {}

  /** Reads the lines, and gives the slots of each one's rows. */
  async encode(lines: readonly (readonly number[])[]): Promise<number[][]> {
    const { runtime, architecture } = this;
    const sizes = lines.map((line) => line.length);
    const length = paddedLength(sizes);
    const rows = this.embeddings.of(lines.flat());
    const { memory } = await this.encoder.run({
      rows,
      buckets: new runtime.Tensor(encoderBuckets(architecture, length), [length, length]),
      mask: maskOf(runtime, sizes, length),
      ...arrangementOf(runtime, sizes, length, architecture.heads, 3 * architecture.heads),
    });
    free(rows);
    const slots = await this.decoder.keep(memory!);
    return sizes.map((size) => slots.splice(0, size));
  }

  async close(): Promise<void> {
    this.embeddings.close();
    for (const session of [this.encoder, ...this.stages]) await session.release();
  }
}

/** How many floats a token's keys and values take, for all the decoder's layers. */
export function rowWidth({ decoderLayers, heads, headWidth }: Architecture): number {
  return 2 * decoderLayers * heads * headWidth;
}
