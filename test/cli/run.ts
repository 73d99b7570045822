import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { home, installed } from '../../server/src/folders';

export const BIN = installed('dist/js/emebal.cjs');

export async function emebal(args: string[], { input = '' as string | Uint8Array, env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

export function jsonLines(output: string) {
  return output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder with these files. It lies in the tests' scratch home, and goes with it. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  mkdirSync(home(), { recursive: true });
  const folder = mkdtempSync(home('scratch-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
