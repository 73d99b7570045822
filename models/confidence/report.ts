/** Prints how well the bundled calibration predicts chrF on the test set, and draws docs/images/confidence.svg. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installed } from '../../server/src/folders';
import { auroc, spearman } from '../../server/src/translation/confidence/ranking';
import { SHADES, shadeOf } from '../../server/src/translation/shades';
import { plotOf } from './plot';
import { type CorpusSample, corpusSamples } from './samples';

const BAD = 0.25;

// An empty home keeps the user's own calibration out of it.
const home = mkdtempSync(join(tmpdir(), 'emebal-'));
process.env.EMEBAL_HOME = home;
const split = process.argv.includes('--dev') ? 'dev' : 'test';
const all = await corpusSamples(split).finally(() => rmSync(home, { recursive: true }));

const groups: Record<string, (sample: CorpusSample) => boolean> = {
  'All lines and passages': () => true,
  'Single lines': ({ lines }) => lines === 1,
  'Neo-Assyrian passages': ({ domain, lines }) => domain.startsWith('na-') && lines > 1,
  'Neo-Assyrian letters': ({ domain }) => domain === 'na-letters',
  'Old Assyrian': ({ domain }) => domain === 'old-assyrian',
  Sumerian: ({ domain }) => domain === 'sumerian',
};

console.log(
  '| Units | Count | Spearman | AUROC, chrF under 25 | Spearman, log-probability alone |\n|---|--:|--:|--:|--:|',
);
for (const [name, belongs] of Object.entries(groups)) {
  const samples = all.filter(belongs);
  const actual = samples.map(({ chrf }) => chrf);
  const predicted = samples.map(({ confidence }) => confidence);
  const baseline = samples.map(({ signals }) => signals.probability!);
  const bad = actual.map((chrf) => chrf < BAD);
  const figures = [spearman(predicted, actual), auroc(predicted, bad), spearman(baseline, actual)];
  console.log(`| ${name} | ${samples.length} | ${figures.map((figure) => figure.toFixed(3)).join(' | ')} |`);
}

console.log(
  '\n| Shade | From | Share of units | Mean predicted | Mean true chrF | Under 25 |\n|---|--:|--:|--:|--:|--:|',
);
for (const [shade, { from }] of Object.entries(SHADES)) {
  const samples = all.filter(({ confidence }) => shadeOf(confidence) === shade);
  const mean = (of: (sample: CorpusSample) => number): string =>
    ((100 * samples.reduce((sum, sample) => sum + of(sample), 0)) / samples.length).toFixed(0);
  const cells = [
    `${((100 * samples.length) / all.length).toFixed(0)}%`,
    mean(({ confidence }) => confidence),
    mean(({ chrf }) => chrf),
    `${mean(({ chrf }) => Number(chrf < BAD))}%`,
  ];
  console.log(`| ${shade} | ${100 * from} | ${cells.join(' | ')} |`);
}

if (split === 'test') {
  mkdirSync(installed('docs/images'), { recursive: true });
  writeFileSync(installed('docs/images/confidence.svg'), plotOf(all));
}
