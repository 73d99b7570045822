import { spawnSync } from 'node:child_process';

/** Runs the training command on one thread, with more time than its epochs need. */
export function train(...flags: string[]) {
  const command = ['--import', 'tsx', 'models/training/train.ts', '--threads', '1', '--minutes', '20', ...flags];
  return spawnSync(process.execPath, command, { encoding: 'utf8' });
}
