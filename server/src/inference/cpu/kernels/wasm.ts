/**
 * As much of WebAssembly's binary format as the kernels need. An operation gives the bytes of its instruction after
 * those of its operands, so that code reads as nested expressions.
 */
export type Code = readonly number[];
export type Operation = (...operands: Code[]) => Code;
export type Kernel = (...integers: number[]) => void;

const I32 = 0x7f;
const V128 = 0x7b;
const END = 0x0b;

/** LEB128. The signed form is also a valid unsigned one, for a number that is not negative. */
function leb(value: number): Code {
  const [low, rest] = [value & 0x7f, value >> 7];
  return rest === (low & 0x40 ? -1 : 0) ? [low] : [low | 0x80, ...leb(rest)];
}

const joined = (parts: readonly Code[]): Code => ([] as number[]).concat(...parts);
const plain =
  (...opcode: number[]): Operation =>
  (...operands) =>
    joined([...operands, opcode]);
const simd = (opcode: number, ...immediates: number[]) => plain(0xfd, ...leb(opcode), ...immediates);
const loader =
  (opcode: number) =>
  (address: Code, offset = 0) =>
    simd(opcode, 0, ...leb(offset))(address);
const list = (items: readonly Code[]): Code => joined([leb(items.length), ...items]);
const sized = (bytes: Code): Code => joined([leb(bytes.length), bytes]);
const text = (name: string): Code => sized([...Buffer.from(name)]);

export const i32 = {
  of: (value: number): Code => [0x41, ...leb(value)],
  add: plain(0x6a),
  mul: plain(0x6c),
  load: (address: Code, offset = 0) => plain(0x28, 0, ...leb(offset))(address),
};

/** Sixteen bytes, whatever they hold. */
export const v128 = {
  load: loader(0x00),
  loadSplat16: loader(0x08),
  loadSplat32: loader(0x09),
  /** Four of the 32-bit lanes of two vectors, which are numbered from 0 to 7. */
  pick: (first: Code, second: Code, ...lanes: number[]) =>
    simd(0x0d, ...lanes.flatMap((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)))(first, second),
};

export const f32x4 = {
  abs: simd(0xe0),
  sqrt: simd(0xe3),
  add: simd(0xe4),
  sub: simd(0xe5),
  mul: simd(0xe6),
  div: simd(0xe7),
  /** This and `max` give their first operand if either is not a number. */
  min: simd(0xea),
  max: simd(0xeb),
  fromIntegers: simd(0xfa),
};

export const i32x4 = {
  lowHalf: simd(0xa7),
  highHalf: simd(0xa8),
  shiftLeft: simd(0xab),
  add: simd(0xae),
  sub: simd(0xb1),
  /** Multiplies 16-bit lanes, and adds each pair. */
  dot: simd(0xba),
};

export const i16x8 = {
  narrow: simd(0x85),
  addClipped: simd(0x8f),
  /** The product over 2¹⁵, rounded. It is the "relaxed" one, which is exact unless both operands are −2¹⁵. */
  mulFraction: simd(0x111),
};

export const u8x16 = { narrow: simd(0x66) };

export type Local = Code & { set(value: Code): void };

/** Writes a function's statements in order. */
export class Writer {
  private readonly types: Code[] = [];
  private readonly prologue: Code[] = [];
  private readonly body: Code[] = [];
  private readonly constants = new Map<string, Code>();

  constructor(private readonly parameters: number) {}

  integer(value: Code): Local {
    return this.declare(I32, value, this.body);
  }

  vector(value: Code): Local {
    return this.declare(V128, value, this.body);
  }

  /** Four floats, or one four times. It is made at the start, since V8 would make it anew in every round of a loop. */
  constant(...values: number[]): Code {
    const key = values.join();
    if (!this.constants.has(key)) {
      const bytes = new Uint8Array(Float32Array.from([0, 1, 2, 3], (lane) => values[lane] ?? values[0]!).buffer);
      this.constants.set(key, this.declare(V128, simd(0x0c, ...bytes)(), this.prologue));
    }
    return this.constants.get(key)!;
  }

  store(address: Code, value: Code, offset = 0): void {
    this.body.push(simd(0x0b, 0, ...leb(offset))(address, value));
  }

  storeFirstLane(address: Code, value: Code, offset = 0): void {
    this.body.push(simd(0x5a, 0, ...leb(offset), 0)(address, value));
  }

  storeInteger(address: Code, value: Code): void {
    this.body.push(plain(0x36, 0, 0)(address, value));
  }

  /** Runs `body` with a counter going from `from` up to `to`. It always runs once. */
  loop(from: Code, to: Code, stride: number, body: (counter: Code) => void): void {
    const counter = this.integer(from);
    this.body.push([0x03, 0x40]);
    body(counter);
    counter.set(i32.add(counter, i32.of(stride)));
    this.body.push(plain(0x49, 0x0d, 0, END)(counter, to));
  }

  returnUnlessBelow(value: Code, limit: Code): void {
    this.body.push(plain(0x4f, 0x0d, 0)(value, limit));
  }

  finish(): Code {
    return joined([list(this.types), joined(this.prologue), joined(this.body), [END]]);
  }

  private declare(type: number, value: Code, statements: Code[]): Local {
    const index = leb(this.parameters + this.types.push([1, type]) - 1);
    const assign = plain(0x21, ...index);
    statements.push(assign(value));
    return Object.assign([0x20, ...index], { set: (next: Code) => void this.body.push(assign(next)) });
  }
}

/** Compiles one function over `memory`. It takes an integer for each of `write`'s further parameters, and gives nothing. */
export function assemble(memory: WebAssembly.Memory, write: (code: Writer, ...parameters: Code[]) => void): Kernel {
  const parameters = Array.from({ length: write.length - 1 }, (_, index) => [0x20, index]);
  const code = new Writer(parameters.length);
  write(code, ...parameters);
  const limits = memory.buffer instanceof SharedArrayBuffer ? [3, 0, ...leb(1 << 16)] : [0, 0];
  const section = (id: number, entry: Code) => joined([[id], sized(list([entry]))]);
  const bytes = joined([
    [...Buffer.from('\0asm\x01\0\0\0')],
    section(1, [0x60, ...list(parameters.map(() => [I32])), 0]),
    section(2, [...text('host'), ...text('memory'), 2, ...limits]),
    section(3, [0]),
    section(7, [...text('run'), 0, 0]),
    section(10, sized(code.finish())),
  ]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(bytes)), { host: { memory } });
  return exports.run as Kernel;
}
