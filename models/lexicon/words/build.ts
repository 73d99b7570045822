import { mkdirSync } from 'node:fs';
import { installed } from '../../../server/src/folders';
import { isDeterminative } from '../../../server/src/lexicon/spelling-key';
import { type Entry, entriesOf } from './entries';
import { hittiteEntries } from './hittite';
import { joinOldAssyrian } from './old-assyrian';
import { oldBabylonianEntries } from './old-babylonian';
import { add, readLemmaRows, writeRows } from './rows';
import { tableOf } from './table';
import { variantsOf } from './variants';
import { buildVerbs } from './verbs';

export const BUNDLED = installed('models/lexicon');

interface BuildOptions {
  /** Sources to leave out, by the start of their names. */
  readonly without?: readonly string[];
  readonly out?: string;
}

function writeVariants(entries: readonly Entry[]): void {
  const counts = new Map<string, number>();
  for (const { exact, count } of entries)
    for (const piece of exact.split('-')) if (!isDeterminative(piece)) add(counts, piece.toLowerCase(), count + 1);
  writeRows(BUNDLED, 'variants', [...variantsOf(counts)]);
}

/** Writes the word tables. Only the bundled ones come with new variants: all tables must share one spelling key. */
export function buildWords({ without = [], out = BUNDLED }: BuildOptions = {}): void {
  const all = readLemmaRows();
  const unknown = without.find((name) => !all.some(({ source }) => source.startsWith(name)));
  if (unknown) throw new Error(`No source starts with ${unknown}.`);
  const rows = all.filter(({ source }) => !without.some((name) => source.startsWith(name)));
  const akk = joinOldAssyrian(entriesOf(rows, 'akk'));
  const sux = entriesOf(rows, 'sux');
  if (out === BUNDLED) writeVariants(akk.concat(sux));
  mkdirSync(out, { recursive: true });
  writeRows(out, 'words-akk', tableOf(akk.concat(oldBabylonianEntries(akk))));
  writeRows(out, 'words-sux', tableOf(sux));
  writeRows(out, 'words-hit', tableOf(hittiteEntries(rows)));
  buildVerbs(out);
}
