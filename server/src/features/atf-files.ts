import { readdir, readFile, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { InputError } from '../errors';

/** A file's tree takes some 50 times its bytes, and must fit in Node's heap. */
const MAX_MIB = 32;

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

export function refuseOversize(name: string, bytes: number, mib = MAX_MIB): void {
  if (bytes > mib * 2 ** 20) throw new InputError(`${name} is over the limit of ${mib} MiB. Split it.`);
}

/** Word and Notepad save "Unicode" as UTF-16, which its byte order mark tells. */
const ENCODINGS = new Map([
  ['255,254', 'utf-16le'],
  ['254,255', 'utf-16be'],
]);

/** A byte order mark stays, so that a file can be written back with it. */
export function decode(name: string, bytes: Uint8Array): string {
  const refusal = new InputError(`${name} is not UTF-8 text. Save it as plain text with the encoding UTF-8.`);
  let text: string;
  try {
    const encoding = ENCODINGS.get(bytes.subarray(0, 2).join()) ?? 'utf-8';
    text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw refusal;
  }
  if (text.includes('\0')) throw refusal;
  return text;
}

export async function readText(path: string, mib?: number): Promise<string> {
  refuseOversize(path, (await stat(path).catch(unreadable(path))).size, mib);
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
