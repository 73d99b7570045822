import { parse } from '../atf/parse';
import type { AtfFile, Dialect } from '../atf/tree';
import { InputError } from '../errors';
import { decode, filesAt, readText, refuseOversize } from '../features/atf-files';
import { tell } from './output';

export interface Input {
  readonly name: string;
  readonly file: AtfFile;
  /** The byte order mark, if the file starts with one, for a command that writes the file back. */
  readonly bom: string;
}

async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    refuseOversize('Standard input', size);
  }
  return decode('Standard input', Buffer.concat(chunks));
}

async function namesAt(path: string): Promise<string[]> {
  const names = path === '-' ? [path] : await filesAt(path);
  if (names.length === 0) throw new InputError(`${path} holds no .atf file.`);
  return names;
}

/**
 * Parses files, folders and `-`. A path that is not there stops the command before any work. A file that cannot be
 * read is reported and sets exit code 2, and the others are still done.
 */
export async function* documentsOf(paths: readonly string[], options?: { dialect?: Dialect }): AsyncIterable<Input> {
  const names = (await Promise.all(paths.map(namesAt))).flat();
  for (const name of names) {
    const source = await (name === '-' ? readStandardInput() : readText(name)).catch((error: unknown) => {
      if (!(error instanceof InputError) || names.length === 1) throw error;
      tell(error.message);
      process.exitCode = 2;
    });
    if (source === undefined) continue;
    const bom = source.startsWith('\ufeff') ? '\ufeff' : '';
    yield { name, file: parse(source.slice(bom.length), options), bom };
  }
}
