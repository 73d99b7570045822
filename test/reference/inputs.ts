/** The models and lines on which the engine is compared with other programs. */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Tablet, tabletsOf } from '../../models/training/corpus';
import { installed } from '../../server/src/folders';
import { chrfCounts, chrfOf, comparable } from '../../server/src/translation/chrf';
import { compactFormat } from '../../server/src/translation/formats/compact';
import { stretchesOf } from '../../server/src/translation/stretches';

export const COMPACT = installed('models/compact');
export const PYTHON = process.env.EMEBAL_PYTHON ?? 'python3';
export const WORK = installed('work/reference');
const SCRIPT = installed('test/reference/reference.py');

/** The decoding settings on the card of montycrypto/atf-to-english-t5base. */
export const CARD = {
  num_beams: 4,
  early_stopping: true,
  no_repeat_ngram_size: 3,
  repetition_penalty: 1.2,
  max_new_tokens: 256,
};

export function digest(value: unknown) {
  return createHash('sha1').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

/** Calls a function of reference.py. */
export async function python(name: string, ...parameters: unknown[]) {
  const running = promisify(execFile)(PYTHON, [SCRIPT, name], { maxBuffer: 1 << 30 });
  running.child.stdin.end(JSON.stringify(parameters));
  return JSON.parse((await running).stdout);
}

/** As `python`, for a function of a model's folder. Its answer is kept until the model, the script or the pins change. */
export async function remembered(name: string, folder: string, ...parameters: unknown[]) {
  const hash = createHash('sha1');
  const files = readdirSync(folder).filter((file) => /^model\.safetensors$|config\.json$|^tokenizer\.json$/.test(file));
  for (const path of [SCRIPT, installed('test/reference/requirements.txt'), ...files.map((file) => join(folder, file))])
    hash.update(readFileSync(path));
  const file = join(WORK, `${name}-${digest([hash.digest('hex'), parameters])}.json`);
  mkdirSync(WORK, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await python(name, folder, ...parameters)));
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** A model with other decoding settings and no shortcuts: a folder of links, as in the Hugging Face cache. */
export function withSettings(model: string, settings: object) {
  const folder = join(WORK, `model-${digest([model, settings])}`);
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(model))
    if (!['generation_config.json', 'shortcuts.json', ...readdirSync(folder)].includes(file))
      symlinkSync(join(model, file), join(folder, file));
  const generation = join(folder, 'generation_config.json');
  const defaults = { decoder_start_token_id: 0, eos_token_id: 1, pad_token_id: 0, max_new_tokens: 256 };
  if (!existsSync(generation)) writeFileSync(generation, JSON.stringify({ ...defaults, ...settings }));
  return folder;
}

/** The bundled model's inputs for the editors' units, with the English. */
export function pairsOf(split: 'train' | 'dev' | 'test') {
  const pairs = [];
  for (const { text, segments } of tabletsOf(split))
    for (const { lines, english } of segments)
      for (const stretch of stretchesOf(text, lines))
        pairs.push({ source: compactFormat.input(stretch), english: comparable(english) });
  return pairs;
}

export function chrf(pairs: [said: string, wanted: string][]) {
  const counts = pairs.map(([said, wanted]) => chrfCounts(comparable(said), comparable(wanted)));
  return chrfOf(counts.reduce((sums, one) => sums.map((sum, at) => sum + one[at])));
}

/** Given each dev tablet's inputs, the distinct ones, and the chrF of outputs for those, a tablet at a time. */
export function scoring(tablets: readonly Tablet[], inputsOf: string[][]) {
  const inputs = [...new Set(inputsOf.flat())];
  const score = (outputs: string[]) => {
    const said = new Map(inputs.map((input, index) => [input, outputs[index]]));
    const english = (tablet: Tablet) => tablet.segments.map(({ english }) => english).join(' ');
    return chrf(tablets.map((tablet, at) => [inputsOf[at].map((input) => said.get(input)).join(' '), english(tablet)]));
  };
  return { inputs, score };
}

/** The dev tablets, line by line. */
export function devLines(tablets = [...tabletsOf('dev')]) {
  const inputsOf = ({ text, segments }: Tablet) =>
    segments.flatMap(({ lines }) =>
      lines.flatMap((line) => stretchesOf(text, [line]).map((stretch) => compactFormat.input(stretch))),
    );
  return scoring(tablets, tablets.map(inputsOf));
}

/** `count` distinct strings from all over the list: every fourth is long, to pass 32 tokens. */
export function sampleOf(strings: readonly string[], count: number, long = 110) {
  const distinct = [...new Set(strings)];
  const lists = [
    distinct.filter(({ length }) => length > long && length < 1.6 * long),
    distinct.filter(({ length }) => length <= long),
  ];
  return Array.from({ length: count }, (_, index) => {
    const list = lists[index % 4 === 1 ? 0 : 1];
    return list[Math.floor((index / count) * list.length)];
  });
}

export function toGerman(english: string) {
  return `translate English to German: ${english}`;
}
