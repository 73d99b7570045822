import { setTimeout } from 'node:timers/promises';
import { z } from 'zod/mini';
import { InputError, ModelError, messageOf } from '../../errors';
import { isHubName } from './store';

export interface HubFile {
  readonly path: string;
  readonly size: number;
  /** Large files are known by their SHA-256, and others by their Git object id. */
  readonly checksum: { readonly kind: 'sha256' | 'git'; readonly hex: string };
}

/** The files of a model that Emebal reads, at one commit. */
export interface HubModel {
  readonly name: string;
  readonly commit: string;
  readonly files: readonly HubFile[];
  readonly bytes: number;
}

const NEEDED =
  /^(config|generation_config|tokenizer|tokenizer_config|added_tokens|special_tokens_map|model\.safetensors\.index)\.json$|^spiece\.model$|^model(-\d+-of-\d+)?\.safetensors$/;
const RATE_LIMIT_TRIES = 4;
const LONGEST_WAIT_SECONDS = 60;

const revision = z.object({ sha: z.string().check(z.regex(/^[0-9a-f]{40}$/)) });
const tree = z.array(
  z.object({ path: z.string(), oid: z.string(), size: z.number(), lfs: z.optional(z.object({ oid: z.string() })) }),
);

function endpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
}

async function get(
  name: string,
  path: string,
  init: { signal?: AbortSignal; headers?: HeadersInit },
): Promise<Response> {
  for (let tries = 1; ; tries++) {
    const response = await fetch(`${endpoint()}/${path}`, init).catch((error: Error) => {
      init.signal?.throwIfAborted();
      throw new ModelError(`${endpoint()} could not be reached: ${messageOf(error.cause ?? error)}.`);
    });
    if (response.ok) return response;
    await response.body?.cancel();
    if ([401, 403, 404].includes(response.status)) {
      throw new ModelError(`${name} is not a public model at ${endpoint()} (HTTP ${response.status}). Check the name.`);
    }
    if (response.status !== 429)
      throw new ModelError(`${endpoint()} answered HTTP ${response.status}. Try again later.`);
    if (tries === RATE_LIMIT_TRIES) throw new ModelError(`${endpoint()} is limiting downloads. Try again later.`);
    const asked = Number.parseFloat(response.headers.get('retry-after') ?? '');
    const seconds = Math.min(Number.isNaN(asked) ? 2 ** tries : asked, LONGEST_WAIT_SECONDS);
    await setTimeout(seconds * 1000, undefined, { signal: init.signal });
  }
}

/** Asks what a download would fetch. */
export async function describeModel(name: string, signal?: AbortSignal): Promise<HubModel> {
  if (!isHubName(name)) throw new InputError(`${name} is not a Hugging Face name, which has the form owner/model.`);
  async function ask<T>(path: string, schema: z.ZodMiniType<T>): Promise<T> {
    const response = await get(name, `api/models/${name}/${path}`, { signal });
    const answer = schema.safeParse(await response.json().catch(() => undefined));
    if (!answer.success)
      throw new ModelError(`${endpoint()} did not answer with a list of files. Check the connection.`);
    return answer.data;
  }
  const { sha } = await ask('revision/main', revision);
  const files = (await ask(`tree/${sha}`, tree))
    .filter(({ path }) => NEEDED.test(path))
    .map(
      ({ path, size, oid, lfs }): HubFile => ({
        path,
        size,
        checksum: { kind: lfs ? 'sha256' : 'git', hex: lfs?.oid ?? oid },
      }),
    );
  if (!files.some(({ path }) => path.endsWith('.safetensors')) || !files.some(({ path }) => path === 'config.json')) {
    throw new ModelError(`${name} has no config.json with weights in safetensors, so Emebal cannot run it.`);
  }
  return { name, commit: sha, files, bytes: files.reduce((sum, { size }) => sum + size, 0) };
}

/** A file's bytes from an offset. `from` is 0 if the server sends the whole file anyway. */
export async function openFile(
  { name, commit }: HubModel,
  path: string,
  offset: number,
  signal?: AbortSignal,
): Promise<{ from: number; body: AsyncIterable<Uint8Array> }> {
  const headers: HeadersInit = offset > 0 ? { range: `bytes=${offset}-` } : {};
  const response = await get(name, `${name}/resolve/${commit}/${path}`, { signal, headers });
  return { from: response.status === 206 ? offset : 0, body: response.body as unknown as AsyncIterable<Uint8Array> };
}
