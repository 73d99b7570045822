import { createHash } from 'node:crypto';
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { ModelError, messageOf } from '../../errors';
import { home } from '../../folders';
import type { Place } from './graph';

const WEIGHTS = 'weights.bin';
const CHECKSUM = 'weights.sha1';
const ALIGNMENT = 64;
const DAY = 24 * 3600 * 1000;

type Chunks = () => Iterable<NodeJS.ArrayBufferView>;

/**
 * The weights in the layout and precision that the graphs need. Planning them is instant; converting them is done once,
 * into a file that onnxruntime maps.
 */
export class Weights {
  private readonly planned = new Map<string, Place & { chunks: Chunks }>();
  size = 0;

  /** Makes room for a tensor, unless one of this name already has some. */
  plan(name: string, length: number, chunks: Chunks): Place {
    if (!this.planned.has(name)) {
      this.planned.set(name, { location: WEIGHTS, offset: this.size, length, chunks });
      this.size += Math.ceil(length / ALIGNMENT) * ALIGNMENT;
    }
    return { location: WEIGHTS, offset: this.planned.get(name)!.offset, length };
  }

  /**
   * The folder that holds the file, whole. `model` names what it is for, and `version` must change whenever the same
   * plan would give other bytes.
   */
  cached(model: string, version: string): string {
    const plan = [...this.planned].map(([name, { length }]) => [name, length]);
    const name = `${digest(model)}-${digest(JSON.stringify([version, plan]))}`;
    const root = home('cache', 'graphs');
    const folder = join(root, name);
    if (isWhole(folder)) return folder;
    try {
      mkdirSync(root, { recursive: true });
      removeStale(root, name);
      this.build(root, folder);
    } catch (error) {
      if (error instanceof ModelError) throw error;
      throw new ModelError(
        `The model cannot be prepared in ${root} (${messageOf(error)}). It needs ${Math.ceil(this.size / 1e6)} MB there; EMEBAL_HOME names another place.`,
      );
    }
    return folder;
  }

  private build(root: string, folder: string): void {
    const draft = mkdtempSync(join(root, 'draft-'));
    try {
      const hash = createHash('sha1');
      const file = openSync(join(draft, WEIGHTS), 'w');
      try {
        for (const { length, chunks } of this.planned.values()) {
          const write = (chunk: NodeJS.ArrayBufferView) => {
            hash.update(chunk);
            writeFileSync(file, chunk);
          };
          for (const chunk of chunks()) write(chunk);
          write(new Uint8Array(-length & (ALIGNMENT - 1)));
        }
      } finally {
        closeSync(file);
      }
      writeFileSync(join(draft, CHECKSUM), hash.digest('hex'));
      // Another process may be doing the same. Both write the same bytes, and a file is replaced in one step.
      mkdirSync(folder, { recursive: true });
      if (!isWhole(folder)) for (const name of [WEIGHTS, CHECKSUM]) renameSync(join(draft, name), join(folder, name));
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
}

function digest(text: string): string {
  return createHash('sha1').update(text).digest('hex').slice(0, 16);
}

function isWhole(folder: string): boolean {
  let file: number | undefined;
  try {
    const expected = readFileSync(join(folder, CHECKSUM), 'utf8');
    const hash = createHash('sha1');
    const chunk = new Uint8Array(1 << 18);
    file = openSync(join(folder, WEIGHTS), 'r');
    for (let read = readSync(file, chunk); read > 0; read = readSync(file, chunk)) hash.update(chunk.subarray(0, read));
    if (Date.now() - statSync(folder).mtimeMs > DAY) utimesSync(folder, new Date(), new Date());
    return hash.digest('hex') === expected;
  } catch {
    return false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Removes older builds of the same model, drafts that a killed process left, and whatever has long lain unused. */
function removeStale(root: string, current: string): void {
  for (const name of readdirSync(root)) {
    try {
      const age = Date.now() - statSync(join(root, name)).mtimeMs;
      const superseded = name !== current && name.split('-')[0] === current.split('-')[0];
      if (superseded || age > (name.startsWith('draft-') ? DAY / 24 : 60 * DAY))
        rmSync(join(root, name), { recursive: true, force: true });
    } catch {
      // Another process has just removed it or, on Windows, still maps it.
    }
  }
}
