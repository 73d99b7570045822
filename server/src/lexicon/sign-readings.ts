import { readFileSync } from 'node:fs';
import { installed } from '../folders';

/** The columns of `readings.tsv` after the reading: its count in each language. */
export const USES = ['sux', 'akk', 'hit'] as const;
type Use = (typeof USES)[number];

let table: ReadonlyMap<string, readonly number[]> | undefined;

/** The readings that editions use, spelt like `Sign.reading`, so that a logogram is counted apart from its value. */
function attestedReadings(): ReadonlyMap<string, readonly number[]> {
  table ??= new Map(
    readFileSync(installed('models/lexicon/readings.tsv'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((row) => {
        const [reading, ...counts] = row.split('\t');
        return [reading!, counts.map(Number)];
      }),
  );
  return table;
}

function countOf(reading: string, use: Use): number {
  return attestedReadings().get(reading)?.[USES.indexOf(use)] ?? 0;
}

/** How common a reading is in a base language. The other languages only break ties. */
export function frequencyOf(reading: string, language: string | undefined): number {
  const all = countOf(reading, 'sux') + countOf(reading, 'akk') + countOf(reading, 'hit');
  const own = USES.find((use) => use === language);
  return own ? countOf(reading, own) + all / 1e6 : all;
}

export function isAttested(reading: string): boolean {
  return attestedReadings().has(reading.toLowerCase()) || attestedReadings().has(reading.toUpperCase());
}
