import type { Compiled } from '../compile';
import type { Stack, Sublayer } from '../graph/parts';
import { Embeddings } from '../network/embeddings';
import type { Decodable, Network, Path, Ranking, Slots } from '../network/network';
import type { Runtime } from '../runtime';
import { type Loaded, loadConstants } from './constants';
import { Crew } from './crew';
import { FirstProjections } from './first-projections';
import { partBytes } from './kernels/attention';
import { BLOCK, logitsKernel } from './kernels/logits';
import type { Kernel } from './kernels/wasm';
import type { CpuPlan, FeedForward, Product } from './plan';
import { rankingAt } from './ranking';
import { Spans } from './spans';
import { type Frame, Workspace } from './workspace';

type Attention = Sublayer<number, Product<number>>;

/**
 * T5 on the CPU. onnxruntime does the products, for which it has the processor's widest instructions, and kernels do
 * all the rest, each in one pass over a row where a graph would take several over the whole batch.
 */
export class CpuNetwork implements Network {
  readonly sourceSlots: Slots;
  readonly pastSlots: Slots;
  readonly slotBytes: number;
  private readonly embeddings: Embeddings;
  private readonly model: Loaded;
  private readonly spans: Spans;
  private readonly first: Record<Stack, FirstProjections>;
  private readonly scored: number;
  private readonly readLogits: Kernel;

  static async open(runtime: Runtime, compiled: Compiled, plan: CpuPlan): Promise<Network> {
    const part = partBytes(compiled.architecture, compiled.status.precision === 'int8');
    const workspace = new Workspace(2 * compiled.architecture.decoderLayers * part, compiled.threads);
    return new CpuNetwork(compiled, plan, part, workspace, await Crew.open(runtime, compiled, plan, workspace.memory));
  }

  /** `part` is the bytes of a query, a key or a value. */
  private constructor(
    private readonly compiled: Compiled,
    private readonly plan: CpuPlan,
    private readonly part: number,
    private readonly workspace: Workspace,
    private readonly crew: Crew,
  ) {
    this.slotBytes = workspace.slotBytes;
    this.sourceSlots = this.pastSlots = workspace.slots;
    this.embeddings = new Embeddings(compiled);
    this.model = loadConstants(compiled, plan, workspace);
    this.spans = new Spans(workspace, compiled.architecture, plan.biases);
    this.first = { encoder: new FirstProjections(3 * part), decoder: new FirstProjections(3 * part) };
    this.scored = plan.shortlist?.length ?? compiled.architecture.vocabulary;
    const site = { memory: workspace.memory, thread: 0, integers: compiled.status.precision === 'int8' };
    this.readLogits = logitsKernel(site, this.scored);
  }

  async encode(lines: readonly (readonly number[])[]): Promise<number[]> {
    const { part } = this;
    const { encoder, source } = this.model;
    const tokens = lines.flat();
    const slots = this.sourceSlots.take(tokens.length);
    const frame = this.begin(tokens.length, 0, tokens.length);
    const lengths = lines.map(({ length }) => length);
    const spans = this.spans.withinLines(lengths, frame.rows, frame.parts, 3 * part);

    this.embed('encoder', tokens, frame);
    for (const [layer, { own, feedForward }] of encoder.entries()) {
      if (layer > 0) this.project(own, 3);
      this.crew.run('attend', spans, 3, part);
      this.merge(own);
      this.feedForward(feedForward);
    }
    this.crew.run('normalise', source.norm);
    for (const [layer, product] of source.layers.entries()) {
      this.crew.run('multiply', product.index);
      this.crew.run('split', 2, product.scales);
      this.keep(frame.parts, 2, slots, layer);
    }
    return slots;
  }

