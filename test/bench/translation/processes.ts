/** Watches processes through Linux's /proc. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

function proc(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

export function childrenOf(pid: number): number[] {
  return (proc(pid, `task/${pid}/children`).match(/\d+/g) ?? []).map(Number);
}

/** The most that a process has had resident so far. */
export function peakMegabytes(pid: number) {
  return (Number(/VmHWM:\s*(\d+)/.exec(proc(pid, 'status'))?.[1] ?? 0) * 1024) / 1e6;
}

/** Runs a program. Its memory includes its children's. */
export async function watch(command: string, args: string[], env = {}) {
  const start = performance.now();
  const child = spawn(command, args, { env: { ...process.env, ORT_DISABLE_TELEMETRY: '1', ...env } });
  const seen = new Map<number, number>();
  const look = () => {
    for (const pid of [child.pid, ...childrenOf(child.pid)])
      seen.set(pid, Math.max(peakMegabytes(pid), seen.get(pid) ?? 0));
  };
  const timer = setInterval(look, 25);
  const lines: string[] = [];
  let firstLine = 0;
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  createInterface(child.stdout).on('line', (line) => {
    if (lines.push(line) === 1) firstLine = (performance.now() - start) / 1000;
  });
  const [code] = await once(child, 'close').finally(() => clearInterval(timer));
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${errors.slice(-2000)}`);
  const seconds = (performance.now() - start) / 1000;
  return { lines, firstLine, seconds, megabytes: [...seen.values()].reduce((a, b) => a + b, 0) };
}
