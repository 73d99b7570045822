import type { Compiled } from '../compile';
import { decoderBucket } from '../graph/positions';
import { free, type Runtime, type Session, type Tensor } from '../runtime';
import { type Attend, attentionKernel } from './attention-kernel';
import { type Decodable, type Decoder, type Path, type Ranking, rankingOf, Slots } from './decoder';
import type { Embeddings } from './embeddings';
import { FirstStage } from './first-stage';

const PAGE = 1 << 16;
/** Rows whose size is a power of two would all compete for the same lines of the processor's cache. */
const STAGGER = 16;

/**
 * The decoder on the CPU: onnxruntime runs the stages between one attention and the next, and a kernel does the
 * attention over a store in its own memory. The position biases come before the slots, and a step's scratch after.
 * Sizes and places here count 4-byte words.
 */
export class StagedDecoder implements Decoder {
  readonly sourceSlots = new Slots();
  readonly pastSlots = this.sourceSlots;
  private readonly memory = new WebAssembly.Memory({ initial: 0 });
  private floats = new Float32Array();
  private integers = new Int32Array();
  private readonly attend: Attend;
  private readonly first: FirstStage;
  private readonly inner: number;
  private readonly stride: number;
  private readonly base: number;
  /** The address of the biases for each distance so far. */
  private readonly biases: number[] = [];

  constructor(
    private readonly runtime: Runtime,
    private readonly compiled: Compiled,
    private readonly embeddings: Embeddings,
    private readonly stages: readonly Session[],
  ) {
    const { heads, headWidth, decoderLayers } = compiled.architecture;
    this.attend = attentionKernel(this.memory, heads, headWidth);
    this.inner = heads * headWidth;
    this.first = new FirstStage(stages[0]!, embeddings, 3 * this.inner);
    this.stride = 2 * decoderLayers * this.inner + STAGGER;
    this.base = STAGGER * Math.ceil((heads + compiled.decoderBiases.length) / STAGGER);
    this.reserve(this.base);
    // The words before the table stay zero: they are the bias of cross-attention.
    this.floats.set(compiled.decoderBiases, heads);
  }

  async keep(rows: Tensor): Promise<number[]> {
    const [count, width] = rows.dims as [number, number];
    const data = rows.data as Float32Array;
    const slots = this.sourceSlots.take(count);
    this.reserve(this.placeOf(this.sourceSlots.end));
    for (let row = 0; row < count; row++)
      this.floats.set(data.subarray(row * width, (row + 1) * width), this.placeOf(slots[row]!));
    free(rows);
    return slots;
  }

  async step(lines: readonly Decodable[], count: number): Promise<Ranking> {
    const { inner, stages } = this;
    const { Tensor } = this.runtime;
    const beams: Path[] = [];
    let pairs = 0;
    for (const line of lines) {
      beams.push(...line.beams);
      pairs += line.source.length + line.beams.length * (line.steps + 1);
    }
    const slots = this.pastSlots.take(beams.length);
    for (let row = 0; row < beams.length; row++) beams[row]!.slot = slots[row]!;

    const projected = this.placeOf(this.pastSlots.end);
    const context = projected + 3 * inner * beams.length;
    const lists = context + inner * beams.length;
    const scratch = lists + 2 * pairs;
    this.reserve(scratch + pairs + 4);
    const bounds = this.writeLists(lines, lists);
    const { floats, attend } = this;
    const contexts = new Tensor(floats.subarray(context, lists), [beams.length, inner]);
    const wanted = new Tensor(BigInt64Array.of(BigInt(count)));

    const tokens = beams.map(({ token }) => token);
    let rows = this.embeddings.of(tokens);
    await this.first.project(tokens, floats.subarray(projected));
    for (let stage = 1; ; stage++) {
      const cross = stage % 2 === 0 ? 1 : 0;
      const part = 2 * inner * ((stage - 1) >> 1);
      for (let row = 0; row < beams.length; row++) {
        const query = projected + row * inner * (cross ? 1 : 3);
        if (!cross) floats.copyWithin(this.placeOf(slots[row]!) + part, query + inner, query + 3 * inner);
        const at = 4 * row + 2 * cross;
        attend(4 * query, 4 * bounds[at]!, 4 * bounds[at + 1]!, 4 * part, 4 * scratch, 4 * (context + row * inner));
      }
      const outputs = await stages[stage]!.run({ rows, context: contexts, count: wanted });
      free(rows);
      if (stage === stages.length - 1) return rankingOf(outputs);
      rows = outputs.residual!;
      floats.set(outputs.projected!.data as Float32Array, projected);
      free(outputs.projected!);
    }
  }

  /** Lists what each beam attends to. Gives, for each, where its own tokens start and end, then where its source does. */
  private writeLists(lines: readonly Decodable[], start: number): number[] {
    const { integers, biases } = this;
    const { architecture } = this.compiled;
    const bounds = [];
    let at = start;
    for (const { source, beams, steps } of lines) {
      while (biases.length <= steps)
        biases.push(4 * architecture.heads * (1 + decoderBucket(architecture, biases.length)));
      const sourceStart = at;
      for (const slot of source) {
        integers[at++] = 4 * this.placeOf(slot);
        integers[at++] = 0;
      }
      const sourceEnd = at;
      for (const beam of beams) {
        const ownStart = at;
        for (let path: Path | undefined = beam, distance = 0; path; path = path.parent) {
          integers[at++] = 4 * this.placeOf(path.slot);
          integers[at++] = biases[distance++]!;
        }
        bounds.push(ownStart, at, sourceStart, sourceEnd);
      }
    }
    return bounds;
  }

  private placeOf(slot: number): number {
    return this.base + (slot - 1) * this.stride;
  }

  private reserve(words: number): void {
    if (words <= this.floats.length) return;
    // A page costs nothing until it is touched, whereas growing does.
    this.memory.grow(Math.ceil((4 * (words - this.floats.length)) / PAGE) + 256);
    this.floats = new Float32Array(this.memory.buffer);
    this.integers = new Int32Array(this.memory.buffer);
  }
}
