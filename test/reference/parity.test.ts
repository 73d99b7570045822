/** EMEBAL_PARITY_LINES=200 is the full check. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Engine } from '../../server/src/inference/engine';
import { isHardware } from '../../server/src/inference/probe';
import { loadRuntime } from '../../server/src/inference/runtime';
import { linesOf, tinyT5 } from '../unit/inference/tiny-t5';
import { CARD, COMPACT, pairsOf, python, remembered, sampleOf, toGerman, WORK, withSettings } from './inputs';

const lines = (fallback: number) => Number(process.env.EMEBAL_PARITY_LINES ?? fallback);
const pairs = pairsOf('dev');
const sources = (count: number) =>
  sampleOf(
    pairs.map(({ source }) => source),
    count,
  );
const sentences = (count: number) =>
  sampleOf(
    pairs.map(({ english }) => english),
    count,
  ).map(toGerman);

async function translate(folder: string, device: 'cpu' | 'webgpu', inputs: string[]) {
  const engine = new Engine({ folder, device, precision: 'float32' });
  try {
    const results = await engine.translate(inputs);
    expect(await engine.ready()).toMatchObject({ device, precision: 'float32' });
    return results.map(([best]) => best);
  } finally {
    engine.dispose();
  }
}

async function expectParity(name: string, folder: string, device: 'cpu' | 'webgpu', inputs: string[]) {
  const expected = await remembered('generate', folder, inputs);
  expect(new Set(expected.map(({ length }) => length > 32)).size, 'both short and long sources').toBe(2);
  const actual = await translate(folder, device, inputs);
  let error = 0;
  const different = inputs.flatMap((input, line) => {
    const { text, logProbabilities } = expected[line];
    if (actual[line].text !== text) return { input, expected: text, actual: actual[line].text };
    for (const [at, value] of logProbabilities.entries())
      error = Math.max(error, Math.abs(value - actual[line].logProbabilities[at]));
    return [];
  });
  console.info(
    `${name} on ${device}: ${inputs.length - different.length} of ${inputs.length} equal, within ${error.toExponential(1)}`,
  );
  expect(different.slice(Math.floor(inputs.length / 100))).toEqual([]);
  expect(error).toBeLessThan(2e-3);
}

describe('in float32, the output equals that of transformers', () => {
  const compact = [
    ['greedy', {}],
    ['four beams', { num_beams: 4 }],
  ] as const;

  it.each(compact)('the bundled model, %s', (name, settings) =>
    expectParity(name, withSettings(COMPACT, settings), 'cpu', sources(lines(40))),
  );

  it.each(compact)('the bundled model, %s, on WebGPU', (name, settings) =>
    expectParity(name, withSettings(COMPACT, settings), 'webgpu', sources(lines(4))),
  );

  it.each([
    ['greedy with penalties', { repetition_penalty: 1.5, no_repeat_ngram_size: 2, min_length: 8, max_new_tokens: 20 }],
    ['a reward for repeating', { num_beams: 2, repetition_penalty: 0.8, length_penalty: 0, max_new_tokens: 30 }],
    ['no early stop', { num_beams: 3, early_stopping: 'never', length_penalty: 2, max_new_tokens: 24 }],
    [
      'bans and two end tokens',
      {
        num_beams: 3,
        eos_token_id: [1, 14],
        bad_words_ids: [[16], [15, 62]],
        suppress_tokens: [10],
        begin_suppress_tokens: [62],
        min_new_tokens: 3,
      },
    ],
  ])('the bundled model, %s', (name, settings) =>
    expectParity(name, withSettings(COMPACT, settings), 'cpu', sources(lines(12))),
  );

  it.each([
    ['google-t5/t5-small', 8],
    ['google/flan-t5-base', 3],
  ])("%s under the card's settings", async (name, count) =>
    expectParity(name, withSettings(await python('download', name), CARD), 'cpu', sentences(lines(count))),
  );

  it.each(['cpu', 'webgpu'] as const)('a random ByT5 on %s', async (device) => {
    const model = join(WORK, 'byt5');
    if (!existsSync(join(model, 'tokenizer_config.json'))) await python('random_byt5', model);
    const inputs = sources(lines(12)).map((source) => source.replace(/\[?…\]?/g, '<gap>'));
    await expectParity('ByT5', withSettings(model, { ...CARD, max_new_tokens: 24 }), device, inputs);
  });
});

it('chooses the CPU’s tokens on WebGPU from a vocabulary that its blocks do not divide', async () => {
  const { folder } = tinyT5({ config: { vocab_size: 4099 }, generation: { num_beams: 3 } });
  const [expected, actual] = await Promise.all(
    ['cpu', 'webgpu'].map((device) => translate(folder, device, linesOf(6))),
  );
  expect(actual.map(({ logProbabilities }) => logProbabilities)).toEqual(
    expected.map(({ logProbabilities }) => logProbabilities.map((value) => expect.closeTo(value, 3))),
  );
});

it.runIf(process.env.VK_ICD_FILENAMES?.includes('lvp_icd'))('does not take lavapipe for a GPU', async () => {
  expect(await isHardware(await loadRuntime(), 'webgpu')).toBe(false);
});
