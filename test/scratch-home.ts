import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Keeps the tests away from the user's own models and caches. */
export default function setup() {
  const home = mkdtempSync(join(tmpdir(), 'emebal-home-'));
  process.env.EMEBAL_HOME = home;
  return () => rmSync(home, { recursive: true, force: true });
}
