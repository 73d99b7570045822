/**
 * Emebal beside its peers, on the same checkpoint, inputs, beams and cores: `npx tsx test/bench/translation.ts`.
 * It needs Linux, a build and test/reference/requirements.txt.
 *
 *   --flan       flan-t5-base, English to German, instead of the bundled model
 *   --js         Transformers.js too, which is first installed in work/
 *   --quick      only Emebal in int8 and CTranslate2
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tabletsOf } from '../../models/training/corpus';
import { BIN } from '../cli/run';
import { CARD, COMPACT, chrf, pairsOf, python, scoring, toGerman, withSettings } from '../reference/inputs';
import {
  CORES,
  ctranslate2,
  emebal,
  type Measure,
  transformers,
  transformersJs,
  WORK,
} from './translation/contestants';
import { watch } from './translation/processes';

const flag = { type: 'boolean' } as const;
const { values: flags } = parseArgs({ options: { flan: flag, js: flag, quick: flag } });
mkdirSync(WORK, { recursive: true });

function spread(lines: string[], count: number) {
  return Array.from({ length: count }, (_, index) => lines[Math.floor((index / count) * lines.length)]);
}

/** The dev tablets go through the command line, line by line. What it gave its model is what the others get. */
async function bundled() {
  const tablets = [...tabletsOf('dev')];
  const atf = tablets.map(({ text, segments }, index) => {
    const lines = segments.flatMap(({ lines }) => lines.map(({ source }) => source));
    return [`&X${100000 + index} = Dev`, `#atf: lang ${text.header.language}`, ...lines, ''].join('\n');
  });
  const run = (name, content) => {
    writeFileSync(join(WORK, name), content);
    return watch(process.execPath, [
      BIN,
      'translate',
      '--no-cache',
      '--device',
      'cpu',
      '--format',
      'json',
      join(WORK, name),
    ]);
  };
  const small = () => run('line.atf', '&X1 = One\n#atf: lang akk\n1. a-na LUGAL\n2. a-na LUGAL EN-ia lik-ru-bu\n');
  await small();
  const startUp = await small();
  const whole = await run('dev.atf', atf.join('\n'));
  const said = new Map<string, string>();
  const inputsOf = tablets.map(() => []);
  for (const { text, parts } of whole.lines.map((line) => JSON.parse(line)))
    for (const { input, output } of parts) {
      said.set(input, output);
      inputsOf[text.slice(1) - 100000].push(input);
    }
  const { inputs, score } = scoring(tablets, inputsOf);
  const cli: Measure = {
    name: '`emebal translate --no-cache`',
    outputs: inputs.map((input) => said.get(input)),
    seconds: whole.seconds - startUp.seconds,
    processor: whole.processor - startUp.processor,
    startUp: startUp.seconds,
    megabytes: whole.megabytes,
  };
  const job = { folder: COMPACT, inputs, singles: spread(inputs, 41), trial: spread(inputs, 800) };
  return { job, score, measures: [cli], quality: 'chrF' };
}

/** There is no German to score against, so each is scored against the float32 output. */
async function flan() {
  const sentences = pairsOf('dev').flatMap(({ english }) => (/^[A-Z][\w ,']{24,90}\.$/.test(english) ? english : []));
  const inputs = spread([...new Set(sentences)], 96).map(toGerman);
  const folder = withSettings(await python('download', 'google/flan-t5-base'), CARD);
  const job = { folder, inputs, singles: spread(inputs, 7), trial: spread(inputs, 32) };
  const exact = await emebal(job, 'float32');
  const score = (outputs) => chrf(outputs.map((output, line) => [output, exact.outputs[line]]));
  return { job, score, measures: [exact], quality: 'chrF against float32' };
}

const { job, score, measures, quality } = await (flags.flan ? flan() : bundled());
measures.push(await emebal(job, 'int8'));
const peer = await ctranslate2(job);
if (!flags.quick && !flags.flan) measures.push(await emebal(job, 'float32'));
measures.push(peer);
if (!flags.quick) measures.push(await transformers(job));
if (flags.js) measures.push(await transformersJs(job));

const lines = job.inputs.length;
const rate = (seconds) => (lines / seconds).toFixed(lines / seconds < 100 ? 1 : 0);
console.log(
  `${flags.flan ? 'flan-t5-base' : 'The bundled model'}, ${lines} distinct lines, ${CORES} cores of ${cpus()[0].model}.\n`,
);
console.log(
  `| | Lines/s | × CTranslate2 | Lines per CPU second | One line, ms | Start-up, s | Peak memory, MB | ${quality} |`,
);
console.log('|---|--:|--:|--:|--:|--:|--:|--:|');
for (const { name, seconds, processor, latency, startUp, megabytes, outputs } of measures) {
  const speed = [rate(seconds), (peer.seconds / seconds).toFixed(2), rate(processor), latency?.toFixed(1) ?? ''];
  console.log(
    `| ${[name, ...speed, startUp.toFixed(2), megabytes.toFixed(0), score(outputs).toFixed(2)].join(' | ')} |`,
  );
}
