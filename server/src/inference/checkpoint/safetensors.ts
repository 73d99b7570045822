import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ModelError } from '../../errors';
import { damaged, reading, readJsonIfThere } from './files';

const BYTES: Record<string, number> = { F32: 4, F16: 2, BF16: 2 };

interface Entry {
  readonly file: string;
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly start: number;
  readonly end: number;
}

/** A model's tensors, in one file or in shards, read only when asked for. */
export class Tensors {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly folder: string) {
    const index = readJsonIfThere(folder, 'model.safetensors.index.json');
    const files = index ? new Set(Object.values(index.weight_map ?? {})) : ['model.safetensors'];
    for (const file of files) this.readHeader(basename(String(file)));
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  /** Checks a tensor now, and gives a function that reads some of its rows, or all, as float32. */
  open(name: string, ...shape: number[]): (from?: number, to?: number) => Float32Array {
    const entry = this.entries.get(name);
    if (!entry) throw damaged(this.folder, 'its safetensors', `lack ${name}`);
    const { file, dtype, start, end } = entry;
    const bytes = BYTES[dtype];
    if (!bytes)
      throw new ModelError(`The model in ${this.folder} has ${dtype} weights. Emebal reads F32, F16 and BF16.`);
    if (String(entry.shape) !== String(shape) || end - start !== shape.reduce((a, b) => a * b, bytes))
      throw damaged(this.folder, file, `has ${name} of shape [${entry.shape}] where config.json needs [${shape}]`);
    const row = (end - start) / shape[0]!;
    return (from = 0, to = shape[0]!) => {
      const values = widen(readBytes(join(this.folder, file), start + from * row, (to - from) * row), dtype);
      let sum = 0;
      for (let i = 0; i < values.length; i++) sum += values[i]!;
      if (!Number.isFinite(sum)) throw damaged(this.folder, file, `has values in ${name} that are not numbers`);
      return values;
    };
  }

  private readHeader(file: string): void {
    reading(this.folder, file, (path) => {
      const { size } = statSync(path);
      const base = 8 + Number(new DataView(readBytes(path, 0, 8)).getBigUint64(0, true));
      if (base > Math.min(size, 1e8)) throw damaged(this.folder, file, 'is not a whole safetensors file');
      const { __metadata__, ...header } = JSON.parse(new TextDecoder().decode(readBytes(path, 8, base - 8)));
      type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;
      for (const [name, { dtype, shape, data_offsets }] of Object.entries(header as Header)) {
        const [start, end] = data_offsets;
        if (base + end > size) throw damaged(this.folder, file, 'is cut short');
        this.entries.set(name, { file, dtype, shape, start: base + start, end: base + end });
      }
    });
  }
}

function readBytes(path: string, position: number, length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  const file = openSync(path, 'r');
  try {
    readSync(file, bytes, 0, length, position);
  } finally {
    closeSync(file);
  }
  return bytes.buffer;
}

let halves: Float32Array | undefined;

function widen(bytes: ArrayBuffer, dtype: string): Float32Array {
  if (dtype === 'F32') return new Float32Array(bytes);
  const narrow = new Uint16Array(bytes);
  const wide = new Float32Array(narrow.length);
  if (dtype === 'BF16') {
    const bits = new Uint32Array(wide.buffer);
    for (let i = 0; i < narrow.length; i++) bits[i] = narrow[i]! << 16;
  } else {
    halves ??= new Float32Array(1 << 16).map((_, bits) => half(bits));
    const table = halves;
    for (let i = 0; i < narrow.length; i++) wide[i] = table[narrow[i]!]!;
  }
  return wide;
}

function half(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return Number.NaN;
  const size = (exponent === 0 ? fraction : (1024 + fraction) * (1 << (exponent - 1))) / (1 << 24);
  return bits >> 15 ? -size : size;
}
