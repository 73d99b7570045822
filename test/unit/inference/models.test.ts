import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from '../../../server/src/atf/parse';
import { readTokenizer } from '../../../server/src/inference/checkpoint/tokenizer';
import { compile } from '../../../server/src/inference/compile';
import { loadRuntime } from '../../../server/src/inference/runtime';
import { compactFormat } from '../../../server/src/translation/formats/compact';
import { stretchesOf } from '../../../server/src/translation/stretches';
import { unitsOf } from '../../../server/src/translation/units';
import { translatorOf } from './in-process';
import { linesOf, plainT5, tinyT5 } from './tiny-t5';

const V1_1 = { feed_forward_proj: 'gated-gelu', tie_word_embeddings: false };

describe('greedy search equals T5 written out plainly', () => {
  it.each([
    ['the first T5', {}, true],
    ['v1.1, as transformers 4 writes it', { config: V1_1, ownHead: true }, false],
    [
      'v1.1, as transformers 5 writes it',
      { config: { ...V1_1, tie_word_embeddings: true, scale_decoder_outputs: false }, ownHead: true },
      false,
    ],
    ['gated SiLU', { config: { feed_forward_proj: 'gated-silu' } }, true],
    ['float16', { dtype: 'F16' }, true],
    ['bfloat16 in shards', { dtype: 'BF16', shards: 3 }, true],
    ['exact GELU', { config: { feed_forward_proj: 'gelu' } }, true],
    ['wide heads', { config: { d_kv: 48, num_heads: 1 } }, true],
    ['many heads', { config: { num_heads: 6 } }, true],
    ['more tokens than one block of logits holds', { config: { vocab_size: 333 } }, true],
    ['heads that the kernels cannot take, so that the graph for GPUs runs', { config: { d_kv: 6 } }, true],
    ['that graph, with more tokens than it sorts at once', { config: { d_kv: 6, vocab_size: 4099 } }, true],
  ])('%s', async (_, options, scalesOutput) => {
    const model = tinyT5({ ...options, generation: { min_new_tokens: 6 } });
    const tokenizer = readTokenizer(model.folder);
    const inputs = ['a', 'b cd', 'abcdefghij'.repeat(4)];
    const results = await (await translatorOf(model.folder))(inputs);
    for (const [index, input] of inputs.entries()) {
      const tokens = [];
      const expected = [];
      while (tokens.length < 12 && tokens.at(-1) !== 1) {
        const scores = plainT5(model, tokenizer.encode(input), tokens, scalesOutput);
        if (tokens.length < 6) scores[1] = -Infinity;
        expected.push(expect.closeTo(Math.max(...scores), 3));
        tokens.push(scores.indexOf(Math.max(...scores)));
      }
      expect(results[index]).toMatchObject([
        { ...tokenizer.decode(tokens), logProbabilities: expected, finished: tokens.at(-1) === 1 },
      ]);
    }
  });
});

describe.each([
  ['ReLU', {}],
  ['gated', { config: V1_1, ownHead: true }],
  ['wide', { config: { d_model: 256, d_kv: 16, num_heads: 5, vocab_size: 333 } }],
])('a %s model', (_, options) => {
  it.each([
    ['measured', {}],
    ['fixed', { 'shortcuts.json': { breadth: 1, margin: 99, horizon: 99, ceiling: 3.2 } }],
  ])('scores its first token in int8 with %s scales nearly as in float32', async (_, files) => {
    const { folder } = tinyT5({ ...options, files, generation: { max_new_tokens: 1 } });
    const inputs = linesOf(40);
    const exact = await (await translatorOf(folder))(inputs);
    const rounded = await (await translatorOf(folder, { precision: 'int8' }))(inputs);
    const errors = exact.map(([best], line) => Math.abs(best.score - rounded[line][0].score));
    expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(0.06);
    expect(Math.max(...errors)).toBeGreaterThan(0);
  });

  it.each(['int8', 'float32'] as const)(
    'gives the same bits in %s, alone, in any batch and on any number of threads',
    async (precision) => {
      const { folder } = tinyT5({ ...options, generation: { num_beams: 4, no_repeat_ngram_size: 3 } });
      const inputs = linesOf(80, 150);
      const translate = await translatorOf(folder, { precision });
      const alone = [];
      for (const input of inputs) alone.push(...(await translate([input])));
      expect(await translate(inputs)).toEqual(alone);
      expect((await translate(inputs.toReversed())).toReversed()).toEqual(alone);
      for (const threads of [2, 3])
        expect(await (await translatorOf(folder, { precision }, threads))(inputs)).toEqual(alone);
    },
  );
});

