/**
 * T5's activations have a few channels so large that 8 bits leave little for the rest. A Hadamard transform of each
 * block of channels shares them out, and the same transform of the weights undoes it.
 */
import type { Graph, Value } from './graph';

export const ROTATED = 16;

/** In place, and `ROTATED` times smaller than the transform of the activations. */
export function rotateWeights(row: Float32Array): void {
  for (let half = 1; half < ROTATED; half *= 2)
    for (let start = 0; start < row.length; start += 2 * half)
      for (let at = start; at < start + half; at++) {
        const mean = (row[at]! + row[at + half]!) / 2;
        row[at + half] = row[at]! - mean;
        row[at] = mean;
      }
}

const HADAMARD = Array.from({ length: ROTATED }, (_, channel) => {
  const row = new Float32Array(ROTATED).fill(ROTATED, channel, channel + 1);
  rotateWeights(row);
  return [...row];
}).flat();

export function rotated(graph: Graph, rows: Value, width: number): Value {
  const blocks = graph.reshape(rows, -1, ROTATED);
  return graph.reshape(
    graph.op('MatMul', [blocks, graph.constant('float32', HADAMARD, [ROTATED, ROTATED])]),
    -1,
    width,
  );
}
