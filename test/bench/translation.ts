/**
 * Emebal beside its peers, on the same checkpoint, inputs, beams and cores: `npx tsx test/bench/translation.ts`.
 * It needs Linux, a build and test/reference/requirements.txt, and installs Transformers.js in work/.
 *
 *   compact | flan   only that model
 *   --quick          only Emebal in int8 and CTranslate2
 */
import { parseArgs } from 'node:util';
import { tabletsOf } from '../../models/training/corpus';
import { CARD, COMPACT, chrf, pairsOf, python, toGerman, withSettings } from '../reference/inputs';
import { command } from './translation/command';
import { ctranslate2, emebal, type Measure, spread, transformers, transformersJs } from './translation/contestants';
import { HEADING, MACHINE, rowOf } from './translation/table';

const ROUNDS = 5;
const { values: flags, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });

/** Other work on a shared machine only ever slows a round. */
function fastest(rounds: Measure[]) {
  const [{ latency }] = rounds.toSorted((a, b) => a.latency - b.latency);
  return { ...rounds.toSorted((a, b) => a.seconds - b.seconds)[0], latency };
}

async function compact() {
  const tablets = [...tabletsOf('dev')];
  const { inputs, score, quality, measure } = await command(tablets);
  const job = { folder: COMPACT, inputs, singles: spread(inputs, 41), trial: spread(inputs, 800) };
  const runPeer = await ctranslate2(job);
  // They take turns, so that a change in the machine's load falls on all.
  const [own, theirs, engine] = [[measure], [await runPeer()], [await emebal(job, 'int8')]];
  while (own.length < ROUNDS) {
    own.push((await command(tablets)).measure);
    theirs.push(await runPeer());
    engine.push(await emebal(job, 'int8'));
  }
  const peer = fastest(theirs);
  const print = (measure: Measure, chrf = score(measure.outputs)) =>
    console.log(rowOf(`compact, ${inputs.length} lines`, job, measure, chrf, peer));
  print(fastest(own), quality);
  print(fastest(engine));
  if (!flags.quick) print(await emebal(job, 'float32'));
  print(peer);
  if (flags.quick) return;
  print(await transformers(job));
  print(await transformersJs(job));
}

/** There is no German to score against, so each is scored against the float32 output. */
async function flan() {
  const sentences = pairsOf('dev').flatMap(({ english }) => (/^[A-Z][\w ,']{24,90}\.$/.test(english) ? english : []));
  const inputs = spread([...new Set(sentences)], 96).map(toGerman);
  const folder = withSettings(await python('download', 'google/flan-t5-base'), CARD);
  const job = { folder, inputs, singles: spread(inputs, 7), trial: spread(inputs, 32) };
  const exact = await emebal(job, 'float32');
  const runPeer = await ctranslate2(job);
  const [own, theirs] = [[], []];
  while (own.length < ROUNDS) {
    own.push(await emebal(job, 'int8'));
    theirs.push(await runPeer());
  }
  const measures = [fastest(own), exact, fastest(theirs)];
  if (!flags.quick) measures.push(await transformers(job));
  for (const measure of measures) {
    const agreement = chrf(measure.outputs.map((output, line) => [output, exact.outputs[line]]));
    console.log(rowOf(`flan-t5-base, ${inputs.length} lines`, job, measure, agreement, measures[2]));
  }
}

console.log(`${MACHINE}\n\n${HEADING}`);
for (const [name, run] of Object.entries({ compact, flan })) if ((positionals[0] ?? name) === name) await run();
