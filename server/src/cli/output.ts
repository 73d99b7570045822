import { once } from 'node:events';

/** Writes a result, waiting for a slow reader. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function tell(message: string): void {
  process.stderr.write(`emebal: ${message}\n`);
}
