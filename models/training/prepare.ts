/** Writes the pairs that the training loop reads: a weight, a source and a target on each line. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../server/src/errors';
import { comparable } from '../../server/src/translation/chrf';
import { escapeText } from '../../server/src/translation/formats/escape-codec';
import { type FormatName, formatNamed } from '../../server/src/translation/formats/named';
import { stretchesOf } from '../../server/src/translation/stretches';
import type { Tablet } from './corpus';
import { examplesOf } from './data/example';
import { faultOf } from './data/faults';
import { type Pair, pairOf, pairsOf } from './data/pairs';

export interface Material {
  readonly train: Iterable<Tablet>;
  readonly dev: Iterable<Tablet>;
}

export interface Spelling {
  readonly inputFormat: FormatName;
  readonly prompt: string;
}

function writeRows(path: string, rows: readonly (readonly string[])[]): void {
  writeFileSync(path, rows.map((row) => `${row.join('\t')}\n`).join(''));
}

/** The editors' segments as they stand, in the format of another model. */
function plainPairs(tablets: Iterable<Tablet>, { inputFormat, prompt }: Spelling): Pair[] {
  const format = formatNamed(inputFormat, prompt);
  const pairs: Pair[] = [];
  for (const { text, segments } of tablets) {
    for (const { lines, english } of segments) {
      const [stretch, other] = stretchesOf(text, lines);
      const target = inputFormat === 't5base' ? escapeText(comparable(english)) : comparable(english);
      if (stretch && !other && /\p{L}/u.test(english)) pairs.push({ weight: 1, source: format.input(stretch), target });
    }
  }
  return pairs;
}

/** Writes `train.tsv`, `dev.tsv`, and `dropped.tsv` with the reason for each pair that was left out. */
export function prepare({ train, dev }: Material, spelling: Spelling, folder: string): void {
  const dropped: string[][] = [];
  const [held, taught] =
    spelling.inputFormat === 'compact'
      ? [
          examplesOf(dev).flatMap((example) => (faultOf(example) ? [] : pairOf(example))),
          pairsOf(examplesOf(train), (fault, { source, target }) => dropped.push([fault, source, target])),
        ]
      : [plainPairs(dev, spelling), plainPairs(train, spelling)];
  if (taught.length === 0)
    throw new InputError('There is no Sumerian or Akkadian with an English translation to learn from.');
  const rowOf = ({ weight, source, target }: Pair): string[] => [weight.toFixed(4), source, target];
  mkdirSync(folder, { recursive: true });
  writeRows(join(folder, 'dropped.tsv'), dropped);
  writeRows(join(folder, 'dev.tsv'), held.map(rowOf));
  writeRows(join(folder, 'train.tsv'), taught.map(rowOf));
  console.error(`${taught.length} pairs are in ${folder}. dropped.tsv there lists the ${dropped.length} left out.`);
}
