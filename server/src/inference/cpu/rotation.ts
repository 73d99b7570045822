/**
 * T5's activations have a few channels so large that 8 bits leave little for the rest. A Hadamard transform of each
 * block of channels shares them out, and the same transform of the weights undoes it. It mixes every fourth channel, so
 * that a kernel need only add and subtract whole vectors.
 */
const LANES = 4;

/** How many channels are mixed. */
export function rotationSize(width: number): number {
  return Math.min(64, (width & -width) / LANES);
}

/** In place. The kernel's transform is left unscaled, so this one makes up for both. */
export function rotateWeights(row: Float32Array): void {
  const block = LANES * rotationSize(row.length);
  for (let half = LANES; half < block; half *= 2)
    for (let start = 0; start < row.length; start += 2 * half)
      for (let at = start; at < start + half; at++) {
        const first = row[at]!;
        const second = row[at + half]!;
        row[at] = (first + second) / 2;
        row[at + half] = (first - second) / 2;
      }
}
