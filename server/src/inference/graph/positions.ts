import type { Architecture } from '../checkpoint/config';

/** T5's bucket for a distance: exact when near, logarithmic beyond. Rounded as PyTorch rounds it, in float32. */
function bucketOf(distance: number, buckets: number, maxDistance: number): number {
  const { floor, fround, log, min } = Math;
  const exact = floor(buckets / 2);
  if (distance < exact) return distance;
  const share = fround(fround(log(fround(distance / exact))) / fround(log(maxDistance / exact)));
  return min(buckets - 1, exact + floor(fround(share * (buckets - exact))));
}

/** The bucket of a key that lies `offset` after its query in the encoder. */
export function encoderBucket({ buckets, maxDistance }: Architecture, offset: number): number {
  const half = Math.floor(buckets / 2);
  return (offset > 0 ? half : 0) + bucketOf(Math.abs(offset), half, maxDistance);
}

/** The bucket of each query and key of a line. */
export function encoderBuckets(architecture: Architecture, length: number): Int32Array {
  const byOffset = new Int32Array(2 * length).map((_, index) => encoderBucket(architecture, index - length));
  const table = new Int32Array(length * length);
  for (let query = 0; query < length; query++)
    table.set(byOffset.subarray(length - query, 2 * length - query), query * length);
  return table;
}

/** The bucket of a token that lies `distance` before the newest. */
export function decoderBucket({ buckets, maxDistance }: Architecture, distance: number): number {
  return bucketOf(distance, buckets, maxDistance);
}
