import type { Architecture } from '../checkpoint/config';
import type { Tensors } from '../checkpoint/safetensors';
import type { Shortcuts } from '../checkpoint/shortcuts';
import type { Graph, Place, Value } from './graph';
import { embeddingName, type Matrix, matrixOf, withOutputs } from './matrices';
import { floatProducts, integerProducts, type Norm, type Products } from './products';
import { intoRotatedStream, rotateStream } from './rotation';
import type { Weights } from './weights';

/** Added to a score so that its key gets no attention. */
export const MASKED = -1e30;

export interface Blueprint {
  readonly architecture: Architecture;
  readonly tensors: Tensors;
  readonly weights: Weights;
  readonly cpu: boolean;
  /** The range of a pair of weights as integers, or none for float32. */
  readonly range: number | undefined;
  readonly clip: Shortcuts['clip'];
  /** The tokens to score, in order, if not all. */
  readonly shortlist: Int32Array | undefined;
}

type Stack = 'encoder' | 'decoder';

/** A row of the heads' biases for each bucket of distance. */
export function positionBiases({ tensors, architecture }: Blueprint, stack: Stack): Float32Array {
  const name = `${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`;
  return tensors.open(name, architecture.buckets, architecture.heads)();
}

export function planEmbeddings({ tensors, weights, clip, architecture: { vocabulary, width } }: Blueprint): Place {
  const { name, blocks } = matrixOf(tensors, [embeddingName(tensors)], vocabulary, width);
  if (!clip) return weights.plan(name, 4 * vocabulary * width, blocks);
  const turned = () => Iterator.from(blocks()).map((block) => rotateStream(block, width));
  return weights.plan(`${name} rotated`, 4 * vocabulary * width, turned);
}

/** T5's layers. Tokens are rows, without padding; only attention sees them line by line. */
export class Layers {
  private readonly products: Products;
  private readonly shape: Architecture;

  constructor(
    private readonly graph: Graph,
    private readonly blueprint: Blueprint,
    private readonly stack: Stack,
  ) {
    const { architecture, weights, range, clip } = blueprint;
    this.shape = architecture;
    this.products = range ? integerProducts(graph, weights, range, clip) : floatProducts(graph, weights);
  }

  logits(rows: Value): Value {
    const { vocabulary, width, tied, scalesOutput } = this.shape;
    const name =
      !tied || this.blueprint.tensors.has('lm_head.weight') ? 'lm_head.weight' : embeddingName(this.blueprint.tensors);
    const norm = this.norm('decoder.final_layer_norm', scalesOutput ? width ** -0.5 : 1);
    const head = this.matrix([name], vocabulary, width);
    const { shortlist } = this.blueprint;
    return this.products.linear(rows, shortlist ? withOutputs(head, shortlist) : head, norm);
  }

  /** The tokens that these columns of the logits stand for. */
  tokensAt(columns: Value): Value {
    const { shortlist, weights } = this.blueprint;
    const indices = this.graph.cast(columns, 'int32');
    if (!shortlist) return indices;
    const place = weights.plan('shortlist', shortlist.byteLength, () => [shortlist]);
    return this.graph.op('Gather', [this.graph.weight('int32', [shortlist.length], place), indices]);
  }

  /** A norm, then several of attention's q, k and v projections as one product. */
  project(rows: Value, norm: string, names: readonly string[]): Value {
    const { heads, headWidth, width } = this.shape;
    const weights = names.map((name) => `${name}.weight`);
    return this.products.linear(rows, this.matrix(weights, heads * headWidth, width), this.norm(norm));
  }

  /** Adds attention's output to the rows. */
  merge(rows: Value, context: Value, attention: string): Value {
    const output = this.update(`${attention}.o.weight`, this.shape.heads * this.shape.headWidth);
    return this.graph.op('Add', [rows, this.products.linear(context, output)]);
  }

  feedForward(rows: Value, layer: string): Value {
    const { graph, products } = this;
    const { width, hiddenWidth, gated, activation } = this.shape;
    const name = (part: string) => `${layer}.DenseReluDense.${part}.weight`;
    const up = this.matrix((gated ? ['wi_0', 'wi_1'] : ['wi']).map(name), hiddenWidth, width);
    const down = this.update(name('wo'), hiddenWidth);
    const norm = this.norm(`${layer}.layer_norm`);
    if (!gated && activation === 'relu') return graph.op('Add', [rows, products.rectified(rows, up, down, norm)]);
    const hidden = products.linear(rows, up, norm);
    const [gate, value] = gated ? graph.split(hidden, 1, hiddenWidth, hiddenWidth) : [hidden];
    const active =
      activation === 'silu'
        ? graph.op('Mul', [gate!, graph.op('Sigmoid', [gate!])])
        : graph.op({ relu: 'Relu', gelu: 'Gelu', gelu_new: 'FastGelu' }[activation], [gate!]);
    return graph.op('Add', [rows, products.linear(value ? graph.op('Mul', [active, value]) : active, down)]);
  }

  /** The bias for each head and relative position. */
  positionBias(): Value {
    const { stack } = this;
    const { buckets, heads } = this.shape;
    const place = this.blueprint.weights.plan(`${stack} biases`, 4 * heads * buckets, () => {
      const table = positionBiases(this.blueprint, stack);
      return [table.map((_, at) => table[(at % buckets) * heads + Math.floor(at / buckets)]!)];
    });
    const table = this.graph.weight('float32', [heads, buckets], place);
    return this.graph.op('Gather', [table, this.graph.input('buckets', 'int32')], { axis: 1 });
  }

  joinHeads(value: Value): Value {
    return this.graph.reshape(value, -1, this.shape.heads * this.shape.headWidth);
  }

  /** A tensor as a list of vectors of one head's width. */
  vectors(value: Value): Value {
    return this.graph.reshape(value, -1, this.shape.headWidth);
  }

  /** From [n, 1, m] indices of rows' first vectors, the [n, heads, m] indices of the vectors of the rows' `part`. */
  headsOf(starts: Value, part: number): Value {
    const { heads } = this.shape;
    const offsets = Array.from({ length: heads }, (_, head) => part * heads + head);
    return this.graph.op('Add', [starts, this.graph.constant('int32', offsets, [heads, 1])]);
  }

  scores(queries: Value, keys: Value): Value {
    const { graph } = this;
    if (this.blueprint.cpu) return graph.op('FusedMatMul', [queries, keys], { transB: 1 });
    return graph.op('MatMul', [queries, graph.op('Transpose', [keys], { perm: [0, 1, 3, 2] })]);
  }

  /** Not MultiHeadAttention, which is silently wrong on WebGPU from 32 queries up. */
  attend(queries: Value, keys: Value, values: Value, bias: Value): Value {
    const { graph } = this;
    return graph.op('MatMul', [graph.op('Softmax', [graph.op('Add', [this.scores(queries, keys), bias])]), values]);
  }

  private norm(name: string, factor = 1): Norm {
    const { width, epsilon } = this.shape;
    const read = this.blueprint.tensors.open(`${name}.weight`, width);
    return { name, epsilon, gains: () => read().map((gain) => gain * factor) };
  }

  /** A matrix whose product is added to the residual stream. */
  private update(name: string, inputs: number): Matrix {
    const matrix = this.matrix([name], this.shape.width, inputs);
    return this.blueprint.clip ? intoRotatedStream(matrix) : matrix;
  }

  private matrix(names: readonly string[], outputsEach: number, inputs: number): Matrix {
    return matrixOf(this.blueprint.tensors, names, outputsEach, inputs);
  }
}
