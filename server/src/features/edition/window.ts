/** The part of a file that the panel holds at one time, so that its cost does not grow with the file. */
import { textAt } from '../../atf/positions';
import type { AtfFile, AtfText } from '../../atf/tree';
import type { Grouping, Unit } from '../../translation/types';
import { type Block, blocksOf, entriesIn } from './blocks';

/** The window moves in steps of this many rows, and reaches at least two steps to either side. */
const STEP = 80;

export interface Window {
  readonly firstRow: number;
  readonly lastRow: number;
  readonly texts: readonly { readonly text: AtfText; readonly blocks: readonly Block[] }[];
}

export function windowAround(file: AtfFile, row: number, by: Grouping): Window {
  const end = file.rows.length - 1;
  const step = Math.floor(Math.max(0, Math.min(row, end)) / STEP);
  // A text that nearly fits is taken whole, so that its strip and its translation block are of all of it.
  const top = Math.max(0, (step - 2) * STEP);
  const bottom = Math.min(end, (step + 3) * STEP - 1);
  const firstRow = Math.max(textAt(file, top).firstRow, top - 2 * STEP);
  const lastRow = Math.min(textAt(file, bottom).lastRow, bottom + 2 * STEP);
  const texts = file.texts
    .filter((text) => text.lastRow >= firstRow && text.firstRow <= lastRow)
    .map((text) => ({ text, blocks: blocksOf(text, by, firstRow, lastRow) }));
  return { firstRow, lastRow, texts };
}

/** A window's units, the nearest to a row first. What is below it is on the screen, and so counts as nearer. */
export function unitsByDistance({ texts }: Window, row: number): Unit[] {
  const distance = (unit: Unit): number => Math.max((row - unit.lines.at(-1)!.row) * 3, unit.lines[0]!.row - row);
  return texts
    .flatMap(({ blocks }) => entriesIn(blocks).flatMap(({ unit }) => unit ?? []))
    .sort((a, b) => distance(a) - distance(b));
}
