import type { Graph, Value } from './graph';
import type { Weights } from './weights';

/** A linear layer as PyTorch stores it: a row for each output. */
export interface Matrix {
  readonly name: string;
  readonly inputs: number;
  readonly outputs: number;
  /** The rows, in blocks, so that a large matrix is never in memory as float32 twice. */
  blocks(): Iterable<Float32Array>;
}

/** How a graph multiplies rows by weights. */
export interface Products {
  linear(rows: Value, matrix: Matrix): Value;
  /** `second` after a ReLU after `first`. */
  rectified(rows: Value, first: Matrix, second: Matrix): Value;
}

export function floatProducts(graph: Graph, weights: Weights): Products {
  const linear = (rows: Value, matrix: Matrix) => {
    const { name, inputs, outputs } = matrix;
    const place = weights.plan(`${name} float32`, 4 * inputs * outputs, () => [
      transposed(matrix, new Float32Array(inputs * outputs)),
    ]);
    return graph.op('MatMul', [rows, graph.weight('float32', [inputs, outputs], place)]);
  };
  return { linear, rectified: (rows, first, second) => linear(graph.op('Relu', [linear(rows, first)]), second) };
}

/**
 * Products of 8-bit integers. Each row has a scale of its own, so that its result never depends on its neighbours, as
 * it would with DynamicQuantizeMatMul. The weights keep within ±`range`.
 */
export function integerProducts(graph: Graph, weights: Weights, range: number): Products {
  const times = (value: Value, factor: number) => graph.op('Mul', [value, graph.constant('float32', [factor], [])]);
  const quantise = (inputs: Value[], matrix: Matrix) =>
    graph.op('QuantizeLinear', inputs, { axis: 1, block_size: matrix.inputs });

  /** The rows' scales are left out: the operator would round a single row differently from several. */
  const multiply = (integers: Value, matrix: Matrix, zero: Value[]) => {
    const { name, inputs, outputs } = matrix;
    const scales = new Float32Array(outputs);
    const values = weights.plan(`${name} ±${range}`, inputs * outputs, () => [
      transposed(matrix, new Int8Array(inputs * outputs), (row, output) => {
        scales[output] = round(row, range);
      }),
    ]);
    return graph.op('MatMulIntegerToFloat', [
      integers,
      graph.weight('int8', [inputs, outputs], values),
      graph.constant('float32', [1], []),
      graph.weight(
        'float32',
        [outputs],
        weights.plan(`${name} scales`, 4 * outputs, () => [scales]),
      ),
      ...zero,
    ]);
  };

  const signed = (rows: Value, matrix: Matrix) => {
    const scale = times(graph.rowMax(graph.op('Abs', [rows])), 1 / 127);
    const middle = graph.constant('uint8', [128], []);
    const middles = graph.once('middles', () => graph.op('Expand', [middle, graph.op('Shape', [scale])]));
    return { product: multiply(quantise([rows, scale, middles], matrix), matrix, [middle]), scale };
  };

  return {
    linear(rows, matrix) {
      const { product, scale } = signed(rows, matrix);
      return graph.op('Mul', [product, scale]);
    },
    // Unsigned bytes clip at zero, which is the ReLU, and a positive scale passes through it.
    rectified(rows, first, second) {
      const hidden = signed(rows, first);
      const scale = times(graph.op('Relu', [graph.rowMax(hidden.product)]), 1 / 255);
      const product = multiply(quantise([hidden.product, scale], second), second, []);
      return graph.op('Mul', [product, graph.op('Mul', [hidden.scale, scale])]);
    },
  };
}

/** Turns a row into whole numbers within ±`range`, in place, and gives its scale. */
function round(row: Float32Array, range: number): number {
  let largest = 0;
  for (let i = 0; i < row.length; i++) largest = Math.max(largest, Math.abs(row[i]!));
  const factor = largest && range / largest;
  for (let i = 0; i < row.length; i++) row[i] = Math.floor(row[i]! * factor + 0.5);
  return largest / range;
}

function transposed<T extends Float32Array | Int8Array>(
  { inputs, outputs, blocks }: Matrix,
  target: T,
  prepare?: (row: Float32Array, output: number) => void,
): T {
  let first = 0;
  for (const block of blocks()) {
    const rows = block.length / inputs;
    for (let row = 0; row < rows; row++) prepare?.(block.subarray(row * inputs, (row + 1) * inputs), first + row);
    // Sixteen rows at a time stay in the cache.
    for (let top = 0; top < rows; top += 16) {
      const bottom = Math.min(rows, top + 16);
      for (let input = 0; input < inputs; input++)
        for (let row = top; row < bottom; row++) target[input * outputs + first + row] = block[row * inputs + input]!;
    }
    first += rows;
  }
  return target;
}
