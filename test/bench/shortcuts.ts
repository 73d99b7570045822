/**
 * What the bundled model's shortcuts cost in chrF and save in time, on the dev tablets: `npx tsx test/bench/shortcuts.ts`.
 *
 *   --write   first list the pieces that the training English hardly holds, in models/compact/shortcuts.json
 *   --sweep   also try each shortcut otherwise
 */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tabletsOf } from '../../models/training/corpus';
import { examplesOf } from '../../models/training/data/example';
import { pairOf } from '../../models/training/data/pairs';
import { readTokenizer } from '../../server/src/inference/checkpoint/tokenizer';
import { COMPACT, devLines, WORK } from '../reference/inputs';
import { translatorOf } from '../unit/inference/in-process';

const LEAST_USES = 10;

const { values: flags } = parseArgs({ options: { write: { type: 'boolean' }, sweep: { type: 'boolean' } } });
const read = (file) => JSON.parse(readFileSync(join(COMPACT, file), 'utf8'));

/** Single characters stay, so that anything can still be spelt. */
function unwrittenPieces() {
  const { encode } = readTokenizer(COMPACT);
  const { model, added_tokens } = read('tokenizer.json');
  const uses = new Map(added_tokens.map(({ id }) => [id, Infinity]));
  for (const example of examplesOf(tabletsOf('train')))
    for (const token of encode(pairOf(example).target)) uses.set(token, (uses.get(token) ?? 0) + 1);
  return Object.keys(model.vocab).filter(
    (piece) => (uses.get(model.vocab[piece]) ?? 0) < LEAST_USES && !/^▁?.$|[[\]…]/u.test(piece),
  );
}

if (flags.write) {
  const { unwritten: _, ...rest } = read('shortcuts.json');
  const fields = Object.entries({ ...rest, unwritten: unwrittenPieces() });
  const lines = fields.map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`);
  writeFileSync(join(COMPACT, 'shortcuts.json'), `{\n${lines.join(',\n')}\n}\n`);
}

const { inputs, score } = devLines();
const sorted = inputs.toSorted((a, b) => b.length - a.length);
const shortcuts = read('shortcuts.json');
const folder = join(WORK, 'shortcuts');
cpSync(COMPACT, folder, { recursive: true });
let exact: string[] | undefined;

async function report(name: string, precision: 'int8' | 'float32', tried: object) {
  writeFileSync(join(folder, 'shortcuts.json'), JSON.stringify(tried));
  const translate = await translatorOf(folder, { precision });
  const start = process.cpuUsage();
  const results = await translate(sorted);
  const { user, system } = process.cpuUsage(start);
  const said = new Map(sorted.map((input, at) => [input, results[at][0]?.text ?? '']));
  const outputs = inputs.map((input) => said.get(input));
  exact ??= outputs;
  const same = outputs.filter((output, line) => output === exact[line]).length / outputs.length;
  const rate = (1e6 * inputs.length) / (user + system);
  console.log(`| ${name} | ${rate.toFixed(0)} | ${score(outputs).toFixed(2)} | ${(100 * same).toFixed(0)}% |`);
}

console.log(`| ${inputs.length} lines | Lines per CPU second | chrF | Same as float32 |\n|---|--:|--:|--:|`);
await report('float32', 'float32', shortcuts);
await report('int8, as shipped', 'int8', shortcuts);
if (flags.sweep) {
  await report('int8, no shortcuts', 'int8', { breadth: 1, margin: 1e9, horizon: 1e9 });
  for (const change of [{ ceiling: 0 }, { merge: 0 }, { merge: 1 }, { breadth: 0.5 }, { margin: 1.5 }, { horizon: 4 }])
    await report(Object.entries(change).flat().join(' '), 'int8', { ...shortcuts, ...change });
}
