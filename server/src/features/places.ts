import { positionOf } from '../atf/positions';
import type { Line, Range, Span } from '../atf/tree';

const MAX_UNIT = 0xffff;

/** A string holds small numbers in a byte each, with far less overhead than a typed array for each text. */
export function packed(units: readonly number[]): string {
  const chunks: string[] = [];
  for (let at = 0; at < units.length; at += 4096) chunks.push(String.fromCharCode(...units.slice(at, at + 4096)));
  return chunks.join('');
}

/** Where a text's signs or words stand, in three units each: rows since the one before, column and length. */
export interface Places {
  readonly firstRow: number;
  readonly units: string;
}

export class PlacesBuilder {
  private readonly units: number[] = [];
  private firstRow: number | undefined;
  private row = 0;

  add(line: Line, { start, end }: Span): void {
    const { line: row, character } = positionOf(line, start);
    if (this.firstRow === undefined) this.firstRow = this.row = row;
    const rows = Math.min(row - this.row, MAX_UNIT);
    this.row += rows;
    this.units.push(rows, Math.min(character, MAX_UNIT), Math.min(end - start, MAX_UNIT));
  }

  build(): Places {
    return { firstRow: this.firstRow ?? 0, units: packed(this.units) };
  }
}

/** Whether two neighbours are parts of one written sign. */
export function sharesPlace({ units }: Places, index: number): boolean {
  return units.charCodeAt(3 * index) === 0 && units.charCodeAt(3 * index + 1) === units.charCodeAt(3 * index - 2);
}

/** Gives the range at each index asked for. Indices must not descend. */
export function rangeReader({ firstRow, units }: Places): (index: number) => Range {
  let line = firstRow;
  let next = 0;
  return (index) => {
    for (; next <= index; next++) line += units.charCodeAt(3 * next);
    const character = units.charCodeAt(3 * index + 1);
    return { start: { line, character }, end: { line, character: character + units.charCodeAt(3 * index + 2) } };
  };
}
