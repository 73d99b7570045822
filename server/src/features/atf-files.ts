import { readdir, readFile, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { InputError } from '../errors';

export const MAX_FILE_BYTES = 128 * 2 ** 20;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission to read it is denied',
  EISDIR: 'it is a folder',
};

function unreadable(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new InputError(`${path}: ${CAUSES[error.code ?? ''] ?? error.message}.`);
  };
}

export function refuseOversize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new InputError(`${name} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB. Split it.`);
}

/** A byte order mark stays, so that a file can be written back as it was. */
export function decode(name: string, bytes: Uint8Array): string {
  const refusal = new InputError(`${name} is not UTF-8 text. Save it as plain text with the encoding UTF-8.`);
  if (bytes.includes(0)) throw refusal;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw refusal;
  }
}

export async function readText(path: string): Promise<string> {
  refuseOversize(path, (await stat(path).catch(unreadable(path))).size);
  return decode(path, await readFile(path).catch(unreadable(path)));
}

/** The file itself, or a folder's files with these extensions, in order and without hidden ones. */
export async function filesAt(path: string, extensions: readonly string[] = ['.atf']): Promise<string[]> {
  if (!(await stat(path).catch(unreadable(path))).isDirectory()) return [path];
  const found: string[][] = [];
  const entries = await readdir(path, { withFileTypes: true }).catch(unreadable(path));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) found.push(await filesAt(join(path, entry.name), extensions));
    else if (extensions.includes(extname(entry.name).toLowerCase())) found.push([join(path, entry.name)]);
  }
  return found.flat();
}
