import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { installed } from '../folders';

const NEWLINE = 10;

/** Tab-separated rows in byte order, searched where they lie: loading parses nothing and makes no strings. */
export class SortedRows {
  constructor(private readonly bytes: Buffer) {}

  /** The rows whose first field is the key. */
  withKey(key: string): string[][] {
    return [...this.startingWith(`${key}\t`)];
  }

  *startingWith(prefix: string): Iterable<string[]> {
    const { bytes } = this;
    const wanted = Buffer.from(prefix);
    let start = 0;
    let high = bytes.length;
    while (start < high) {
      const middle = (start + high) >> 1;
      const row = middle === 0 ? 0 : bytes.lastIndexOf(NEWLINE, middle - 1) + 1;
      if (this.compare(row, wanted) < 0) start = bytes.indexOf(NEWLINE, row) + 1;
      else high = row;
    }
    while (start < bytes.length && this.compare(start, wanted) === 0) {
      const end = bytes.indexOf(NEWLINE, start);
      yield bytes.toString('utf8', start, end).split('\t');
      start = end + 1;
    }
  }

  private compare(start: number, wanted: Buffer): number {
    for (let at = 0; at < wanted.length; at++) {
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
