import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { installed } from '../folders';

const NEWLINE = 10;
const encoder = new TextEncoder();
/** The prefix being searched for. No row's key is as long. */
const wanted = new Uint8Array(4096);

/** Tab-separated rows in byte order, searched where they lie: loading parses nothing and makes no strings. */
export class SortedRows {
  constructor(private readonly bytes: Buffer) {}

  /** The rows whose first field is the key. */
  withKey(key: string): string[][] {
    return this.startingWith(`${key}\t`);
  }

  startingWith(prefix: string): string[][] {
    const { bytes } = this;
    const { written: length } = encoder.encodeInto(prefix, wanted);
    let start = 0;
    let high = bytes.length;
    // Rows are short, so a loop finds their edges sooner than a call of `indexOf`.
    while (start < high) {
      let row = (start + high) >> 1;
      while (row > start && bytes[row - 1] !== NEWLINE) row--;
      if (this.compare(row, length) < 0) start = this.after(row);
      else high = row;
    }
    let end = start;
    while (end < bytes.length && this.compare(end, length) === 0) end = this.after(end);
    const rows = end > start ? bytes.toString('utf8', start, end - 1).split('\n') : [];
    return rows.map((row) => row.split('\t'));
  }

  private after(row: number): number {
    const { bytes } = this;
    let at = row;
    while (at < bytes.length && bytes[at] !== NEWLINE) at++;
    return at + 1;
  }

  private compare(start: number, length: number): number {
    for (let at = 0; at < length; at++) {
      const difference = (this.bytes[start + at] ?? 0) - wanted[at]!;
      if (difference !== 0) return difference;
    }
    return 0;
  }
}

const loaded = new Map<string, SortedRows>();

/** A built table, read on first use. `EMEBAL_LEXICON` names another folder of word tables, as for a held-out test. */
export function rowsNamed(name: string): SortedRows {
  let rows = loaded.get(name);
  if (!rows) {
    const folder = (name.startsWith('words-') && process.env.EMEBAL_LEXICON) || installed('models/lexicon');
    rows = new SortedRows(gunzipSync(readFileSync(join(folder, `${name}.tsv.gz`)), { chunkSize: 2 ** 20 }));
    loaded.set(name, rows);
  }
  return rows;
}
