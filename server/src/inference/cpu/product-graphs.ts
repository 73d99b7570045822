/** The graphs that run on the CPU. Each multiplies rows by weights, and does nothing else. */
import { Graph, type Place, type Value } from '../graph/graph';
import { floatWeight } from '../graph/layers';
import { type Matrix, transposed } from '../graph/matrices';
import type { Weights } from '../graph/weights';
import { rotateWeights } from './rotation';

/** The graph takes `inputs` and gives `outputs`, which are so wide. Integer outputs have a scale for each column. */
export interface PlannedProduct {
  readonly graph: Uint8Array;
  readonly inputs: number;
  readonly outputs: number;
  readonly scales?: Place;
}

/** A signed row comes rotated, and with this for zero. */
const MIDDLE = 128;

export function floatProduct(weights: Weights, matrix: Matrix): PlannedProduct {
  const graph = new Graph();
  const rows = graph.input('inputs', 'float32');
  graph.output('outputs', 'float32', graph.op('MatMul', [rows, floatWeight(graph, weights, matrix)]));
  return { graph: graph.finish(), inputs: matrix.inputs, outputs: matrix.outputs };
}

/** Products with 8-bit weights, of which two neighbours keep within ±`range` together. */
export class IntegerProducts {
  constructor(
    private readonly weights: Weights,
    private readonly range: number,
  ) {}

  of(matrix: Matrix, signed = true): PlannedProduct {
    const graph = new Graph();
    const rows = graph.input('inputs', 'uint8');
    return this.finish(graph, rows, signed ? MIDDLE : 0, matrix, signed ? rotateWeights : () => {});
  }

  /**
   * `second` after a ReLU after `first`, with bytes between them. Unsigned bytes clip at zero, which is the ReLU, and
   * the row's scale passes through it. A hidden unit's 255 stands for `ceiling` times the length of its weights times
   * the row's largest input.
   */
  rectified(first: Matrix, second: Matrix, ceiling: number): PlannedProduct {
    const graph = new Graph();
    const [factors, steps] = [new Float32Array(first.outputs), new Float32Array(first.outputs)];
    const weights = this.weight(graph, first, (row, unit) => {
      rotateWeights(row);
      const scale = round(row, this.range);
      factors[unit] = 255 / (ceiling * 127 * (Math.sqrt(row.reduce((sum, weight) => sum + weight ** 2, 0)) || 1));
      steps[unit] = scale / factors[unit];
    });
    const one = graph.weight('float32', [], this.planFloats('one', Float32Array.of(1)));
    const hidden = graph.op('QGemm', [
      ...[graph.input('inputs', 'uint8'), one, graph.constant('uint8', [MIDDLE], [])],
      weights,
      graph.weight('float32', [first.outputs], this.planFloats(`${first.name} up to ${ceiling}`, factors)),
      graph.constant('int8', Array(first.outputs).fill(0)),
      ...['', one, graph.constant('uint8', [0], [])],
    ]);
    const product = this.finish(graph, hidden, 0, second, (row) => {
      for (let unit = 0; unit < row.length; unit++) row[unit]! *= steps[unit]!;
    });
    return { ...product, inputs: first.inputs };
  }

  private finish(
    graph: Graph,
    rows: Value,
    zero: number,
    matrix: Matrix,
    change: (row: Float32Array) => void,
  ): PlannedProduct {
    const { name, inputs, outputs } = matrix;
    const scales = new Float32Array(outputs);
    const weights = this.weight(graph, matrix, (row, output) => {
      change(row);
      scales[output] = round(row, this.range);
    });
    graph.output('outputs', 'int32', graph.op('MatMulInteger', [rows, weights, graph.constant('uint8', [zero], [])]));
    return { graph: graph.finish(), inputs, outputs, scales: this.planFloats(`${name} scales`, scales) };
  }

  private weight(graph: Graph, matrix: Matrix, prepare: (row: Float32Array, output: number) => void): Value {
    const { name, inputs, outputs } = matrix;
    const place = this.weights.plan(`${name} ±${this.range}`, inputs * outputs, () => [
      transposed(matrix, new Int8Array(inputs * outputs), prepare),
    ]);
    return graph.weight('int8', [inputs, outputs], place);
  }

  /** They may still be filled in by whatever was planned before. */
  private planFloats(name: string, floats: Float32Array): Place {
    return this.weights.plan(name, floats.byteLength, () => [floats]);
  }
}

/** Turns a row into whole numbers within ±127, and each pair's sum within ±`range`, in place. Gives its scale. */
function round(row: Float32Array, range: number): number {
  let [largest, pair] = [0, 0];
  for (let i = 0; i < row.length; i++) largest = Math.max(largest, Math.abs(row[i]!));
  for (let i = 1; i < row.length; i += 2) pair = Math.max(pair, Math.abs(row[i - 1]! + row[i]!));
  const scale = Math.max(largest / 127, pair / range);
  const factor = scale && 1 / scale;
  for (let i = 0; i < row.length; i++) row[i] = Math.floor(row[i]! * factor + 0.5);
  return scale;
}
