import type { Architecture } from '../checkpoint/config';
import type { Graph, Place, Value } from './graph';
import { type Matrix, transposed } from './matrices';
import type { Norm, Parts, Stack, Sublayer } from './parts';
import type { Weights } from './weights';

/** Added to a score so that its key gets no attention. */
export const MASKED = -1e30;

export interface Blueprint {
  readonly architecture: Architecture;
  readonly parts: Parts;
  /** A row of the heads' biases for each bucket of distance. */
  readonly biases: Readonly<Record<Stack, Float32Array>>;
  readonly weights: Weights;
}

export function planGains({ architecture, weights }: Blueprint, norm: Norm): Place {
  return weights.plan(norm.name, 4 * architecture.width, () => [norm.gains()]);
}

/** T5's layers in float32. Tokens are rows, without padding; only attention sees them line by line. */
export class Layers {
  private readonly shape: Architecture;

  constructor(
    private readonly graph: Graph,
    private readonly blueprint: Blueprint,
  ) {
    this.shape = blueprint.architecture;
  }

  normalise(rows: Value, norm: Norm): Value {
    const { width, epsilon } = this.shape;
    const gains = this.graph.weight('float32', [width], planGains(this.blueprint, norm));
    return this.graph.op('SimplifiedLayerNormalization', [rows, gains], { axis: -1, epsilon });
  }

  linear(rows: Value, matrix: Matrix): Value {
    const { name, inputs, outputs } = matrix;
    const place = this.blueprint.weights.plan(`${name} float32`, 4 * inputs * outputs, () => [
      transposed(matrix, new Float32Array(inputs * outputs)),
    ]);
    return this.graph.op('MatMul', [rows, this.graph.weight('float32', [inputs, outputs], place)]);
  }

  sublayer(rows: Value, { norm, first, second }: Sublayer, between: (projected: Value) => Value): Value {
    return this.graph.op('Add', [rows, this.linear(between(this.linear(this.normalise(rows, norm), first)), second)]);
  }

  feedForward(rows: Value, sublayer: Sublayer): Value {
    const { graph } = this;
    const { hiddenWidth, gated, activation } = this.shape;
    return this.sublayer(rows, sublayer, (hidden) => {
      const [gate, value] = gated ? graph.split(hidden, 1, hiddenWidth, hiddenWidth) : [hidden];
      const active =
        activation === 'silu'
          ? graph.op('Mul', [gate!, graph.op('Sigmoid', [gate!])])
          : graph.op({ relu: 'Relu', gelu: 'Gelu', gelu_new: 'FastGelu' }[activation], [gate!]);
      return value ? graph.op('Mul', [active, value]) : active;
    });
  }

  /** The bias for each head and relative position. */
  positionBias(stack: Stack): Value {
    const { buckets, heads } = this.shape;
    const biases = this.blueprint.biases[stack];
    const place = this.blueprint.weights.plan(`${stack} biases`, 4 * heads * buckets, () => [
      biases.map((_, at) => biases[(at % buckets) * heads + Math.floor(at / buckets)]!),
    ]);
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

  /** Not MultiHeadAttention, which is silently wrong on WebGPU from 32 queries up. */
  attend(queries: Value, keys: Value, values: Value, bias: Value): Value {
    const { graph } = this;
    const scores = graph.op('MatMul', [queries, graph.op('Transpose', [keys], { perm: [0, 1, 3, 2] })]);
    return this.weigh(scores, values, bias);
  }

  /** The second half of attention. */
  weigh(scores: Value, values: Value, bias: Value): Value {
    const { graph } = this;
    return graph.op('MatMul', [graph.op('Softmax', [graph.op('Add', [scores, bias])]), values]);
  }
}
