import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod/mini';
import { home } from '../../folders';
import { stampOf } from '../../inference/checkpoint/files';
import type { Model } from '../model-choice';
import type { Signals } from './signals';

const schema = z.object({
  version: z.literal(1),
  /** How many lines and passages it was fitted on. */
  units: z.number(),
  /** The kinds of text among them that were common enough to count as measured. */
  measured: z.array(z.string()),
  /** In a user's fit, the model's files as they were then. */
  stamp: z.optional(z.string()),
  bias: z.number(),
  weights: z.record(z.string(), z.number()),
});

/** A logistic curve from signals to chrF divided by 100. */
export type Calibration = z.infer<typeof schema>;

/** For a model that has not been measured: cautious, and resting only on what holds for any model. */
export const DEFAULT_CALIBRATION: Calibration = {
  version: 1,
  units: 0,
  measured: [],
  bias: -2.6,
  weights: { probability: 3.8, lost: -0.5 },
};

export function predict({ bias, weights }: Calibration, signals: Signals): number {
  let sum = bias;
  for (const name in signals) sum += (weights[name] ?? 0) * signals[name]!;
  return 1 / (1 + Math.exp(-sum));
}

function ownPath({ folder }: Pick<Model, 'folder'>): string {
  return home('calibrations', `${createHash('sha256').update(folder).digest('hex').slice(0, 16)}.json`);
}

function read(path: string): Calibration | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

/** The one that came with the model. */
export function shippedCalibration({ folder }: Pick<Model, 'folder'>): Calibration {
  return read(join(folder, 'calibration.json')) ?? DEFAULT_CALIBRATION;
}

/** The user's own fit comes first. One that is damaged, of another version or for other weights is passed over. */
export function calibrationOf(model: Pick<Model, 'folder'>): Calibration {
  const own = read(ownPath(model));
  return own?.stamp === stampOf(model.folder) ? own : shippedCalibration(model);
}

/** Returns where it went. */
export function storeCalibration(model: Pick<Model, 'name' | 'folder'>, calibration: Calibration): string {
  const path = ownPath(model);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(
    `${path}.${process.pid}`,
    `${JSON.stringify({ model: model.name, stamp: stampOf(model.folder), ...calibration }, null, 2)}\n`,
  );
  renameSync(`${path}.${process.pid}`, path);
  return path;
}
