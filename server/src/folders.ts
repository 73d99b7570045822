import { homedir } from 'node:os';
import { join } from 'node:path';

/** A path inside the installed product. This file and the bundles in `dist/js` lie equally deep. */
export function installed(...segments: string[]): string {
  return join(import.meta.dirname, '../..', ...segments);
}

/** A path inside the user's own folder, which holds `models`, `calibrations` and the disposable `cache`. */
export function home(...segments: string[]): string {
  return join(process.env.EMEBAL_HOME || join(homedir(), '.emebal'), ...segments);
}
