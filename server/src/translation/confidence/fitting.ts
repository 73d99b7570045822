/** Fits a calibration: logistic regression on true chrF, pulled towards an earlier fit so that few lines are enough. */
import { type Calibration, predict } from './calibration';
import { kindOf } from './judgement';
import type { Sample } from './samples';

/** How much the earlier fit counts, per standard deviation of a signal. */
const PULL = 8;
const LEAST_SPREAD = 0.1;
const NEWTON_STEPS = 12;
/** The furthest that one step may move any line's logit. */
const MAX_STEP = 2;
const LEAST_OF_A_KIND = 15;
const FOLDS = 5;
const RUNS_IN_A_FOLD = 10;

type Known = Pick<Sample, 'signals' | 'chrf' | 'profile'>;

const dot = (a: readonly number[], b: readonly number[]): number => a.reduce((sum, x, at) => sum + x * b[at]!, 0);

/** Gauss-Jordan elimination of rows that end in their right-hand sides. A positive definite system needs no pivoting. */
function solve(rows: number[][]): number[] {
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[at]! / pivot[at]!;
      for (let column = at; column < row.length; column++) row[column]! -= factor * pivot[column]!;
    }
  }
  return rows.map((row, at) => row.at(-1)! / row[at]!);
}

function varianceOf(values: readonly number[]): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
}

function measuredKinds(samples: readonly Known[]): string[] {
  const counts = new Map<string, number>();
  for (const { profile } of samples) counts.set(kindOf(profile), (counts.get(kindOf(profile)) ?? 0) + 1);
  return [...counts].flatMap(([kind, count]) => (count >= LEAST_OF_A_KIND ? kind : []));
}

export function fit(samples: readonly Known[], earlier: Calibration): Calibration {
  const names = [...new Set([earlier.weights, ...samples.map(({ signals }) => signals)].flatMap(Object.keys))].sort();
  const rows = samples.map(({ signals }) => [...names.map((name) => signals[name] ?? 0), 1]);
  const prior = [...names.map((name) => earlier.weights[name] ?? 0), earlier.bias];
  const pulls = prior.map((_, at) => PULL * Math.max(varianceOf(rows.map((row) => row[at]!)), LEAST_SPREAD ** 2));

  let weights = prior;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const system = pulls.map((pull, i) => [
      ...pulls.map((_, j) => (i === j ? pull : 0)),
      pull * (prior[i]! - weights[i]!),
    ]);
    for (const [at, row] of rows.entries()) {
      const predicted = 1 / (1 + Math.exp(-dot(row, weights)));
      for (const [i, equation] of system.entries()) {
        const slope = predicted * (1 - predicted) * row[i]!;
        for (let j = 0; j < row.length; j++) equation[j]! += slope * row[j]!;
        equation[row.length]! += (samples[at]!.chrf - predicted) * row[i]!;
      }
    }
    const change = solve(system);
    const furthest = rows.reduce((most, row) => Math.max(most, Math.abs(dot(row, change))), MAX_STEP);
    weights = weights.map((weight, at) => weight + (change[at]! * MAX_STEP) / furthest);
  }

  const round = (weight: number): number => Math.round(weight * 1e4) / 1e4;
  return {
    version: 1,
    units: earlier.units + samples.length,
    measured: [...new Set([...earlier.measured, ...measuredKinds(samples)])].sort(),
    bias: round(weights.at(-1)!),
    weights: Object.fromEntries(names.map((name, at) => [name, round(weights[at]!)])),
  };
}

/** Each sample's prediction by a fit that never saw it. Folds are dealt in runs, so neighbouring lines stay together. */
export function crossValidated(samples: readonly Known[], earlier: Calibration): number[] {
  const run = Math.ceil(samples.length / FOLDS / RUNS_IN_A_FOLD);
  const foldOf = (at: number): number => Math.floor(at / run) % FOLDS;
  const fits = Array.from({ length: FOLDS }, (_, fold) =>
    fit(
      samples.filter((_, at) => foldOf(at) !== fold),
      earlier,
    ),
  );
  return samples.map(({ signals }, at) => predict(fits[foldOf(at)]!, signals));
}
