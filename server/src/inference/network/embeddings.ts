import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Compiled } from '../compile';

/** Reads each token's row when it is first needed. In the graphs, the whole table would end up in memory twice. */
export class Embeddings {
  private readonly file: number;
  private readonly rows: (Float32Array | undefined)[];

  constructor(private readonly compiled: Compiled) {
    this.file = openSync(join(compiled.weights, compiled.embeddings.location), 'r');
    this.rows = new Array(compiled.architecture.vocabulary);
  }

  write(tokens: readonly number[], target: Float32Array): void {
    const { width } = this.compiled.architecture;
    for (let at = 0; at < tokens.length; at++) target.set(this.rows[tokens[at]!] ?? this.read(tokens[at]!), at * width);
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