it('gives no hypothesis for an input past the limit, and goes on with the others', async () => {
  const { folder } = tinyT5({ files: { 'tokenizer_config.json': { model_max_length: 5 } } });
  const results = await (await translatorOf(folder))(['abcd', 'abcde', 'a'.repeat(1e7), '', 'ǅ']);
  expect(results.map((result) => result.length)).toEqual([1, 0, 0, 1, 1]);
});

it('takes shortcuts only in int8, and only for a model that declares them', async () => {
  const generation = { num_beams: 4 };
  const plain = tinyT5({ generation }).folder;
  const hasty = tinyT5({ generation, files: { 'shortcuts.json': { breadth: 1, margin: 0, horizon: 0 } } }).folder;
  const results = async (folder, precision) => (await translatorOf(folder, { precision }))(['abc', 'de f']);
  expect(await results(hasty, 'int8')).not.toEqual(await results(plain, 'int8'));
  expect(await results(hasty, 'float32')).toEqual(await results(plain, 'float32'));
  expect((await results(plain, 'int8')).map(({ length }) => length)).toEqual([4, 4]);
});

it('merges a beam into a better one that ends alike, and still gives it as a runner-up', async () => {
  const search = async (merge) => {
    const files = { 'shortcuts.json': { breadth: 1, margin: 99, horizon: 99, merge } };
    const { folder } = tinyT5({ generation: { num_beams: 4, min_new_tokens: 12, length_penalty: 0 }, files });
    return (await translatorOf(folder, { precision: 'int8' }))(linesOf(10));
  };
  const [apart, merged] = [await search(0), await search(1)];
  expect(merged).not.toEqual(apart);
  for (const hypotheses of merged) {
    expect(new Set(hypotheses.map(({ logProbabilities }) => logProbabilities.join())).size).toBe(4);
    expect(hypotheses).toEqual(hypotheses.toSorted((a, b) => b.score - a.score));
    for (const { score, logProbabilities } of hypotheses)
      expect(logProbabilities.reduce((a, b) => a + b)).toBeCloseTo(score);
  }
});

it('runs a model that the kernels cannot take in float32, and says so', async () => {
  const { folder } = tinyT5({ config: { d_ff: 40 } });
  const { status } = await compile(await loadRuntime(), { folder, device: 'cpu', precision: 'int8' });
  expect(status.precision).toBe('float32');
});

it('keeps the bundled model’s English in int8, with its shortcuts, close to that in float32', async () => {
  const [text] = parse(readFileSync('media/sample.atf', 'utf8')).texts;
  const inputs = unitsOf(text, 'line').flatMap(({ lines }) => stretchesOf(text, lines).map(compactFormat.input));
  const [exact, rounded] = await Promise.all(
    ['float32', 'int8'].map(async (precision) => (await translatorOf('models/compact', { precision }))(inputs)),
  );
  const same = [...inputs.keys()].filter((line) => exact[line][0].text === rounded[line][0].text);
  const errors = same.flatMap((line) =>
    exact[line][0].logProbabilities.map((value, at) => Math.abs(value - rounded[line][0].logProbabilities[at])),
  );
  expect(same.length / inputs.length).toBeGreaterThan(0.7);
  expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(0.02);
});
