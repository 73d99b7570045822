/**
 * onnxruntime would need each beam's keys copied side by side, and then spends longer setting up each tiny product than
 * doing it. These kernels read them where they lie, and add in an order that no other line can change.
 *
 * A token's query, its key and its value are each a part: every head's numbers, then every head's scale. Beside 8-bit
 * products the numbers have 16 bits, which halves both the memory to be read and the arithmetic.
 */
import type { Architecture } from '../../checkpoint/config';
import { acrossLanes, exponential, fold, ROUNDER, rounded, times } from './functions';
import { fieldOf, forEachRow, type Site, TINY } from './row';
import { assemble, type Code, f32x4, i16x8, i32, i32x4, type Kernel, v128 } from './wasm';

const { abs, add, div, fromIntegers, max, mul } = f32x4;
const { load, pick } = v128;

const CACHE_LINE = 64;
/** One, as a 16-bit fraction can come nearest to it. */
const WHOLE = 2 ** 15 - 1;

export function partBytes({ heads, headWidth }: Architecture, integers: boolean): number {
  return heads * headWidth * (integers ? 2 : 4) + 16 * Math.ceil(heads / 4);
}

/** Turns each row's outputs into `count` parts. It takes `count` and the address of the product's column scales. */
export function partsKernel(site: Site, architecture: Architecture): Kernel {
  const { memory, integers } = site;
  const { heads, headWidth } = architecture;
  const [size, headBytes] = [partBytes(architecture, integers), headWidth * (integers ? 2 : 4)];
  // So that a query's product with a key fits into 32 bits.
  const limit = Math.floor(Math.sqrt(2 ** 31 / headWidth)) - 1;
  return assemble(memory, (code, count, columnScales) =>
    forEachRow(code, site, (row) => {
      const outputs = row.outputs(i32.mul(count, i32.of(4 * heads * headWidth)), columnScales);
      const part = code.integer(row.in('parts', i32.mul(count, i32.of(size))));
      const at = code.integer(i32.of(0));
      code.loop(i32.of(0), count, 1, () => {
        const target = code.integer(part);
        // Lanes that no head fills must hold ordinary numbers, or they would slow the others.
        code.store(part, code.constant(1), size - 16);
        code.loop(i32.of(0), i32.of(4 * heads), 4, (head) => {
          let numbers: Code[] = times(headWidth / 4, (piece) => code.vector(outputs(at, 16 * piece)));
          let scale = code.constant(1);
          if (integers) {
            const largest = acrossLanes(code, max, fold(max, [...numbers.map((x) => abs(x)), code.constant(TINY)]));
            scale = mul(largest, code.constant(1 / limit));
            const factor = code.vector(div(code.constant(limit), largest));
            const whole = numbers.map((x) => rounded(code, mul(x, factor)));
            numbers = times(headWidth / 8, (piece) => i16x8.narrow(whole[2 * piece]!, whole[2 * piece + 1]!));
          }
          for (const [piece, value] of numbers.entries()) code.store(target, value, 16 * piece);
          code.storeFirstLane(i32.add(part, head), scale, heads * headBytes);
          target.set(i32.add(target, i32.of(headBytes)));
          at.set(i32.add(at, i32.of(4 * headWidth)));
        });
        part.set(i32.add(part, i32.of(size)));
      });
    }),
  );
}

/**
 * What a row attends to. The tokens' addresses lie from `first` up to `last`, and their biases follow `bias`. Those from
 * `warm` on were read just before.
 */
export const SPAN = ['first', 'warm', 'last', 'bias'] as const;

/**
 * Each row's attention, from its first part to the outputs. It takes the address of the rows' spans, how many parts a
 * row has, and the bytes from a token's address to its key, which its value follows.
 */
