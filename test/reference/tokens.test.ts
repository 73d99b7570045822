/** EMEBAL_PARITY_LINES, whatever its value, adds the training set. */
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from 'tokenizers';
import { describe, expect, it } from 'vitest';
import { CORPUS, rowsOf } from '../../models/training/corpus';
import { readTokenizer } from '../../server/src/inference/checkpoint/tokenizer';
import { scratchFolder } from '../cli/run';
import { COMPACT, pairsOf, python } from './inputs';

const splits = [...(process.env.EMEBAL_PARITY_LINES ? (['train'] as const) : []), 'dev', 'test'] as const;
const corpus = new Set<string>();
for (const split of splits) {
  for (const { source } of pairsOf(split)) corpus.add(source);
  for (const { lines, en } of rowsOf<{ lines: string[]; en: string }>(split, CORPUS))
    corpus.add(lines.join(' ')).add(en);
}

async function differences(folder: string, texts: string[], own = folder) {
  const rust = Tokenizer.fromFile(join(folder, 'tokenizer.json'));
  const { encode } = readTokenizer(own);
  const different = [];
  for (let at = 0; at < texts.length; at += 2000) {
    const some = texts.slice(at, at + 2000);
    for (const [index, encoding] of (await rust.encodeBatch(some)).entries())
      if (String(encoding.getIds()) !== String(encode(some[index]))) different.push(some[index]);
  }
  console.info(`${texts.length - different.length} of ${texts.length} equal`);
  return different.slice(0, 10);
}

describe.each(['compact', 'google-t5/t5-small', 'google/flan-t5-base'])(
  "%s's tokens equal the Rust tokenizer's",
  (name) => {
    const located = name === 'compact' ? COMPACT : python('download', name);

    it('on the corpus', async () => {
      expect(await differences(await located, [...corpus])).toEqual([]);
    });

    it('on odd characters and spacing', async () => {
      const texts = ['', ' ', ' a  b ', 'a</s>b <extra_id_3> c', 's\u030ca h\u032e\u0301 \u0301', 'a\r\nb\tc', 'a▁b ▁'];
      for (const [from, to] of [
        [1, 0x3400],
        [0xfb00, 0x10000],
        [0x12000, 0x12010],
        [0x1d400, 0x1d440],
      ])
        for (let point = from; point < to; point++) texts.push(`a${String.fromCodePoint(point)}b`);
      expect(await differences(await located, texts)).toEqual([]);
    });
  },
);

it('reads a folder that has only spiece.model as if it had its tokenizer.json', async () => {
  const [folder, bare] = [await python('download', 'google-t5/t5-small'), scratchFolder({ 'config.json': '{}' })];
  symlinkSync(join(folder, 'spiece.model'), join(bare, 'spiece.model'));
  const texts = [...[...corpus].slice(0, 5000), 'a</s>b <extra_id_3> c', ' ša₂  ﬁ '];
  expect(await differences(folder, texts, bare)).toEqual([]);
  const tokens = [0, 37, 3, 2, 1765, 32_098, 5, 1];
  expect(readTokenizer(bare).decode(tokens)).toEqual(readTokenizer(folder).decode(tokens));
});
