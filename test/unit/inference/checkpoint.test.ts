import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ModelError } from '../../../server/src/errors';
import { readDecoding } from '../../../server/src/inference/checkpoint/generation';
import { readTokenizer } from '../../../server/src/inference/checkpoint/tokenizer';
import { compile } from '../../../server/src/inference/compile';
import { fingerprint } from '../../../server/src/inference/fingerprint';
import { loadRuntime } from '../../../server/src/inference/runtime';
import { scratchFolder } from '../../cli/run';
import { translatorOf } from './in-process';
import { PIECES, TOKENIZER, tinyT5 } from './tiny-t5';

const write = (name, content) => (folder) => writeFileSync(join(folder, name), content);
const remove = (name) => (folder) => rmSync(join(folder, name), { recursive: true });
const cut = (size) => (folder) => truncateSync(join(folder, 'model.safetensors'), size);
const change = (name, fields) => (folder) =>
  write(name, JSON.stringify({ ...JSON.parse(readFileSync(join(folder, name), 'utf8')), ...fields }))(folder);
const folderOf = (files) =>
  scratchFolder(Object.fromEntries(Object.entries(files).map(([name, json]) => [name, JSON.stringify(json)])));

afterEach(() => vi.unstubAllEnvs());

it.each([
  ['no folder', remove(''), /the folder does not exist/],
  ['no config', remove('config.json'), /config\.json is missing/],
  ['no weights', remove('model.safetensors'), /model\.safetensors is missing/],
  ['no tokenizer', remove('tokenizer.json'), /tokenizer\.json is missing/],
  ['a config that is no JSON', write('config.json', '{"model_type":'), /damaged: config\.json cannot be read/],
  ['an empty tokenizer', write('tokenizer.json', '{}'), /damaged: tokenizer\.json/],
  ['a Git LFS pointer', write('model.safetensors', 'version https://git-lfs'), /not a whole safetensors file/],
  ['empty weights', cut(0), /not a whole safetensors file/],
  ['half the weights', cut(50_000), /model\.safetensors is cut short/],
  ['another architecture', change('config.json', { model_type: 'bart' }), /of type "bart"/],
  ['a wrong width', change('config.json', { d_ff: 64 }), /shape \[48,32\] where config\.json needs \[64,32\]/],
  ['a missing layer', change('config.json', { num_layers: 3 }), /lack encoder\.block\.2/],
  ['an untied head that is absent', change('config.json', { tie_word_embeddings: false }), /lack lm_head/],
  ['a nonsensical field', change('config.json', { num_heads: 'four' }), /no valid num_heads/],
  ['an unknown activation', change('config.json', { feed_forward_proj: 'mish' }), /activation "mish"/],
  ['a setting that is not implemented', change('generation_config.json', { num_beam_groups: 2 }), /num_beam_groups/],
  [
    'weights that are not numbers',
    (folder) => write('model.safetensors', readFileSync(join(folder, 'model.safetensors')).fill(255, 50_000))(folder),
    /not numbers/,
  ],
  [
    'a token that the weights lack',
    change('tokenizer.json', { added_tokens: [{ id: 999, content: 'abc' }] }),
    /pieces that its weights lack/,
  ],
])('names the fault: %s', async (_, damage, message) => {
  const { folder } = tinyT5();
  damage(folder);
  const error = await translatorOf(folder)
    .then((translate) => translate(['abc']))
    .catch((error) => error);
  expect(error).toBeInstanceOf(ModelError);
  expect(error.message).toMatch(message);
  expect(error.message).toContain(folder);
});

it('names a runtime that is not there', async () => {
  await expect(loadRuntime(scratchFolder())).rejects.toThrow(/no working onnxruntime-node package in/);
});

describe('the prepared weights', () => {
  const prepare = async (folder) =>
    join((await compile(await loadRuntime(), { folder, device: 'cpu', precision: 'int8' })).weights, 'weights.bin');

  it('are made once, again when damaged, and anew when the model changes', async () => {
    vi.stubEnv('EMEBAL_HOME', scratchFolder());
    const { folder } = tinyT5();
    const file = await prepare(folder);
    const [bytes, { ino }] = [readFileSync(file), statSync(file)];
    expect(statSync(await prepare(folder)).ino).toBe(ino);
    for (const damaged of [Buffer.from(bytes).fill(7, 4000, 4001), bytes.subarray(0, 100)]) {
      writeFileSync(file, damaged);
      expect(readFileSync(await prepare(folder)).equals(bytes)).toBe(true);
    }
    change('config.json', { layer_norm_epsilon: 1e-5 })(folder);
    expect(await prepare(folder)).not.toBe(file);
    expect(readdirSync(dirname(dirname(file)))).toHaveLength(1);
  });

  it('say where they could not be written', async () => {
    const { folder } = tinyT5();
    vi.stubEnv('EMEBAL_HOME', join(folder, 'config.json'));
    await expect(prepare(folder)).rejects.toThrow(/cannot be prepared in .*EMEBAL_HOME/);
  });
});

