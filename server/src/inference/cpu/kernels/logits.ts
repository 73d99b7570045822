import { acrossLanes, exponential, fold, times } from './functions';
import { fieldOf, floatsAt, Row, type Site } from './row';
import { assemble, type Code, f32x4, i32, type Kernel } from './wasm';

const { add, max, min, sub } = f32x4;

/** Logits come in blocks of this many, and the largest of each is kept, so that the best are found without reading all. */
export const BLOCK = 64;

/**
 * Reads one row of the head's outputs, given its number and the address of the column scales. In the spare floats it
 * leaves the logits in whole blocks, the largest of each block, the largest of all, and the sum of e to each one's
 * distance from that.
 */
export function logitsKernel(site: Site, count: number): Kernel {
  const { memory, integers } = site;
  const blocks = Math.ceil(count / BLOCK);
  return assemble(memory, (code, index, columnScales) => {
    const row = new Row(code, site, index);
    const outputs = row.outputs(4 * count, columnScales);
    const logits = fieldOf(code, site, 'spare');
    const summary = code.integer(i32.add(logits, i32.of(4 * BLOCK * blocks)));
    const peak = code.vector(code.constant(Number.NEGATIVE_INFINITY));

    const readBlock = (at: Code, length: number) => {
      const values = times(BLOCK / 4, (piece) => {
        const ceilings = times(4, (lane) => (4 * piece + lane < length ? 1 : -1) * Number.POSITIVE_INFINITY);
        const read = outputs(at, 16 * piece);
        const value = code.vector(4 * piece + 4 <= length ? read : min(code.constant(...ceilings), read));
        code.store(i32.add(logits, at), value, 16 * piece);
        return value;
      });
      const largest = acrossLanes(code, max, fold(max, values));
      code.storeFirstLane(summary, largest);
      summary.set(i32.add(summary, i32.of(4)));
      peak.set(max(peak, largest));
    };
    const last = BLOCK * (blocks - 1);
    if (last > 0) row.across(last, BLOCK / 4, (at) => readBlock(at, BLOCK));
    readBlock(i32.of(4 * last), count - last);

    const total = code.vector(code.constant(0));
    row.across(BLOCK * blocks, 4, (at, offsets) => {
      const shares = offsets.map((offset) => exponential(code, sub(floatsAt(logits)(at, offset), peak), integers));
      total.set(add(total, fold(add, shares)));
    });
    code.storeFirstLane(summary, peak);
    code.storeFirstLane(summary, acrossLanes(code, add, total), 4);
  });
}
