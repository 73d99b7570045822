import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Compiled } from '../compile';
import type { Runtime, Tensor } from '../runtime';

/** Reads each token's row when it is first needed. In the graphs, the whole table would end up in memory twice. */
export class Embeddings {
  private readonly file: number;
  private readonly rows: (Float32Array | undefined)[];

  constructor(
    private readonly runtime: Runtime,
    private readonly compiled: Compiled,
  ) {
    this.file = openSync(join(compiled.weights, compiled.embeddings.location), 'r');
    this.rows = new Array(compiled.architecture.vocabulary);
  }

  of(tokens: readonly number[]): Tensor {
    const { width } = this.compiled.architecture;
    const data = new Float32Array(tokens.length * width);
    for (let at = 0; at < tokens.length; at++) data.set(this.rows[tokens[at]!] ?? this.read(tokens[at]!), at * width);
    return new this.runtime.Tensor(data, [tokens.length, width]);
  }

  close(): void {
    closeSync(this.file);
  }

  private read(token: number): Float32Array {
    const row = new Float32Array(this.compiled.architecture.width);
    readSync(this.file, row, 0, row.byteLength, this.compiled.embeddings.offset + token * row.byteLength);
    this.rows[token] = row;
    return row;
  }
}
