import { createHash } from 'node:crypto';
import { stampOf } from './checkpoint/files';
import type { EngineOptions, EngineStatus } from './protocol';

/** Raise it with any change here that alters a prepared weight or a hypothesis, so that no cache outlives the change. */
export const REVISION = 5;

/** Stands for everything but the input that a model's hypotheses depend on. */
export function fingerprint({ folder, beams }: EngineOptions, { device, precision, arithmetic }: EngineStatus): string {
  const facts = [REVISION, stampOf(folder), beams, device, precision, arithmetic];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 32);
}
