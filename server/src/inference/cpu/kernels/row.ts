import { rotationSize } from '../rotation';
import { type Field, placeOf } from '../workspace';
import { acrossLanes, fold, rounded, times } from './functions';
import { type Code, f32x4, i16x8, i32, u8x16, v128, type Writer } from './wasm';

const { abs, add, div, fromIntegers, max, mul, sub } = f32x4;

/** Keeps a row of zeros from being divided by zero. */
export const TINY = 1e-30;

/** Four floats of a row: those that lie `at` plus `offset` bytes into it. */
export type Floats = (at: Code, offset: number) => Code;

export function floatsAt(address: Code): Floats {
  return (at, offset) => v128.load(i32.add(address, at), offset);
}

/** Where a kernel runs. With `integers`, products are of 8 bits, and each row has its own scale. */
export interface Site {
  readonly memory: WebAssembly.Memory;
  readonly thread: number;
  readonly integers: boolean;
}

export function fieldOf(code: Writer, { thread }: Site, field: Field): Code {
  return code.integer(i32.load(i32.of(4 * placeOf(field, thread))));
}

/** For each of the thread's own rows. */
export function forEachRow(code: Writer, site: Site, body: (row: Row) => void): void {
  const [first, last] = [fieldOf(code, site, 'first'), fieldOf(code, site, 'last')];
  code.returnUnlessBelow(first, last);
  code.loop(first, last, 1, (index) => body(new Row(code, site, index)));
}

/** One row of the frame, as a kernel sees it. */
export class Row {
  constructor(
    private readonly code: Writer,
    private readonly site: Site,
    private readonly index: Code,
  ) {}

  /** Its address in a buffer whose rows have so many bytes. */
  in(buffer: Field | Code, bytes: number | Code): Code {
    const start = typeof buffer === 'string' ? fieldOf(this.code, this.site, buffer) : buffer;
    return this.code.integer(i32.add(start, i32.mul(this.index, typeof bytes === 'number' ? i32.of(bytes) : bytes)));
  }

  /** Walks over `width` floats, `vectors` at a time. */
  across(width: number, vectors: number, body: (at: Code, offsets: number[]) => void): void {
    const offsets = times(vectors, (vector) => 16 * vector);
    this.code.loop(i32.of(0), i32.of(4 * width), 16 * vectors, (at) => body(at, offsets));
  }

  /** What the last product gave, whose rows have so many bytes. */
  outputs(bytes: number | Code, columnScales: Code): Floats {
    const sums = floatsAt(this.in('outputs', bytes));
    if (!this.site.integers) return sums;
    const scale = this.code.vector(v128.loadSplat32(this.in('scales', 4)));
    return (at, offset) => mul(mul(fromIntegers(sums(at, offset)), floatsAt(columnScales)(at, offset)), scale);
  }

  /** Makes this the next product's input. A row that is never negative keeps all eight bits, and is not rotated. */
  feed(width: number, floats: Floats, signed = true): void {
    const { code } = this;
    const inputs = this.in('inputs', this.site.integers ? width : 4 * width);
    if (!this.site.integers) {
      this.across(width, 1, (at) => code.store(i32.add(inputs, at), floats(at, 0)));
      return;
    }
    const spare = fieldOf(code, this.site, 'spare');
    const largest = code.vector(code.constant(TINY));
    this.across(width, signed ? rotationSize(width) : 4, (at, offsets) => {
      const plain = offsets.map((offset) => () => code.vector(floats(at, offset)));
      const values = signed ? hadamard(code, plain) : plain.map((make) => make());
      for (const [index, value] of values.entries()) code.store(i32.add(spare, at), value, offsets[index]);
      largest.set(max(largest, fold(max, signed ? values.map((value) => abs(value)) : values)));
    });
    const scale = code.vector(mul(acrossLanes(code, max, largest), code.constant(signed ? 1 / 127 : 1 / 255)));
    code.storeFirstLane(this.in('scales', 4), scale);
    const factor = code.vector(div(code.constant(1), scale));
    const target = code.integer(inputs);
    this.across(width, 4, (at, offsets) => {
      const whole = offsets.map((offset) => rounded(code, mul(floatsAt(spare)(at, offset), factor), signed ? 128 : 0));
      code.store(target, u8x16.narrow(i16x8.narrow(...whole.slice(0, 2)), i16x8.narrow(...whole.slice(2))));
      target.set(i32.add(target, i32.of(16)));
    });
  }
}

/** Depth first, so that few values are waiting at once. */
function hadamard(code: Writer, values: readonly (() => Code)[]): Code[] {
  const half = values.length >> 1;
  if (!half) return [values[0]!()];
  const [low, high] = [hadamard(code, values.slice(0, half)), hadamard(code, values.slice(half))];
  const pairs = low.map((first, at) => [code.vector(add(first, high[at]!)), code.vector(sub(first, high[at]!))]);
  return [0, 1].flatMap((side) => pairs.map((pair) => pair[side]!));
}