  async step(lines: readonly Decodable[], count: number): Promise<Ranking[]> {
    const { part } = this;
    const { decoder, head } = this.model;
    const beams: Path[] = [];
    let longest = 0;
    for (const line of lines) {
      for (const beam of line.beams) beams.push(beam);
      longest = Math.max(longest, line.source.length, line.steps + 1);
    }
    const slots = this.pastSlots.take(beams.length);
    for (let row = 0; row < beams.length; row++) beams[row]!.slot = slots[row]!;
    const frame = this.begin(beams.length, this.scored, longest);
    const [past, sources] = [this.spans.toPast(lines, frame.rows), this.spans.toSources(lines, frame.rows)];

    const tokens = beams.map(({ token }) => token);
    this.embed('decoder', tokens, frame);
    for (const [layer, { own, cross, feedForward }] of decoder.entries()) {
      if (layer > 0) this.project(own, 3);
      this.keep(frame.parts + part, 3, slots, layer);
      this.crew.run('attend', past, 3, 2 * layer * part);
      this.merge(own);
      this.project(cross, 1);
      this.crew.run('attend', sources, 1, 2 * layer * part);
      this.merge(cross);
      this.feedForward(feedForward);
    }
    this.crew.run('normalise', head.norm);
    this.crew.run('multiply', head.matrix.index);
    const blocks = Math.ceil(this.scored / BLOCK);
    return beams.map((_, row) => {
      this.readLogits(row, head.matrix.scales ?? 0);
      return rankingAt(this.workspace.floats, frame.spare / 4, blocks, count, this.plan.shortlist);
    });
  }

  async close(): Promise<void> {
    this.embeddings.close();
    this.crew.close();
  }

  /** Makes room for a pass, in which a row has so many logits and attends to at most so many tokens. */
  private begin(rows: number, logits: number, attended: number): Frame {
    const { workspace } = this;
    const { width, hiddenWidth, heads, headWidth } = this.compiled.architecture;
    const widest = Math.max(width, 2 * hiddenWidth, 3 * heads * headWidth, logits);
    const spareBytes = 64 * Math.ceil(Math.max(2 * (widest + BLOCK), 4 * attended) / 16);
    workspace.begin();
    return {
      rows,
      stream: workspace.allocate(4 * rows * width),
      inputs: workspace.allocate(4 * rows * Math.max(width, hiddenWidth, heads * headWidth)),
      scales: workspace.allocate(4 * rows),
      parts: workspace.allocate(3 * rows * this.part),
      spareBytes,
      spare: workspace.allocate(spareBytes * this.compiled.threads),
      outputs: workspace.allocate(4 * rows * widest),
      slices: workspace.allocate(4 * rows * widest),
    };
  }

  /** Fills the stream, and the parts of the first layer's attention. */
  private embed(stack: Stack, tokens: readonly number[], frame: Frame): void {
    const { workspace, embeddings } = this;
    const stream = workspace.floatsAt(frame.stream, frame.rows * this.compiled.architecture.width);
    this.first[stack].write(tokens, workspace.bytes.subarray(frame.parts), (missing) => {
      workspace.show({ ...frame, rows: missing.length });
      embeddings.write(missing, stream);
      this.project(this.model[stack][0]!.own, 3);
    });
    workspace.show(frame);
    embeddings.write(tokens, stream);
  }

  private project({ norm, first }: Attention, parts: number): void {
    this.crew.run('normalise', norm);
    this.crew.run('multiply', first.index);
    this.crew.run('split', parts, first.scales);
  }

  /** Copies each row's key and value into its slot. The first key is at `address`, and a row has so many parts. */
  private keep(address: number, parts: number, slots: readonly number[], layer: number): void {
    const { workspace, part } = this;
    for (let row = 0, from = address; row < slots.length; row++, from += parts * part)
      workspace.bytes.copyWithin(workspace.addressOf(slots[row]!) + 2 * layer * part, from, from + 2 * part);
  }

  private merge({ second }: Attention): void {
    this.crew.run('gather');
    this.crew.run('multiply', second.index);
    this.crew.run('accumulate', second.scales);
  }

  private feedForward({ norm, products }: FeedForward<number>): void {
    this.crew.run('normalise', norm);
    for (const product of products) {
      this.crew.run('multiply', product.index);
      if (product === products.at(-1)) this.crew.run('accumulate', product.scales);
      else this.crew.run('activate', product.scales);
    }
  }
}
