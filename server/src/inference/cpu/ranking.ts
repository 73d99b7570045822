import { insert } from '../insert';
import type { Ranking } from '../network/network';
import { BLOCK } from './kernels/logits';

/**
 * From what the logits kernel left at `start`, in `blocks` blocks. So many blocks have a logit as high as the `count`th
 * highest of their largest, so at least `count` tokens reach that.
 */
export function rankingAt(
  floats: Float32Array,
  start: number,
  blocks: number,
  count: number,
  shortlist: Int32Array | undefined,
): Ranking {
  const summary = start + BLOCK * blocks;
  const floor = count <= blocks ? nthHighest(floats, summary, blocks, count) : -Number.MAX_VALUE;
  const tokens: number[] = [];
  const logits: number[] = [];
  for (let block = 0; block < blocks; block++) {
    if (floats[summary + block]! < floor) continue;
    for (let column = BLOCK * block; column < BLOCK * (block + 1); column++) {
      const logit = floats[start + column]!;
      if (logit < floor) continue;
      tokens.push(shortlist ? shortlist[column]! : column);
      logits.push(logit);
    }
  }
  return { tokens, logits, normaliser: floats[summary + blocks]! + Math.log(floats[summary + blocks + 1]!) };
}

function nthHighest(floats: Float32Array, start: number, length: number, n: number): number {
  const highest: number[] = [];
  for (let at = start; at < start + length; at++) {
    const value = floats[at]!;
    if (highest.length < n || value > highest[n - 1]!) insert(highest, value, n, Number);
  }
  return highest[n - 1]!;
}
