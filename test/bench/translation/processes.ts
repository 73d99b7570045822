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

export function processorSeconds(pid: number) {
  const fields = proc(pid, 'stat').replace(/.*\) /, '').split(' ');
  return (Number(fields[11] ?? 0) + Number(fields[12] ?? 0)) / 100;
}

/** Runs a program. Its memory and processor time include its children's. */
export async function watch(command: string, args: string[], env = {}) {
  const start = performance.now();
  const child = spawn(command, args, { env: { ...process.env, ORT_DISABLE_TELEMETRY: '1', ...env } });
  const seen = new Map<number, { megabytes: number; processor: number }>();
  const look = () => {
    for (const pid of [child.pid, ...childrenOf(child.pid)])
      if (peakMegabytes(pid)) seen.set(pid, { megabytes: peakMegabytes(pid), processor: processorSeconds(pid) });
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
  const total = (key) => [...seen.values()].reduce((sum, one) => sum + one[key], 0);
  const seconds = (performance.now() - start) / 1000;
  return { lines, firstLine, seconds, megabytes: total('megabytes'), processor: total('processor') };
}
