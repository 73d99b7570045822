import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ModelError, messageOf } from '../../errors';

const MODEL_FILE =
  /\.safetensors(\.index\.json)?$|^spiece\.model$|^((generation_|tokenizer_)?config|tokenizer|added_tokens|shortcuts)\.json$/;

export function damaged(folder: string, file: string, why: string): ModelError {
  return new ModelError(`The model in ${folder} is damaged: ${file} ${why}. Download or install it again.`);
}

/** Runs `read` on one of a model's files, and names that file if it is missing or anything goes wrong. */
export function reading<T>(folder: string, file: string, read: (path: string) => T): T {
  const path = join(folder, file);
  if (!existsSync(folder)) throw new ModelError(`There is no model in ${folder}: the folder does not exist.`);
  if (!existsSync(path)) throw new ModelError(`The model in ${folder} is incomplete: ${file} is missing.`);
  try {
    return read(path);
  } catch (error) {
    throw error instanceof ModelError ? error : damaged(folder, file, `cannot be read (${messageOf(error)})`);
  }
}

export function readJson(folder: string, file: string): Record<string, unknown> {
  return reading(folder, file, (path) => {
    const json = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (typeof json !== 'object' || json === null) throw new Error('it holds no object');
    return json;
  });
}

export function readJsonIfThere(folder: string, file: string): Record<string, unknown> | undefined {
  return existsSync(join(folder, file)) ? readJson(folder, file) : undefined;
}

/** Changes whenever one of the model's files does. Archives fix the time of modification, hence the time of change. */
export function stampOf(folder: string): string {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => MODEL_FILE.test(file)) : [];
  const stamps = files.sort().map((file) => {
    const stat = statSync(join(folder, file), { throwIfNoEntry: false });
    return [file, stat?.size, stat?.mtimeMs, stat?.ctimeMs];
  });
  return JSON.stringify([resolve(folder), stamps]);
}
