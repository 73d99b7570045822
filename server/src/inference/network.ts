import type { Architecture } from './checkpoint/config';
import type { Compiled } from './compile';
import { MASKED } from './graph/layers';
import { decoderBuckets, encoderBuckets } from './graph/positions';
import { openSession, type Runtime, type Session, type Tensor } from './runtime';
import { DeviceStore, HostStore, type Store } from './store';

/** Lines are padded to a multiple of this, so that vector kernels add their scores in one order whatever the batch. */
const LANES = 4;

/** A token that has been chosen. Its slot holds its keys and values once it has been fed to the decoder. */
export interface Path {
  readonly token: number;
  readonly parent: Path | undefined;
  slot: number;
}

export interface Decodable {
  /** The slots of the encoder's rows. */
  readonly source: readonly number[];
  readonly beams: readonly Path[];
}

/** A step's outcome: for each beam in turn, `count` tokens, best first. */
export interface Ranking {
  readonly count: number;
  readonly tokens: Int32Array;
  readonly logits: Float32Array;
  /** For each beam, the probability of its best token. */
  readonly peaks: Float32Array;
}

/** The encoder and the decoder on a device, with the keys and values of the lines in progress. */
export class Network {
  readonly source: Store;
  readonly past: Store;
  /** The bytes that one token takes in a store. */
  readonly rowBytes: number;
  private readonly vectorsPerRow: number;

  static async open(runtime: Runtime, compiled: Compiled, threads: number): Promise<Network> {
    const placement = { device: compiled.setup.device, threads, folder: compiled.weights };
    const encoder = await openSession(runtime, compiled.encoder, placement);
    const decoder = await openSession(runtime, compiled.decoder, placement);
    const Kind = placement.device === 'webgpu' ? DeviceStore : HostStore;
    return new Network(runtime, compiled.architecture, encoder, decoder, (width) => new Kind(runtime, width));
  }

  private constructor(
    private readonly runtime: Runtime,
    readonly architecture: Architecture,
    private readonly encoder: Session,
    private readonly decoder: Session,
    store: (width: number) => Store,
  ) {
    this.vectorsPerRow = 2 * architecture.decoderLayers * architecture.heads;
    const width = this.vectorsPerRow * architecture.headWidth;
    this.rowBytes = 4 * width;
    this.source = store(width);
    this.past = store(width);
  }

  /** Reads the lines, and gives the slots of each one's rows. */
  async encode(lines: readonly (readonly number[])[]): Promise<number[][]> {
    const sizes = lines.map((line) => line.length);
    const length = padded(sizes);
    const { memory } = await this.encoder.run({
      tokens: this.tensor(Int32Array.from(lines.flat())),
      buckets: this.tensor(encoderBuckets(this.architecture, length), length, length),
      mask: this.mask(sizes, length),
      ...this.arrangement(sizes, length, 3),
    });
    const slots = await this.source.add(memory!);
    let end = 0;
    return sizes.map((size) => {
      end += size;
      return slots.slice(end - size, end);
    });
  }

  /** Feeds the decoder the last token of every beam. Each must have `steps` tokens before that one. */
  async step(lines: readonly Decodable[], steps: number, width: number, count: number): Promise<Ranking> {
    const { vectorsPerRow } = this;
    const beams = lines.flatMap((line) => line.beams);
    const tokens = new Int32Array(beams.length);
    const depth = Math.max(1, steps);
    const ancestors = new Int32Array(beams.length * depth);
    for (let row = 0; row < beams.length; row++) {
      tokens[row] = beams[row]!.token;
      let at = row * depth;
      for (let path = beams[row]!.parent; path; path = path.parent) ancestors[at++] = path.slot * vectorsPerRow;
    }
    const sizes = lines.map((line) => line.source.length);
    const length = padded(sizes);
    const words = new Int32Array(lines.length * length);
    for (let line = 0; line < lines.length; line++) {
      const { source } = lines[line]!;
      for (let i = 0; i < source.length; i++) words[line * length + i] = source[i]! * vectorsPerRow;
    }
    const widths = lines.map((line) => line.beams.length);
    const outputs = await this.decoder.run({
      tokens: this.tensor(tokens),
      count: this.tensor(BigInt64Array.of(BigInt(count))),
      past: this.past.tensor,
      ancestors: this.tensor(ancestors, beams.length, 1, depth),
      buckets: this.tensor(decoderBuckets(this.architecture, steps), 1, 1 + depth),
      sizes: this.tensor(BigInt64Array.of(1n, BigInt(depth))),
      source: this.source.tensor,
      words: this.tensor(words, lines.length, 1, length),
      mask: this.mask(sizes, length),
      // A product with a single row takes another kernel, which rounds differently.
      ...this.arrangement(widths, Math.max(Math.min(2, width), ...widths), 1),
    });
    const slots = await this.past.add(outputs.memory!);
    for (let row = 0; row < beams.length; row++) beams[row]!.slot = slots[row]!;
    return {
      count,
      tokens: outputs.candidates!.data as Int32Array,
      logits: outputs.logits!.data as Float32Array,
      peaks: outputs.peak!.data as Float32Array,
    };
  }

  /** The indices that set rows out line by line and head by head, `length` to a line, and that bring them back. */
  private arrangement(sizes: readonly number[], length: number, parts: number): Record<'spread' | 'collect', Tensor> {
    const { heads } = this.architecture;
    const spread = new Int32Array(sizes.length * length);
    const collect = new Int32Array(heads * sizes.reduce((a, b) => a + b));
    for (let line = 0, row = 0; line < sizes.length; line++)
      for (let i = 0; i < sizes[line]!; i++, row++) {
        spread[line * length + i] = row * parts * heads;
        for (let head = 0; head < heads; head++) collect[row * heads + head] = (line * heads + head) * length + i;
      }
    return { spread: this.tensor(spread, sizes.length, 1, length), collect: this.tensor(collect) };
  }

  private mask(sizes: readonly number[], length: number): Tensor {
    const mask = new Float32Array(sizes.length * length);
    for (let line = 0; line < sizes.length; line++)
      mask.fill(MASKED, line * length + sizes[line]!, (line + 1) * length);
    return this.tensor(mask, sizes.length, 1, 1, length);
  }

  private tensor(data: Int32Array | Float32Array | BigInt64Array, ...shape: number[]): Tensor {
    return new this.runtime.Tensor(data as Float32Array, shape.length ? shape : [data.length]);
  }
}

function padded(sizes: readonly number[]): number {
  return Math.ceil(Math.max(...sizes) / LANES) * LANES;
}
