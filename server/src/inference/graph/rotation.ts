/**
 * T5's activations have a few channels so large that 8 bits leave little for the rest. A Hadamard transform of each
 * block of channels shares them out, and the same transform of the weights undoes it.
 */
import type { Graph, Value } from './graph';
import type { Matrix } from './matrices';

export const ROTATED = 16;

/** In place, on each block of `size` runs of `run` values. It keeps lengths, and is its own inverse. */
function hadamard(values: Float32Array, size: number, run = 1): void {
  for (let half = run; half < size * run; half *= 2)
    for (let start = 0; start < values.length; start += 2 * half)
      for (let at = start; at < start + half; at++) {
        const first = values[at]!;
        const second = values[at + half]!;
        values[at] = (first + second) * Math.SQRT1_2;
        values[at + half] = (first - second) * Math.SQRT1_2;
      }
}

export function rotateWeights(row: Float32Array): void {
  hadamard(row, ROTATED);
}

const HADAMARD = Array.from({ length: ROTATED }, (_, channel) => {
  const row = new Float32Array(ROTATED).fill(1, channel, channel + 1);
  rotateWeights(row);
  return [...row];
}).flat();

/** Rotates one product's rows as it runs. */
export function rotated(graph: Graph, rows: Value, width: number): Value {
  const blocks = graph.reshape(rows, -1, ROTATED);
  return graph.reshape(
    graph.op('MatMul', [blocks, graph.constant('float32', HADAMARD, [ROTATED, ROTATED])]),
    -1,
    width,
  );
}

/**
 * A rotation leaves a row's root mean square alone, so the whole residual stream can be kept rotated at no cost: its
 * embeddings and all that reads it are turned by this, and all that adds to it by `intoRotatedStream`.
 */
export function rotateStream(rows: Float32Array, width: number): Float32Array {
  hadamard(rows, width & -width);
  return rows;
}

export function intoRotatedStream(matrix: Matrix): Matrix {
  const { name, inputs, outputs } = matrix;
  return {
    ...matrix,
    name: `${name} into the rotated stream`,
    *blocks() {
      const whole = new Float32Array(inputs * outputs);
      let filled = 0;
      for (const block of matrix.blocks()) {
        whole.set(block, filled);
        filled += block.length;
      }
      hadamard(whole, outputs & -outputs, inputs);
      yield whole;
    },
  };
}
