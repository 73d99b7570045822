import { createInterface } from 'node:readline/promises';
import { InputError } from '../errors';
import { announcement, download, megabytes } from '../translation/models/download';
import { describeModel } from '../translation/models/hub';
import { isHubName, isInstalled } from '../translation/models/store';
import { tell } from './output';

async function agreed(): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Download it? [y/N] ').finally(() => terminal.close());
  return /^y/i.test(answer.trim());
}

export async function downloadModel(name: string): Promise<void> {
  const model = await describeModel(name);
  tell(announcement(model));
  const watched = process.stderr.isTTY;
  if (watched && process.stdin.isTTY && !(await agreed())) throw new InputError(`${name} was not downloaded.`);
  let shown = '';
  const onProgress = (bytes: number): void => {
    const line = `\r${megabytes(bytes)} of ${megabytes(model.bytes)}`;
    if (line !== shown) process.stderr.write(line);
    shown = line;
  };
  await download(model, watched ? { onProgress } : {}).finally(() => shown && process.stderr.write('\n'));
}

/** Naming a Hugging Face model on the command line asks for it. */
export async function downloadMissing(names: readonly string[]): Promise<void> {
  for (const name of names) if (isHubName(name) && !isInstalled(name)) await downloadModel(name);
}
