/** Functions of four floats at a time. */
import type { Architecture } from '../../checkpoint/config';
import { type Code, f32x4, i32, i32x4, type Operation, v128, type Writer } from './wasm';

const { abs, add, div, max, min, mul, sub } = f32x4;

/** Adding this to a float rounds it, and leaves the whole number in its lowest bits. */
export const ROUNDER = 1.5 * 2 ** 23;

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** As a balanced tree, whose operations can overlap. */
export function fold(combine: Operation, terms: readonly Code[]): Code {
  const half = terms.length >> 1;
  return half ? combine(fold(combine, terms.slice(0, half)), fold(combine, terms.slice(half))) : terms[0]!;
}

/** The result is in every lane. */
export function acrossLanes(code: Writer, combine: Operation, value: Code): Code {
  const withLanes = (from: Code, ...lanes: number[]) => code.vector(combine(from, v128.pick(from, from, ...lanes)));
  return withLanes(withLanes(code.vector(value), 2, 3, 0, 1), 1, 0, 3, 2);
}

/** `value` plus `offset`, as the nearest integers. WebAssembly's own conversion takes several times as long. */
export function rounded(code: Writer, value: Code, offset = 0): Code {
  return i32x4.sub(add(value, code.constant(ROUNDER + offset)), code.constant(ROUNDER));
}

function polynomial(code: Writer, x: Code, highestFirst: readonly number[]): Code {
  return highestFirst.map((term) => code.constant(term)).reduce((higher, term) => add(mul(higher, x), term));
}

/** Exponents are kept within this, since some processors take a hundred times as long over numbers near zero. */
const REACH = 50;

/** For `x` up to `REACH`. Beside 8-bit products, a `rough` one within 0.1% is enough. */
export function exponential(code: Writer, x: Code, rough: boolean): Code {
  // eˣ = 2ⁿ eʳ. The rounder adds the exponent's bias to n.
  const rounder = code.constant(ROUNDER + 127);
  const floored = code.vector(max(x, code.constant(-REACH)));
  const power = code.vector(add(mul(floored, code.constant(Math.LOG2E)), rounder));
  const rest = code.vector(sub(floored, mul(sub(power, rounder), code.constant(Math.LN2))));
  const series = [720, 120, 24, 6, 2, 1, 1].slice(rough ? 3 : 0).map((factorial) => 1 / factorial);
  return code.vector(mul(polynomial(code, rest, series), i32x4.shiftLeft(power, i32.of(23))));
}

/** Abramowitz and Stegun's formula 7.1.26 for the error function. */
const ERFC = { slope: 0.3275911, terms: [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592, 0] };

export function activated(code: Writer, activation: Architecture['activation'], value: Code, rough: boolean): Code {
  const x = code.vector(value);
  const one = code.constant(1);
  const gatedBy = (exponent: Code) => div(x, add(one, exponential(code, min(exponent, code.constant(REACH)), rough)));
  const rectified = max(x, code.constant(0));
  if (activation === 'relu') return rectified;
  if (activation === 'silu') return gatedBy(mul(x, code.constant(-1)));
  if (activation === 'gelu_new') {
    const slope = -2 * Math.sqrt(2 / Math.PI);
    return gatedBy(mul(x, polynomial(code, mul(x, x), [0.044715 * slope, slope])));
  }
  const t = code.vector(div(one, polynomial(code, abs(x), [ERFC.slope * Math.SQRT1_2, 1])));
  const tail = mul(polynomial(code, t, ERFC.terms), exponential(code, mul(mul(x, x), code.constant(-0.5)), rough));
  return sub(rectified, mul(mul(abs(x), code.constant(0.5)), tail));
}
