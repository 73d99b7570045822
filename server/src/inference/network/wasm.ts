/**
 * As much of WebAssembly's binary format as the attention kernel needs. Each function gives the bytes of an
 * instruction after those of its operands, so that code reads as nested expressions.
 */
export type Code = readonly number[];

const I32 = 0x7f;
const V128 = 0x7b;
const END = 0x0b;

/** LEB128. The signed form is also a valid unsigned one, for a number that is not negative. */
function integer(value: number): Code {
  const [low, rest] = [value & 0x7f, value >> 7];
  return rest === (low & 0x40 ? -1 : 0) ? [low] : [low | 0x80, ...integer(rest)];
}

const plain =
  (...opcode: number[]) =>
  (...operands: Code[]): Code => [...operands.flat(), ...opcode];
const simd = (opcode: number, ...immediates: number[]) => plain(0xfd, ...integer(opcode), ...immediates);
const list = (items: readonly Code[]): Code => [...integer(items.length), ...items.flat()];
const sized = (bytes: Code): Code => [...integer(bytes.length), ...bytes];
const text = (name: string): Code => sized([...Buffer.from(name)]);

export const i32 = {
  of: (value: number): Code => [0x41, ...integer(value)],
  add: plain(0x6a),
  mul: plain(0x6c),
  store: plain(0x36, 2, 0),
  below: plain(0x49),
  load: (address: Code, offset = 0) => plain(0x28, 2, ...integer(offset))(address),
};

/** Four float32 at a time. */
export const f32x4 = {
  of: (value: number) => simd(0x0c, ...new Uint8Array(new Float32Array(4).fill(value).buffer))(),
  load: (address: Code, offset = 0) => simd(0x00, 2, ...integer(offset))(address),
  loadSplat: (address: Code) => simd(0x09, 2, 0)(address),
  store: (address: Code, value: Code, offset = 0) => simd(0x0b, 2, ...integer(offset))(address, value),
  storeFirst: (address: Code, value: Code) => simd(0x5a, 2, 0, 0)(address, value),
  permute: (value: Code, ...lanes: number[]) =>
    simd(0x0d, ...lanes.flatMap((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)))(value, value),
  shiftBits: simd(0xab),
  add: simd(0xe4),
  sub: simd(0xe5),
  mul: simd(0xe6),
  div: simd(0xe7),
  max: simd(0xeb),
};

export interface Local {
  readonly get: Code;
  set(value: Code): Code;
}

/** Runs `body` with `counter` going from `from` up to `to`. It always runs once. */
export function loop(counter: Local, from: Code, to: Code, stride: number, ...body: Code[]): Code {
  const next = counter.set(i32.add(counter.get, i32.of(stride)));
  return [...counter.set(from), 0x03, 0x40, ...body.flat(), ...next, ...i32.below(counter.get, to), 0x0d, 0, END];
}

export interface Locals {
  parameter(): Local;
  integer(): Local;
  vector(): Local;
}

/** Compiles one function over `memory`. It takes integers, which it declares before any other local, and gives nothing. */
export function assemble(memory: WebAssembly.Memory, write: (locals: Locals) => Code[]): (...values: number[]) => void {
  const parameters: Code[] = [];
  const others: Code[] = [];
  const declare = (kind: Code[], type: Code) => (): Local => {
    const index = integer(parameters.length + others.length);
    kind.push(type);
    return { get: [0x20, ...index], set: plain(0x21, ...index) };
  };
  const body = write({
    parameter: declare(parameters, [I32]),
    integer: declare(others, [1, I32]),
    vector: declare(others, [1, V128]),
  });
  const section = (id: number, entry: Code) => [id, ...sized(list([entry]))];
  const bytes = Uint8Array.from([
    ...Buffer.from('\0asm\x01\0\0\0'),
    ...section(1, [0x60, ...list(parameters), 0]),
    ...section(2, [...text('host'), ...text('memory'), 2, 0, 0]),
    ...section(3, [0]),
    ...section(7, [...text('run'), 0, 0]),
    ...section(10, sized([...list(others), ...body.flat(), END])),
  ]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: { memory } });
  return exports.run as (...values: number[]) => void;
}
