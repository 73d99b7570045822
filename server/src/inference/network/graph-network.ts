import type { Architecture } from '../checkpoint/config';
import type { Compiled } from '../compile';
import { keptOf, rankingsIn } from '../graph/best-tokens';
import { decoderBucket, encoderBuckets } from '../graph/positions';
import type { GraphPlan } from '../graph/t5';
import { openSession, type Runtime, type Session, type Tensor } from '../runtime';
import { Embeddings } from './embeddings';
import type { Decodable, Network, Ranking, Slots } from './network';
import { arrangementOf, maskOf, paddedLength } from './padding';
import { DeviceStore, HostStore, type Store } from './store';

/** The encoder and the decoder as a graph each, for a GPU. Only the best candidates come back from them. */
export class GraphNetwork implements Network {
  readonly sourceSlots: Slots;
  readonly pastSlots: Slots;
  readonly slotBytes: number;
  private readonly architecture: Architecture;
  private readonly embeddings: Embeddings;
  private readonly source: Store;
  private readonly past: Store;

  static async open(runtime: Runtime, compiled: Compiled, plan: GraphPlan): Promise<Network> {
    const placement = { device: compiled.setup.device, folder: compiled.weights, kept: 'memory' };
    const encoder = await openSession(runtime, plan.encoder, placement);
    return new GraphNetwork(runtime, compiled, encoder, await openSession(runtime, plan.decoder, placement));
  }

  private constructor(
    private readonly runtime: Runtime,
    compiled: Compiled,
    private readonly encoder: Session,
    private readonly decoder: Session,
  ) {
    this.architecture = compiled.architecture;
    this.embeddings = new Embeddings(compiled);
    const { decoderLayers, heads, headWidth } = this.architecture;
    const width = 2 * decoderLayers * heads * headWidth;
    this.slotBytes = 4 * width;
    const Kind = compiled.setup.device === 'webgpu' ? DeviceStore : HostStore;
    this.source = new Kind(runtime, width);
    this.past = new Kind(runtime, width);
    this.sourceSlots = this.source.slots;
    this.pastSlots = this.past.slots;
  }

  async encode(lines: readonly (readonly number[])[]): Promise<number[]> {
    const { runtime, architecture } = this;
    const sizes = lines.map((line) => line.length);
    const length = paddedLength(sizes);
    const { memory } = await this.encoder.run({
      rows: this.rowsOf(lines.flat()),
      buckets: new runtime.Tensor(encoderBuckets(architecture, length), [length, length]),
      mask: maskOf(runtime, sizes, length),
      ...arrangementOf(runtime, sizes, length, architecture.heads, 3 * architecture.heads),
    });
    return this.source.add(memory!);
  }

  async step(lines: readonly Decodable[], count: number): Promise<Ranking[]> {
    const { runtime, architecture } = this;
    const { Tensor } = runtime;
    const { heads, decoderLayers, vocabulary } = architecture;
    const vectors = 2 * decoderLayers * heads;

    const beams = lines.flatMap((line) => line.beams);
    const lengths = lines.flatMap((line) => line.beams.map(() => line.steps + 1));
    const longest = paddedLength(lengths);
    const ancestors = new Int32Array(beams.length * (longest - 1));
    for (const [row, beam] of beams.entries())
      for (let path = beam.parent, at = row * (longest - 1); path; path = path.parent)
        ancestors[at++] = path.slot * vectors;
    const buckets = new Int32Array(longest).map((_, distance) => decoderBucket(architecture, distance));

    const sizes = lines.map((line) => line.source.length);
    const length = paddedLength(sizes);
    const words = new Int32Array(lines.length * length);
    for (const [index, { source }] of lines.entries())
      words.set(
        source.map((slot) => slot * vectors),
        index * length,
      );

    const widths = lines.map((line) => line.beams.length);
    const outputs = await this.decoder.run({
      rows: this.rowsOf(beams.map(({ token }) => token)),
      count: new Tensor(BigInt64Array.of(BigInt(keptOf(vocabulary, count)))),
      past: this.past.tensor,
      ancestors: new Tensor(ancestors, [beams.length, 1, longest - 1]),
      buckets: new Tensor(buckets, [1, longest]),
      pastMask: maskOf(runtime, lengths, longest),
      source: this.source.tensor,
      words: new Tensor(words, [lines.length, 1, length]),
      mask: maskOf(runtime, sizes, length),
      ...arrangementOf(runtime, widths, paddedLength(widths), heads, heads),
    });
    for (const [row, slot] of (await this.past.add(outputs.memory!)).entries()) beams[row]!.slot = slot;
    return rankingsIn(outputs.best!.data as Float32Array, vocabulary, count);
  }

  async close(): Promise<void> {
    this.embeddings.close();
    for (const session of [this.encoder, this.decoder]) await session.release();
  }

  private rowsOf(tokens: readonly number[]): Tensor {
    const { width } = this.architecture;
    const rows = new Float32Array(tokens.length * width);
    this.embeddings.write(tokens, rows);
    return new this.runtime.Tensor(rows, [tokens.length, width]);
  }
}
