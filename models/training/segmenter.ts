/** Learns from the editions where sentences end, and writes the table that `passagesOf` reads. */
import { writeFileSync } from 'node:fs';
import { edgesOf, PASSAGE_TABLE } from '../../server/src/translation/passages-odds';
import { type Split, tabletsOf } from './corpus';
import { seededRandom } from './data/variations';

interface Boundary {
  readonly features: readonly string[];
  readonly ends: boolean;
  readonly weight: number;
}

const RAREST = 4;
const FEATURES = 6000;
const EPOCHS = 3;
const RATE = 0.1;

/** These are translated line by line whatever the grammar, so they show no Akkadian sentence's end. */
const BY_LINE = /cdli_lines|^cdli$/;

/** CDLI's Sumerian is all by line and ETCSRI's all by sentence. The weights let a royal inscription keep its sentences. */
function weightOf(domain: string, collection: string): number {
  if (domain === 'sumerian') return BY_LINE.test(collection) ? 0.5 : 1;
  if (domain === 'astronomy' || domain === 'sumerian-lexical') return 0.2;
  return BY_LINE.test(collection) || domain === 'hittite' ? 0 : 1;
}

function boundariesOf(split: Split): Boundary[] {
  const boundaries: Boundary[] = [];
  for (const { text, segments, domain, collection } of tabletsOf(split)) {
    const weight = weightOf(domain, collection);
    if (weight === 0) continue;
    const lasts = new Set(segments.map(({ lines }) => lines.at(-1)));
    const lines = segments.flatMap((segment) => segment.lines);
    for (const [at, line] of lines.slice(0, -1).entries()) {
      const features = [...edgesOf(text, line).closing, ...edgesOf(text, lines[at + 1]!).opening];
      boundaries.push({ features, ends: lasts.has(line), weight });
    }
  }
  return boundaries;
}

const oddsOf = (features: readonly string[], weights: Map<string, number>): number =>
  features.reduce((sum, feature) => sum + (weights.get(feature) ?? 0), 0);

/** Logistic regression by AdaGrad, fitted again on the features that matter most. */
function fit(boundaries: readonly Boundary[]): Map<string, number> {
  const cells = new Map<string, { count: number; weight: number; squares: number }>();
  const random = seededRandom(1);
  const rows = boundaries.map(({ features, ...rest }) => ({
    ...rest,
    order: random(),
    cells: features.map((feature) => {
      const cell = cells.get(feature) ?? { count: 0, weight: 0, squares: 0.5 };
      cells.set(feature, cell);
      cell.count++;
      return cell;
    }),
  }));
  rows.sort((a, b) => a.order - b.order);
  const learn = (): void => {
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const row of rows) {
        const odds = row.cells.reduce((sum, cell) => sum + cell.weight, 0);
        const error = row.weight * (Number(row.ends) - 1 / (1 + Math.exp(-odds)));
        for (const cell of row.cells) {
          if (cell.count < RAREST) continue;
          cell.squares += error ** 2;
          cell.weight += (RATE * error) / Math.sqrt(cell.squares);
        }
      }
    }
  };
  learn();
  const worth = ({ weight, squares }: { weight: number; squares: number }): number => weight ** 2 * squares;
  const ranked = [...cells].sort(([, a], [, b]) => worth(b) - worth(a));
  for (const [, cell] of ranked.slice(FEATURES)) [cell.count, cell.weight] = [0, 0];
  learn();
  return new Map(ranked.slice(0, FEATURES).map(([feature, { weight }]) => [feature, Number(weight.toFixed(2))]));
}

const weights = fit(boundariesOf('train'));
const rows = [...weights].map((row) => `${row.join('\t')}\n`);
writeFileSync(PASSAGE_TABLE, rows.sort().join(''));

const dev = boundariesOf('dev');
const share = (test: (boundary: Boundary) => boolean): string =>
  `${((100 * dev.filter(test).length) / dev.length).toFixed(1)}%`;
const right = share(({ features, ends }) => oddsOf(features, weights) > 0 === ends);
console.log(
  `${weights.size} features. Of ${dev.length} line ends on dev, ${share(({ ends }) => ends)} end a sentence.`,
);
console.log(`The table is right about ${right}.`);