export function attentionKernel(site: Site, architecture: Architecture): Kernel {
  const { memory, integers } = site;
  const { heads, headWidth } = architecture;
  const [size, headBytes] = [partBytes(architecture, integers), headWidth * (integers ? 2 : 4)];
  const [dot, sum] = integers ? [i32x4.dot, i32x4.add] : [mul, add];
  const [weigh, mix] = integers ? [i16x8.mulFraction, i16x8.addClipped] : [mul, add];

  return assemble(memory, (code, spans, count, keyOffset) =>
    forEachRow(code, site, (row) => {
      const span = row.in(spans, 4 * SPAN.length);
      const [first, warm, last, biases] = SPAN.map((_, field) => code.integer(i32.load(span, 4 * field)));
      const query = row.in('parts', i32.mul(count, i32.of(size)));
      const context = row.in('outputs', 4 * heads * headWidth);
      const spare = fieldOf(code, site, 'spare');
      const forEachToken = (body: (key: Code, score: Code) => void, end = last!) => {
        const score = code.integer(spare);
        code.loop(first!, end, 4, (entry) => {
          body(code.integer(i32.add(i32.load(entry), keyOffset)), score);
          score.set(i32.add(score, i32.of(16)));
        });
      };

      // Touching each cache line in order fetches a token much faster than the loops below, which hop between tokens.
      forEachToken((key, score) => {
        const lines = times(Math.ceil((2 * size) / CACHE_LINE), (line) => i32.load(key, CACHE_LINE * line));
        code.storeInteger(score, fold(i32.add, lines));
      }, warm);

      // Four heads at a time, one in each lane.
      for (let head = 0; head < heads; head += 4) {
        const group = times(Math.min(4, heads - head), (lane) => head + lane);
        const scales = heads * headBytes + 4 * head;
        const queryScales = code.vector(load(query, scales));
        const bias = code.integer(biases!);
        const peak = code.vector(code.constant(Number.NEGATIVE_INFINITY));
        forEachToken((key, score) => {
          const dots = group.map((each) => {
            const offsets = times(headBytes / 16, (piece) => each * headBytes + 16 * piece);
            const terms = offsets.map((offset) => dot(load(query, offset), load(key, offset)));
            return code.vector(fold(sum, terms));
          });
          const paired = (a: Code, b = a) => code.vector(sum(pick(a, b, 0, 4, 1, 5), pick(a, b, 2, 6, 3, 7)));
          const low = paired(dots[0]!, dots[1]);
          const high = dots[2] ? paired(dots[2], dots[3]) : low;
          const totals = sum(pick(low, high, 0, 1, 4, 5), pick(low, high, 2, 3, 6, 7));
          const products = integers ? mul(fromIntegers(totals), mul(queryScales, load(key, scales))) : totals;
          const value = code.vector(add(products, load(bias, 4 * head)));
          peak.set(max(peak, value));
          code.store(score, value);
          bias.set(i32.add(bias, i32.of(4 * heads)));
        });

        // A value's scale goes into its weight. As integers, the weights add up to one, so that the sums cannot overflow.
        const [total, mass] = [code.vector(code.constant(0)), code.vector(code.constant(0))];
        forEachToken((key, score) => {
          const share = exponential(code, f32x4.sub(load(score), peak), integers);
          const weight = code.vector(mul(share, load(key, size + scales)));
          total.set(add(total, share));
          mass.set(add(mass, weight));
          code.store(score, weight);
        });
        const unit = integers ? code.vector(div(code.constant(WHOLE), mass)) : code.constant(1);
        if (integers)
          forEachToken((_, score) => code.store(score, add(mul(load(score), unit), code.constant(ROUNDER))));
        const factors = code.vector(div(code.constant(integers ? 2 ** 15 : 1), mul(unit, total)));

        // Eight sums at a time fit in the registers.
        for (const [lane, each] of group.entries())
          for (let start = 0; start < headBytes; start += 128) {
            const at = each * headBytes + start;
            const sums = times(Math.min(128, headBytes - start) / 16, () => code.vector(code.constant(0)));
            forEachToken((key, score) => {
              const weight = code.vector((integers ? v128.loadSplat16 : v128.loadSplat32)(score, 4 * lane));
              for (const [piece, into] of sums.entries())
                into.set(mix(into, weigh(weight, load(key, size + at + 16 * piece))));
            });
            const factor = code.vector(pick(factors, factors, lane, lane, lane, lane));
            const widened = (halves: Code) => [i32x4.lowHalf, i32x4.highHalf].map((half) => fromIntegers(half(halves)));
            for (const [piece, value] of (integers ? sums.flatMap(widened) : sums).entries())
              code.store(context, mul(value, factor), (integers ? 2 : 1) * at + 16 * piece);
          }
      }
    }),
  );
}
