import type { Graph, Value } from './graph';
import type { Matrix } from './matrices';
import { ROTATED, rotated, rotateStream, rotateWeights } from './rotation';
import type { Weights } from './weights';

/** T5's layer norm: a row is divided by its root mean square and multiplied by the gains. */
export interface Norm {
  readonly name: string;
  readonly epsilon: number;
  gains(): Float32Array;
}

/** How a graph multiplies rows by weights. */
export interface Products {
  /** `matrix` after `norm`, if there is one. */
  linear(rows: Value, matrix: Matrix, norm?: Norm): Value;
  /** `second` after a ReLU after `first` after `norm`. */
  rectified(rows: Value, first: Matrix, second: Matrix, norm: Norm): Value;
}

function normalised(graph: Graph, weights: Weights, rows: Value, width: number, norm: Norm | undefined): Value {
  if (!norm) return rows;
  const gains = graph.weight(
    'float32',
    [width],
    weights.plan(norm.name, 4 * width, () => [norm.gains()]),
  );
  return graph.op('SimplifiedLayerNormalization', [rows, gains], { axis: -1, epsilon: norm.epsilon });
}

export function floatProducts(graph: Graph, weights: Weights): Products {
  const linear = (rows: Value, matrix: Matrix, norm?: Norm) => {
    const { name, inputs, outputs } = matrix;
    const place = weights.plan(`${name} float32`, 4 * inputs * outputs, () => [
      transposed(matrix, new Float32Array(inputs * outputs)),
    ]);
    const normal = normalised(graph, weights, rows, inputs, norm);
    return graph.op('MatMul', [normal, graph.weight('float32', [inputs, outputs], place)]);
  };
  return {
    linear,
    rectified: (rows, first, second, norm) => linear(graph.op('Relu', [linear(rows, first, norm)]), second),
  };
}

/** What is done to each output's weights before they are rounded. */
interface Change {
  readonly name: string;
  open(): (row: Float32Array) => void;
}

const ROTATION: Change = { name: 'rotated', open: () => rotateWeights };

function fromRotatedStream(norm: Norm): Change {
  const open = () => {
    const gains = norm.gains();
    return (row: Float32Array) => {
      for (let i = 0; i < gains.length; i++) row[i]! *= gains[i]!;
      rotateStream(row, row.length);
    };
  };
  return { name: `${norm.name} from the rotated stream`, open };
}

/**
 * Products of 8-bit integers. A row's scale is its own or is fixed, so that its result never depends on its neighbours,
 * as it would with DynamicQuantizeMatMul. Two neighbouring weights keep within ±`range` together. With `clip`, the
 * residual stream is kept rotated, and a normalised row is not measured but clipped at that many times its root mean
 * square. Without it the model may have any outliers, and each product rotates and measures its rows.
 */
export function integerProducts(graph: Graph, weights: Weights, range: number, clip?: number): Products {
  const scalar = (value: number) => graph.constant('float32', [value], []);
  const middle = () => graph.constant('uint8', [128], []);
  const times = (value: Value, factor: Value | undefined) => (factor ? graph.op('Mul', [value, factor]) : value);
  const quantise = (inputs: Value[], matrix: Matrix) =>
    graph.op('QuantizeLinear', inputs, { axis: 1, block_size: matrix.inputs });

  /** The rows' own scales are left out: the operator would round a single row differently from several. */
  const multiply = (integers: Value, scale: number, zero: Value[], matrix: Matrix, change?: Change) => {
    const { inputs, outputs } = matrix;
    const name = `${matrix.name} ${change?.name} ±${range}`;
    const scales = new Float32Array(outputs);
    const values = weights.plan(name, inputs * outputs, () => {
      const apply = change?.open();
      const prepare = (row: Float32Array, output: number) => {
        apply?.(row);
        scales[output] = round(row, range);
      };
      return [transposed(matrix, new Int8Array(inputs * outputs), prepare)];
    });
    const place = weights.plan(`${name} scales`, 4 * outputs, () => [scales]);
    return graph.op('MatMulIntegerToFloat', [
      integers,
      graph.weight('int8', [inputs, outputs], values),
      scalar(scale),
      graph.weight('float32', [outputs], place),
      ...zero,
    ]);
  };

  const signed = (rows: Value, matrix: Matrix, norm?: Norm): { product: Value; scale?: Value } => {
    const { inputs } = matrix;
    if (norm && clip) {
      // The gains go into the weights, which leaves every row the same size.
      const bare = { ...norm, name: 'ones', gains: () => new Float32Array(inputs).fill(1) };
      const normal = normalised(graph, weights, rows, inputs, bare);
      const integers = graph.op('QuantizeLinear', [normal, scalar(clip / 127), middle()]);
      return { product: multiply(integers, clip / 127, [middle()], matrix, fromRotatedStream(norm)) };
    }
    const rotation = clip || inputs % ROTATED ? undefined : ROTATION;
    const plain = normalised(graph, weights, rows, inputs, norm);
    const normal = rotation ? rotated(graph, plain, inputs) : plain;
    const scale = times(graph.rowMax(graph.op('Abs', [normal])), scalar(1 / 127));
    const middles = graph.once('middles', () => graph.op('Expand', [middle(), graph.op('Shape', [scale])]));
    return { product: multiply(quantise([normal, scale, middles], matrix), 1, [middle()], matrix, rotation), scale };
  };

  return {
    linear(rows, matrix, norm) {
      const { product, scale } = signed(rows, matrix, norm);
      return times(product, scale);
    },
    // Unsigned bytes clip at zero, which is the ReLU, and a positive scale passes through it.
    rectified(rows, first, second, norm) {
      const hidden = signed(rows, first, norm);
      const scale = times(graph.op('Relu', [graph.rowMax(hidden.product)]), scalar(1 / 255));
      return times(multiply(quantise([hidden.product, scale], second), 1, [], second), times(scale, hidden.scale));
    },
  };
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
