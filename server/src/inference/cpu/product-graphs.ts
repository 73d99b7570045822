/** The graphs that run on the CPU. Each multiplies rows by weights, and does nothing else. */
import { Graph, type Place, type Value } from '../graph/graph';
import { type Matrix, transposed } from '../graph/matrices';
import type { Weights } from '../graph/weights';
import { rotateWeights } from './rotation';

/** Some of a product's columns. The graph takes `inputs` and gives `outputs`. */
export interface Slice {
  readonly graph: Uint8Array;
  readonly start: number;
  readonly width: number;
}

/** It has a slice for each thread that it can keep busy. Integer outputs have a scale for each column. */
export interface PlannedProduct {
  readonly slices: readonly Slice[];
  readonly inputs: number;
  readonly outputs: number;
  readonly scales?: Place;
}

/** A signed row comes rotated, and with this for zero. */
const MIDDLE = 128;
/** onnxruntime works on so many columns at a time. */
const COLUMNS = 16;

type Change = (row: Float32Array, output: number) => void;

export class ProductGraphs {
  /** With a `range`, the weights are 8-bit integers, and two neighbours keep within ±`range` together. */
  constructor(
    private readonly weights: Weights,
    private readonly threads: number,
    private readonly range: number | undefined,
  ) {}

  of(matrix: Matrix, signed = true): PlannedProduct {
    const rowsIn = (graph: Graph) => graph.input('inputs', this.range ? 'uint8' : 'float32');
    return this.product(matrix, this.threads, rowsIn, signed ? MIDDLE : 0, signed ? rotateWeights : undefined);
  }

  /**
   * `second` after a ReLU after `first`, with bytes between them. Unsigned bytes clip at zero, which is the ReLU, and
   * the row's scale passes through it. A hidden unit's 255 stands for `ceiling` times the length of its weights times
   * the row's largest input.
   */
  rectified(first: Matrix, second: Matrix, ceiling: number): PlannedProduct {
    const { inputs, outputs: units } = first;
    const [factors, steps] = [new Float32Array(units), new Float32Array(units)];
    const [place] = this.planColumns(first, [0, units], (row, unit) => {
      rotateWeights(row);
      const scale = round(row, this.range!);
      factors[unit] = 255 / (ceiling * 127 * (Math.sqrt(row.reduce((sum, weight) => sum + weight ** 2, 0)) || 1));
      steps[unit] = scale / factors[unit];
    });
    const hiddenIn = (graph: Graph) => {
      const one = graph.weight('float32', [], this.planFloats('one', Float32Array.of(1)));
      return graph.op('QGemm', [
        ...[graph.input('inputs', 'uint8'), one, graph.constant('uint8', [MIDDLE], [])],
        graph.weight('int8', [inputs, units], place!),
        graph.weight('float32', [units], this.planFloats(`${first.name} up to ${ceiling}`, factors)),
        graph.constant('int8', Array(units).fill(0)),
        ...['', one, graph.constant('uint8', [0], [])],
      ]);
    };
    const product = this.product(second, 1, hiddenIn, 0, (row) => {
      for (let unit = 0; unit < units; unit++) row[unit]! *= steps[unit]!;
    });
    return { ...product, inputs };
  }

  /** `zero` and `change` are for integers alone. */
  private product(
    matrix: Matrix,
    count: number,
    rowsIn: (graph: Graph) => Value,
    zero: number,
    change?: Change,
  ): PlannedProduct {
    const { range } = this;
    const { name, inputs, outputs } = matrix;
    const each = COLUMNS * Math.ceil(outputs / count / COLUMNS);
    const starts = Array.from({ length: Math.ceil(outputs / each) }, (_, slice) => slice * each);
    const edges = [...starts.filter((start) => start === 0 || start + COLUMNS <= outputs), outputs];
    const scales = new Float32Array(outputs);
    const places = this.planColumns(matrix, edges, (row, output) => {
      if (!range) return;
      change?.(row, output);
      scales[output] = round(row, range);
    });
    const slices = places.map((place, slice) => {
      const [graph, start, width] = [new Graph(), edges[slice]!, edges[slice + 1]! - edges[slice]!];
      const operands = [rowsIn(graph), graph.weight(range ? 'int8' : 'float32', [inputs, width], place)];
      if (range)
        graph.output('outputs', 'int32', graph.op('MatMulInteger', [...operands, graph.constant('uint8', [zero], [])]));
      else graph.output('outputs', 'float32', graph.op('MatMul', operands));
      return { graph: graph.finish(), start, width };
    });
    return { slices, inputs, outputs, scales: range ? this.planFloats(`${name} scales`, scales) : undefined };
  }

  /** The columns between each two edges, as a matrix of their own. */
  private planColumns(matrix: Matrix, edges: readonly number[], prepare: Change): Place[] {
    const { name, inputs, outputs } = matrix;
    const Kind = this.range ? Int8Array : Float32Array;
    const column = inputs * Kind.BYTES_PER_ELEMENT;
    const spans = edges.slice(1).map((end, slice) => [edges[slice]!, end] as const);
    const { location, offset } = this.weights.plan(
      `${name} ±${this.range} at ${edges}`,
      outputs * column,
      function* () {
        const whole = transposed(matrix, new Kind(inputs * outputs), prepare);
        for (const [start, end] of spans) {
          const part = new Kind(inputs * (end - start));
          for (let input = 0; input < inputs; input++)
            part.set(whole.subarray(input * outputs + start, input * outputs + end), input * (end - start));
          yield part;
        }
      },
    );
    return spans.map(([start, end]) => ({ location, offset: offset + start * column, length: (end - start) * column }));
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
