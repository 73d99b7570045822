import { MASKED } from '../graph/layers';
import type { Runtime, Tensor } from '../runtime';

/** Lines are padded to a multiple of this, so that vector kernels add their scores in one order whatever the batch. */
const LANES = 4;

export function paddedLength(sizes: readonly number[]): number {
  return Math.ceil(Math.max(...sizes) / LANES) * LANES;
}

/** Hides all but the first `sizes` keys of each line. */
export function maskOf({ Tensor }: Runtime, sizes: readonly number[], length: number): Tensor {
  const mask = new Float32Array(sizes.length * length);
  for (let line = 0; line < sizes.length; line++) mask.fill(MASKED, line * length + sizes[line]!, (line + 1) * length);
  return new Tensor(mask, [sizes.length, 1, 1, length]);
}

/**
 * The indices that set rows of `vectors` vectors out line by line and head by head, `length` to a line, and those that
 * bring attention's result back into rows.
 */
export function arrangementOf(
  { Tensor }: Runtime,
  sizes: readonly number[],
  length: number,
  heads: number,
  vectors: number,
): Record<'spread' | 'collect', Tensor> {
  const spread = new Int32Array(sizes.length * length);
  const collect = new Int32Array(heads * sizes.reduce((a, b) => a + b));
  for (let line = 0, row = 0; line < sizes.length; line++)
    for (let i = 0; i < sizes[line]!; i++, row++) {
      spread[line * length + i] = row * vectors;
      for (let head = 0; head < heads; head++) collect[row * heads + head] = (line * heads + head) * length + i;
    }
  return { spread: new Tensor(spread, [sizes.length, 1, length]), collect: new Tensor(collect) };
}
