import { assemble, type Code, f32x4, i32, type Local, loop } from './wasm';

/**
 * One token's attention, for all heads. Every argument is an address in bytes.
 *
 * From `first` up to `last` lie pairs of int32: the address of an earlier token's row, and that of its bias for each
 * head. `part` leads from a row to its keys, which its values follow. `scratch` has room for a float a pair, and four more.
 */
export type Attend = (
  query: number,
  first: number,
  last: number,
  part: number,
  scratch: number,
  context: number,
) => void;

export const VECTOR = 4;

/**
 * onnxruntime would need each beam's keys copied side by side, and then spends longer setting up each tiny product than
 * doing it. This reads them where they lie, and adds in an order that no other line can change.
 */
export function attentionKernel(memory: WebAssembly.Memory, heads: number, headWidth: number): Attend {
  const { add, div, load, loadSplat, max, mul, of, permute, store, storeFirst, sub } = f32x4;
  return assemble(memory, ({ parameter, integer, vector }) => {
    const [query, first, last, part, scratch, context] = Array.from({ length: 6 }, parameter) as Six;
    const [head, offset, pair, row, score, end] = Array.from({ length: 6 }, integer) as Six;
    const [value, other, peak, total, power, rest] = Array.from({ length: 6 }, vector) as Six;
    const pieces = Array.from({ length: headWidth / VECTOR }, vector);

    const acrossLanes = (combine: typeof add, local: Local): Code => [
      ...local.set(combine(local.get, permute(local.get, 2, 3, 0, 1))),
      ...local.set(combine(local.get, permute(local.get, 1, 0, 3, 2))),
    ];
    const sum = (terms: Code[]): Code =>
      terms.length === 1 ? terms[0]! : add(sum(terms.slice(0, terms.length >> 1)), sum(terms.slice(terms.length >> 1)));
    const forEachToken = (...body: Code[]): Code => [
      ...score.set(scratch.get),
      ...loop(
        pair,
        first.get,
        last.get,
        8,
        row.set(i32.add(i32.load(pair.get), i32.add(part.get, offset.get))),
        ...body,
        score.set(i32.add(score.get, i32.of(4))),
      ),
    ];

    // Touching each cache line of a row in order fetches it much faster than the loops below, which hop from row to row.
    const lines = Array.from({ length: Math.ceil((heads * headWidth) / 8) }, (_, line) => i32.load(row.get, 64 * line));
    const prefetch = forEachToken(
      i32.store(
        scratch.get,
        lines.reduce((a, b) => i32.add(a, b)),
      ),
    );

    const scores = [
      row.set(i32.add(query.get, offset.get)),
      ...pieces.map((piece, i) => piece.set(load(row.get, 16 * i))),
      peak.set(of(Number.NEGATIVE_INFINITY)),
      forEachToken(
        value.set(sum(pieces.map((piece, i) => mul(piece.get, load(row.get, 16 * i))))),
        acrossLanes(add, value),
        value.set(add(value.get, loadSplat(i32.add(i32.load(pair.get, 4), head.get)))),
        peak.set(max(peak.get, value.get)),
        storeFirst(score.get, value.get),
      ),
      end.set(score.get),
      store(end.get, of(Number.NEGATIVE_INFINITY)),
    ];

    // e^x = 2^n e^r. Adding 1.5 × 2^23 rounds n, and leaves it with the exponent's bias in the lowest bits.
    const rounder = of(1.5 * 2 ** 23 + 127);
    const series = [720, 120, 24, 6, 2, 1, 1].map((factorial) => of(1 / factorial));
    const exponentials = [
      total.set(of(0)),
      loop(
        score,
        scratch.get,
        end.get,
        16,
        // At this floor n is −127, whose bits are those of zero.
        value.set(max(sub(load(score.get), peak.get), of(-88))),
        power.set(add(mul(value.get, of(Math.LOG2E)), rounder)),
        rest.set(sub(value.get, mul(sub(power.get, rounder), of(Math.LN2)))),
        other.set(series.reduce((higher, term) => add(mul(higher, rest.get), term))),
        value.set(mul(other.get, f32x4.shiftBits(power.get, i32.of(23)))),
        total.set(add(total.get, value.get)),
        store(score.get, value.get),
      ),
      acrossLanes(add, total),
    ];

    // Eight sums at a time fit in the registers.
    const mixture = Array.from({ length: Math.ceil(pieces.length / 8) }, (_, group) => {
      const sums = pieces.slice(8 * group, 8 * group + 8);
      const at = (i: number) => 16 * (8 * group + i);
      return [
        ...sums.map((piece) => piece.set(of(0))),
        forEachToken(
          value.set(loadSplat(score.get)),
          ...sums.map((piece, i) =>
            piece.set(add(piece.get, mul(value.get, load(row.get, 4 * heads * headWidth + at(i))))),
          ),
        ),
        value.set(div(of(1), total.get)),
        ...sums.map((piece, i) => store(i32.add(context.get, offset.get), mul(piece.get, value.get), at(i))),
      ];
    }).flat();

    const start = offset.set(i32.mul(head.get, i32.of(headWidth)));
    return [prefetch, loop(head, i32.of(0), i32.of(4 * heads), 4, start, ...scores, ...exponentials, ...mixture)];
  });
}

type Six = [Local, Local, Local, Local, Local, Local];
