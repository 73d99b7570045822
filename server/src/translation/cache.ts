import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Result } from '../inference/protocol';

const MAX_BYTES = 64 * 2 ** 20;
const SHARDS = 256;
const NEWLINE = 10;

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

/**
 * Raw hypotheses on disk, in logs that any number of processes append to. A record is one line with a checksum, so a
 * torn or damaged one is only a miss. So is any failure of the disk: translation never depends on the cache.
 */
export class HypothesisCache {
  constructor(
    private readonly folder: string,
    private readonly maxBytes = MAX_BYTES,
  ) {}

  get(fingerprint: string, input: string): Result | undefined {
    const key = digest(`${fingerprint}\n${input}`);
    try {
      const log = readFileSync(this.shardOf(key));
      const start = log.lastIndexOf(`\n${key} `);
      if (start < 0) return undefined;
      const end = log.indexOf(NEWLINE, start + 1);
      const [, checksum, json] = /^\S+ (\S+) (.*)$/s.exec(log.toString('utf8', start + 1, end < 0 ? log.length : end))!;
      return checksum === digest(key + json) ? JSON.parse(json!) : undefined;
    } catch {
      return undefined;
    }
  }

  set(fingerprint: string, input: string, result: Result): void {
    const key = digest(`${fingerprint}\n${input}`);
    const json = JSON.stringify(result);
    const shard = this.shardOf(key);
    try {
      const size = statSync(shard, { throwIfNoEntry: false })?.size;
      // The English of unpublished texts is for the user's eyes only.
      if (size === undefined) mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      else if (size + json.length > this.maxBytes / SHARDS) this.dropOlderHalf(shard);
      appendFileSync(shard, `\n${key} ${digest(key + json)} ${json}`, { mode: 0o600 });
    } catch {
      // A full or read-only disk costs only speed.
    }
  }

  private shardOf(key: string): string {
    return join(this.folder, key.slice(0, 2));
  }

  /** Two writers may share the scratch file: at worst they tear records, and a kill leaves no litter that grows. */
  private dropOlderHalf(shard: string): void {
    const log = readFileSync(shard);
    const start = log.indexOf(NEWLINE, -Math.floor(this.maxBytes / SHARDS / 2));
    const scratch = join(this.folder, 'scratch');
    writeFileSync(scratch, log.subarray(start < 0 ? log.length : start), { mode: 0o600 });
    renameSync(scratch, shard);
  }
}
