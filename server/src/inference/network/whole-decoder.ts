import type { Architecture } from '../checkpoint/config';
import { decoderBucket } from '../graph/positions';
import type { Runtime, Session, Tensor } from '../runtime';
import { type Decodable, type Decoder, type Ranking, rankingOf, type Slots } from './decoder';
import type { Embeddings } from './embeddings';
import { arrangementOf, maskOf, paddedLength } from './padding';
import type { Store } from './store';

/** The decoder as one graph, attention included, for a GPU. Only the best candidates come back from it. */
export class WholeDecoder implements Decoder {
  readonly sourceSlots: Slots;
  readonly pastSlots: Slots;

  constructor(
    private readonly runtime: Runtime,
    private readonly architecture: Architecture,
    private readonly embeddings: Embeddings,
    private readonly session: Session,
    private readonly source: Store,
    private readonly past: Store,
  ) {
    this.sourceSlots = source.slots;
    this.pastSlots = past.slots;
  }

  keep(rows: Tensor): Promise<number[]> {
    return this.source.add(rows);
  }

  async step(lines: readonly Decodable[], count: number): Promise<Ranking> {
    const { runtime, architecture } = this;
    const { Tensor } = runtime;
    const { heads, decoderLayers } = architecture;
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
    const outputs = await this.session.run({
      rows: this.embeddings.of(beams.map(({ token }) => token)),
      count: new Tensor(BigInt64Array.of(BigInt(count))),
      past: this.past.tensor,
      ancestors: new Tensor(ancestors, [beams.length, 1, longest - 1]),
      buckets: new Tensor(buckets, [1, longest]),
      pastMask: maskOf(runtime, lengths, longest),
      sizes: new Tensor(BigInt64Array.of(1n, BigInt(longest - 1))),
      source: this.source.tensor,
      words: new Tensor(words, [lines.length, 1, length]),
      mask: maskOf(runtime, sizes, length),
      ...arrangementOf(runtime, widths, paddedLength(widths), heads, heads),
    });
    for (const [row, slot] of (await this.past.add(outputs.memory!)).entries()) beams[row]!.slot = slot;
    return rankingOf(outputs);
  }
}
