import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ModelError, messageOf } from '../../errors';
import { home } from '../../folders';
import { knownModel } from './catalogue';
import { type HubFile, type HubModel, openFile } from './hub';
import { folderOf, isInstalled } from './store';

export interface DownloadOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (bytes: number) => void;
}

/** How many connections in a row may bring nothing new. */
const FRUITLESS_TRIES = 3;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6).toLocaleString('en')} MB`;
}

/** What the user is told before a download. */
export function announcement({ name, bytes }: HubModel): string {
  return [`${name} is a download of ${megabytes(bytes)}.`, knownModel(name)?.caveat].filter(Boolean).join(' ');
}

async function matches(path: string, { size, checksum }: HubFile): Promise<boolean> {
  const hash = checksum.kind === 'git' ? createHash('sha1').update(`blob ${size}\0`) : createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex') === checksum.hex;
}

async function fetchFile(
  model: HubModel,
  file: HubFile,
  path: string,
  { signal, onProgress }: DownloadOptions,
): Promise<void> {
  // Each chunk goes to its own offset, so two windows that fetch one file write the same bytes.
  const handle = await open(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    let have = (await stat(path)).size;
    for (let fruitless = 0; have < file.size; ) {
      const had = have;
      const { from, body } = await openFile(model, file.path, have, signal);
      let at = from;
      try {
        for await (const chunk of body) {
          for (let done = 0; done < chunk.length; ) {
            done += (await handle.write(chunk, done, chunk.length - done, at + done)).bytesWritten;
          }
          at += chunk.length;
          have = Math.max(have, at);
          onProgress?.(have);
          if (have > file.size) break;
        }
      } catch (error) {
        // fetch reports a cut connection as a TypeError.
        if (!(error instanceof TypeError)) throw error;
      }
      fruitless = have > had ? 0 : fruitless + 1;
      if (fruitless === FRUITLESS_TRIES) throw new ModelError('The connection keeps being cut. Ask again to resume.');
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
  if (await matches(path, file)) return;
  await rm(path);
  throw new ModelError(`${file.path} of ${model.name} does not match its checksum and was discarded. Ask again.`);
}

/** Fetches a model, resuming what an earlier call left. Its folder appears only when every file is whole and verified. */
export async function download(model: HubModel, { signal, onProgress }: DownloadOptions = {}): Promise<void> {
  const folder = folderOf(model.name);
  const partials = home('models', '.partial', basename(folder));
  const partial = join(partials, model.commit);
  try {
    await mkdir(partial, { recursive: true });
    let before = 0;
    for (const file of model.files) {
      await fetchFile(model, file, join(partial, file.path), {
        signal,
        onProgress: (bytes) => onProgress?.(before + bytes),
      });
      before += file.size;
    }
    await rename(partial, folder);
  } catch (error) {
    signal?.throwIfAborted();
    // Another window may have finished first.
    if (!isInstalled(model.name)) throw explained(error, model);
  }
  await rm(partials, { recursive: true, force: true });
}

function explained(error: unknown, { name, bytes }: HubModel): ModelError {
  if (error instanceof ModelError) return error;
  const full = ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');
  return new ModelError(
    full
      ? `The disk is full. ${name} needs ${megabytes(bytes)} in ${home('models')}. Make room, and ask again to resume.`
      : `${name} could not be saved: ${messageOf(error)}`,
  );
}
