import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { home } from '../../../server/src/folders';
import { T5_BASE } from '../../../server/src/translation/models/catalogue';
import { announcement, download } from '../../../server/src/translation/models/download';
import { describeModel } from '../../../server/src/translation/models/hub';
import { downloadedNames, folderOf, isInstalled } from '../../../server/src/translation/models/store';
import { scratchFolder } from '../../cli/run';
import { COMMIT, mockHub } from '../../fixtures/mock-hub';

const NAME = 'scribe/tiny';
const WEIGHTS = 'model.safetensors';
const weights = Buffer.from(Array.from({ length: 300_000 }, (_, i) => (i * 7) % 251));
const FILES = { 'config.json': Buffer.from('{}'), [WEIGHTS]: weights, 'pytorch_model.bin': Buffer.from('no') };

beforeEach(() => vi.stubEnv('EMEBAL_HOME', scratchFolder()));
afterEach(() => vi.unstubAllEnvs());

async function serve(trouble?, files = FILES, name = NAME) {
  const hub = await mockHub(name, files, trouble);
  vi.stubEnv('HF_ENDPOINT', hub.url);
  onTestFinished(hub.close);
  return hub;
}

const fetchModel = async (options?) => download(await describeModel(NAME), options);
const expectWhole = () => expect(readFileSync(join(folderOf(NAME), WEIGHTS)).equals(weights)).toBe(true);

test('the size and the caveat are known before any file is fetched', async () => {
  const hub = await serve(undefined, FILES, T5_BASE);
  const model = await describeModel(T5_BASE);
  expect(model.bytes).toBe(300_002);
  expect(announcement(model)).toMatch(/1 MB.*machine-made from German glosses/);
  expect(hub.requests).toEqual([]);
});

test('only the files that the engine reads are fetched', async () => {
  await serve();
  const progress = [];
  await fetchModel({ onProgress: (bytes) => progress.push(bytes) });
  expect(readdirSync(folderOf(NAME))).toEqual(['config.json', WEIGHTS]);
  expectWhole();
  expect(progress.at(-1)).toBe(300_002);
  expect(downloadedNames()).toEqual([NAME]);
});

test('a cut connection is resumed where it broke', async () => {
  let cut = () => {};
  const hub = await serve(({ path, from, response }) => {
    if (path !== WEIGHTS || from > 0) return false;
    response.writeHead(200, { 'content-length': weights.length }).write(weights.subarray(0, 1000));
    cut = () => response.destroy();
    return true;
  });
  await fetchModel({ onProgress: (bytes) => bytes === 1002 && cut() });
  expectWhole();
  expect(hub.requests.at(-1)).toEqual({ path: WEIGHTS, from: 1000 });
});

test('a connection that brings nothing is given up', async () => {
  await serve(({ response }) => response.end());
  await expect(fetchModel()).rejects.toThrow('keeps being cut');
  expect(isInstalled(NAME)).toBe(false);
});

test.each([
  ['honours', false],
  ['ignores', true],
])('a cancelled download installs nothing, and resumes from a server that %s ranges', async (_, ignores) => {
  const hub = await serve(({ path, from, response }) => {
    if (path !== WEIGHTS) return false;
    if (from === 0) response.write(weights.subarray(0, 5000));
    else if (ignores) response.end(weights);
    return from === 0 || ignores;
  });
  const cancel = new AbortController();
  const onProgress = (bytes) => bytes === 5002 && cancel.abort();
  await expect(fetchModel({ signal: cancel.signal, onProgress })).rejects.toThrow(/abort/);
  expect(isInstalled(NAME)).toBe(false);
  expect(downloadedNames()).toEqual([]);
  await fetchModel();
  expectWhole();
  expect(hub.requests.slice(2)).toEqual([{ path: WEIGHTS, from: 5000 }]);
});

test.each(['config.json', WEIGHTS])(
  '%s with a wrong checksum is discarded, and fetched afresh next time',
  async (file) => {
    let damaged = true;
    await serve(({ path, response }) => damaged && path === file && response.end(Buffer.alloc(FILES[file].length)));
    await expect(fetchModel()).rejects.toThrow(`${file} of ${NAME} does not match its checksum`);
    expect(isInstalled(NAME)).toBe(false);
    damaged = false;
    await fetchModel();
    expectWhole();
  },
);

test('an unknown model, a wrong name and a model without safetensors are named', async () => {
  await serve(undefined, { 'config.json': Buffer.from('{}') });
  await expect(describeModel('scribe/other')).rejects.toThrow(/not a public model.*404/);
  await expect(describeModel('../tiny')).rejects.toThrow('not a Hugging Face name');
  await expect(describeModel(NAME)).rejects.toThrow('safetensors');
});

test('a rate limit is waited out, but not for ever', async () => {
  let refusals = 6;
  await serve(({ response }) => refusals-- > 0 && response.writeHead(429, { 'retry-after': '0' }).end());
  await expect(fetchModel()).rejects.toThrow('limiting downloads');
  await fetchModel();
  expectWhole();
});

test.runIf(existsSync('/dev/full'))('a full disk is named, and nothing is installed', async () => {
  await serve();
  const partial = home('models/.partial/scribe--tiny', COMMIT);
  mkdirSync(partial, { recursive: true });
  symlinkSync('/dev/full', join(partial, WEIGHTS));
  await expect(fetchModel()).rejects.toThrow('The disk is full');
  expect(isInstalled(NAME)).toBe(false);
});

test('two downloads at once end with one whole model', async () => {
  await serve();
  await Promise.all([fetchModel(), fetchModel()]);
  expectWhole();
});
