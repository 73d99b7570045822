import type { Architecture } from '../checkpoint/config';
import type { Compiled } from '../compile';
import type { Stack, Sublayer } from '../graph/parts';
import { Embeddings } from '../network/embeddings';
import type { Decodable, Network, Path, Ranking, Slots } from '../network/network';
import type { Runtime } from '../runtime';
import { FirstProjections } from './first-projections';
import { attentionKernel, partBytes, partsKernel } from './kernels/attention';
import { type LayerKernels, layerKernels } from './kernels/layers';
import { BLOCK, logitsKernel } from './kernels/logits';
import type { Kernel } from './kernels/wasm';
import type { CpuPlan, FeedForward } from './plan';
import { type Product, Products } from './products';
import { rankingAt } from './ranking';
import { Spans } from './spans';
import { type Frame, Workspace } from './workspace';

/**
 * T5 on the CPU. onnxruntime does the products, for which it has the processor's widest instructions, and kernels do
 * all the rest, each in one pass over a row where a graph would take several over the whole batch.
 */
export class CpuNetwork implements Network {
  readonly sourceSlots: Slots;
  readonly pastSlots: Slots;
  readonly slotBytes: number;
  private readonly architecture: Architecture;
  private readonly workspace: Workspace;
  private readonly embeddings: Embeddings;
  private readonly products: Products;
  private readonly spans: Spans;
  private readonly first: Record<Stack, FirstProjections>;
  private readonly kernels: LayerKernels & Record<'split' | 'attend' | 'readLogits', Kernel>;
  /** The bytes of a query, a key or a value. */
  private readonly part: number;

  static async open(runtime: Runtime, compiled: Compiled, plan: CpuPlan, threads: number): Promise<Network> {
    const network = new CpuNetwork(runtime, compiled, plan);
    await network.products.open(threads);
    return network;
  }

  private constructor(
    runtime: Runtime,
    compiled: Compiled,
    private readonly plan: CpuPlan,
  ) {
    const { architecture } = compiled;
    const integers = compiled.status.precision === 'int8';
    this.architecture = architecture;
    this.part = partBytes(architecture, integers);
    this.slotBytes = 2 * architecture.decoderLayers * this.part;
    this.workspace = new Workspace(this.slotBytes);
    this.sourceSlots = this.pastSlots = this.workspace.slots;
    this.embeddings = new Embeddings(compiled);
    this.products = new Products(runtime, compiled, plan, this.workspace);
    this.spans = new Spans(this.workspace, architecture, plan.biases);
    this.first = { encoder: new FirstProjections(3 * this.part), decoder: new FirstProjections(3 * this.part) };
    const { memory } = this.workspace;
    this.kernels = {
      ...layerKernels(memory, architecture, integers),
      split: partsKernel(memory, architecture, integers),
      attend: attentionKernel(memory, architecture, integers),
      readLogits: logitsKernel(memory, plan.parts.head.matrix.outputs, integers),
    };
  }

  async encode(lines: readonly (readonly number[])[]): Promise<number[]> {
    const { kernels, products, part } = this;
    const { encoder, source } = products.parts;
    const tokens = lines.flat();
    const slots = this.sourceSlots.take(tokens.length);
    const frame = this.begin(tokens.length, 0, tokens.length);
    const lengths = lines.map(({ length }) => length);
    const spans = this.spans.withinLines(lengths, frame.rows, frame.parts, 3 * part);

    await this.embed('encoder', tokens, frame);
    for (const [layer, { own, feedForward }] of encoder.entries()) {
      if (layer > 0) await this.project(own, 3, frame);
      kernels.attend(spans, 3, part);
      await this.merge(own, frame);
      await this.feedForward(feedForward, frame);
    }
    kernels.normalise(source.norm);
    for (const [layer, product] of source.layers.entries()) {
      await products.multiply(product, frame);
      kernels.split(2, product.scales);
      this.keep(frame.parts, 2, slots, layer);
    }
    return slots;
  }