it('has a fingerprint that follows the files, the beams, the device and the precision', () => {
  const options = { folder: tinyT5().folder, device: 'auto', precision: 'auto' } as const;
  const status = { device: 'cpu', precision: 'int8' } as const;
  const first = fingerprint(options, status);
  write('README.md', 'A card')(options.folder);
  expect(fingerprint({ ...options, device: 'cpu' }, { ...status, fallback: 'why' })).toBe(first);
  const others = [
    fingerprint({ ...options, beams: 2 }, status),
    fingerprint(options, { ...status, precision: 'float32' }),
    fingerprint(options, { ...status, device: 'webgpu' }),
    fingerprint(options, { ...status, arithmetic: 'other' }),
  ];
  write('shortcuts.json', '{}')(options.folder);
  expect(new Set([first, ...others, fingerprint(options, status)]).size).toBe(6);
});

it.each([
  [{ 'generation_config.json': {} }, { maxTokens: 256, beams: 1, ends: [1] }],
  [{ 'generation_config.json': { max_length: 30, min_length: 5 } }, { maxTokens: 29, minTokens: 4 }],
  [{ 'generation_config.json': { max_length: 30, max_new_tokens: 50, num_beams: null } }, { maxTokens: 50, beams: 1 }],
  [{ 'config.json': { max_length: 20, num_beams: 3 } }, { maxTokens: 256, beams: 3 }],
])('reads the decoding settings of %j', (files, expected) => {
  expect(readDecoding(folderOf(files), 256)).toMatchObject(expected);
});

describe('tokenizers', () => {
  it('honour added tokens, and tell where each token ends', () => {
    const added_tokens = [...TOKENIZER.added_tokens, { id: PIECES.length, content: '<gap>', special: false }];
    const { encode, decode } = readTokenizer(
      tinyT5({ files: { 'tokenizer.json': { ...TOKENIZER, added_tokens } } }).folder,
    );
    const tokens = encode('ab c<gap>');
    expect(tokens).toEqual([...['▁a', 'b', '▁c'].map((piece) => PIECES.indexOf(piece)), PIECES.length, 1]);
    expect(decode([...tokens, 5000])).toEqual({ text: 'ab c<gap>', ends: [1, 2, 4, 9, 9, 9] });
  });

  it('apply later rules word by word, as in Rust', () => {
    const last = { type: 'Split', pattern: { Regex: 'a$' }, behavior: 'Isolated', invert: false };
    const pre_tokenizer = { type: 'Sequence', pretokenizers: [TOKENIZER.pre_tokenizer, last] };
    const { encode } = readTokenizer(tinyT5({ files: { 'tokenizer.json': { ...TOKENIZER, pre_tokenizer } } }).folder);
    expect(encode('a b').map((id) => PIECES[id])).toEqual(['▁', 'a', '▁b', '</s>']);
  });

  it("read SentencePiece's own file, with tokens added to it", () => {
    const model = new BinaryWriter();
    for (const [piece, kind] of Object.entries({
      '<pad>': 3,
      '</s>': 3,
      '<unk>': 2,
      '▁a': 1,
      '▁ab': 1,
      b: 1,
      '▁': 1,
    })) {
      model.tag(1, WireType.LengthDelimited).fork().tag(1, WireType.LengthDelimited).string(piece);
      model.tag(2, WireType.Bit32).float(-1).tag(3, WireType.Varint).int32(kind).join();
    }
    const files = { 'config.json': '{}', 'tokenizer_config.json': '{"extra_ids":2}', 'added_tokens.json': '{"š":9}' };
    const { encode, decode } = readTokenizer(scratchFolder({ ...files, 'spiece.model': model.finish() }));
    expect(encode('ab  aš<extra_id_0>')).toEqual([4, 3, 9, 8, 1]);
    expect(decode([4, 3, 9, 8, 1]).text).toBe('ab aš');
    expect(() => readTokenizer(scratchFolder({ ...files, 'spiece.model': 'version https://git-lfs' }))).toThrow(
      /damaged: spiece/,
    );
  });

  it('give ByT5 bytes, and drop those that make no character', () => {
    const config = {
      tokenizer_class: 'ByT5Tokenizer',
      added_tokens_decoder: { 2: { content: '<unk>', special: false }, 384: { content: '<gap>' } },
    };
    const { encode, decode, inputLimit } = readTokenizer(folderOf({ 'tokenizer_config.json': config }));
    expect(encode('ša <gap>')).toEqual([200, 164, 100, 35, 384, 1]);
    expect(decode([200, 164, 200, 100, 384, 300, 2, 1])).toEqual({ text: 'ša<gap>', ends: [0, 1, 1, 2, 7, 7, 7, 7] });
    expect(inputLimit).toBe(1024);
  });
});