  async step(lines: readonly Decodable[], count: number): Promise<Ranking[]> {
    const { kernels, products, part } = this;
    const { decoder, head } = products.parts;
    const beams: Path[] = [];
    let longest = 0;
    for (const line of lines) {
      for (const beam of line.beams) beams.push(beam);
      longest = Math.max(longest, line.source.length, line.steps + 1);
    }
    const slots = this.pastSlots.take(beams.length);
    for (let row = 0; row < beams.length; row++) beams[row]!.slot = slots[row]!;
    const frame = this.begin(beams.length, head.matrix.outputs, longest);
    const [past, sources] = [this.spans.toPast(lines, frame.rows), this.spans.toSources(lines, frame.rows)];

    const tokens = beams.map(({ token }) => token);
    await this.embed('decoder', tokens, frame);
    for (const [layer, { own, cross, feedForward }] of decoder.entries()) {
      if (layer > 0) await this.project(own, 3, frame);
      this.keep(frame.parts + part, 3, slots, layer);
      kernels.attend(past, 3, 2 * layer * part);
      await this.merge(own, frame);
      await this.project(cross, 1, frame);
      kernels.attend(sources, 1, 2 * layer * part);
      await this.merge(cross, frame);
      await this.feedForward(feedForward, frame);
    }
    kernels.normalise(head.norm);
    await products.multiply(head.matrix, frame);
    const blocks = Math.ceil(head.matrix.outputs / BLOCK);
    return beams.map((_, row) => {
      kernels.readLogits(row, head.matrix.scales);
      return rankingAt(this.workspace.floats, frame.spare / 4, blocks, count, this.plan.shortlist);
    });
  }

  async close(): Promise<void> {
    this.embeddings.close();
    await this.products.close();
  }

  /** Makes room for a pass, in which a row has so many logits and attends to at most so many tokens. */
  private begin(rows: number, logits: number, attended: number): Frame {
    const { workspace } = this;
    const { width, hiddenWidth, heads, headWidth } = this.architecture;
    const widest = Math.max(width, 2 * hiddenWidth, 3 * heads * headWidth, logits);
    workspace.begin();
    return {
      rows,
      stream: workspace.allocate(4 * rows * width),
      inputs: workspace.allocate(4 * rows * Math.max(width, hiddenWidth, heads * headWidth)),
      scales: workspace.allocate(4 * rows),
      parts: workspace.allocate(3 * rows * this.part),
      spare: workspace.allocate(4 * Math.max(2 * (widest + BLOCK), 4 * attended)),
      outputs: workspace.allocate(4 * rows * widest),
    };
  }

  /** Fills the stream, and the parts of the first layer's attention. */
  private async embed(stack: Stack, tokens: readonly number[], frame: Frame): Promise<void> {
    const { workspace, embeddings } = this;
    const stream = workspace.floatsAt(frame.stream, frame.rows * this.architecture.width);
    await this.first[stack].write(tokens, workspace.bytes.subarray(frame.parts), (missing) => {
      const shorter = { ...frame, rows: missing.length };
      workspace.show(shorter);
      embeddings.write(missing, stream);
      return this.project(this.products.parts[stack][0]!.own, 3, shorter);
    });
    workspace.show(frame);
    embeddings.write(tokens, stream);
  }

  private async project({ norm, first }: Sublayer<number, Product>, parts: number, frame: Frame): Promise<void> {
    this.kernels.normalise(norm);
    await this.products.multiply(first, frame);
    this.kernels.split(parts, first.scales);
  }

  /** Copies each row's key and value into its slot. The first key is at `address`, and a row has so many parts. */
  private keep(address: number, parts: number, slots: readonly number[], layer: number): void {
    const { workspace, part } = this;
    for (let row = 0, from = address; row < slots.length; row++, from += parts * part)
      workspace.bytes.copyWithin(workspace.addressOf(slots[row]!) + 2 * layer * part, from, from + 2 * part);
  }

  private async merge({ second }: Sublayer<number, Product>, frame: Frame): Promise<void> {
    this.kernels.gather();
    await this.products.multiply(second, frame);
    this.kernels.accumulate(second.scales);
  }

  private async feedForward({ norm, products }: FeedForward<number, Product>, frame: Frame): Promise<void> {
    const { kernels } = this;
    kernels.normalise(norm);
    for (const product of products) {
      await this.products.multiply(product, frame);
      if (product === products.at(-1)) kernels.accumulate(product.scales);
      else kernels.activate(product.scales);
    }
  }
}
