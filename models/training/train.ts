/** The one command that trains: it prepares the pairs, then runs the PyTorch loop on them. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../server/src/errors';
import { installed } from '../../server/src/folders';
import { FORMAT_NAMES } from '../../server/src/translation/model-choice';
import { CORPUS, tabletsOf } from './corpus';
import { prepare, type Spelling } from './prepare';
import { projectMaterial } from './project';

interface Options extends Spelling {
  readonly minutes?: number;
  readonly out?: string;
  readonly start?: string;
  readonly scratch?: boolean;
  readonly teacher?: string;
  readonly corpus: string;
  readonly pairs?: string;
  readonly prepareOnly?: boolean;
}

const BUNDLED_FOLDER = installed('models/compact');

/** The loop's own options, with their defaults on the corpus and in fine-tuning. */
const RECIPE = [
  ['rate', "Muon's peak learning rate", '0.0015', '0.0004'],
  ['epochs', 'stop after this many, if the time lasts', 'inf', '6'],
  ['step-tokens', 'tokens for each update', '10000', '2000'],
  ['weight-decay', "on the layers' matrices", '0.1', '0.1'],
  ['dropout', 'on the residual stream', '0.1', '0.1'],
  ['target-dropout', 'the share of the English so far that is hidden from the decoder', '0.05', '0'],
  ['agreement', 'the weight of the gap between two draws of dropout; above 0, a step costs double', '0', '0'],
  ['subword-dropout', 'on half of the sources', '0.03', '0.03'],
  ['smoothing', 'label smoothing', '0.1', '0.1'],
  ['longest', 'leave out pairs with more tokens on a side', '320', '320'],
  ['threads', 'on a CPU; 0 is one for each core', '0', '0'],
  ['shape', 'with --scratch: width, encoder layers, decoder layers', '384,6,2', '384,6,2'],
  ['vocabulary', 'with --scratch: a number of pieces, a model\'s folder, or "bytes"', '6000', '6000'],
] as const;

const ENVIRONMENT = {
  // glibc otherwise hands each large tensor back to the system, and faults it in again at the next step.
  MALLOC_TRIM_THRESHOLD_: '4000000000',
  MALLOC_MMAP_THRESHOLD_: '4000000000',
  PYTHONDONTWRITEBYTECODE: '1',
};

function positive(value: string): number {
  if (Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('Give a number above 0.');
}

async function runLoop(flags: readonly string[]): Promise<void> {
  const python = process.env.EMEBAL_PYTHON || 'python3';
  const env = { ...ENVIRONMENT, ...process.env };
  const loop = spawn(python, [join(import.meta.dirname, 'loop/run.py'), ...flags], { stdio: 'inherit', env });
  // The loop saves before it stops.
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => loop.kill(signal));
  const [code] = await once(loop, 'exit').catch(() => {
    throw new InputError(`${python} cannot be run. Set EMEBAL_PYTHON to a Python with requirements.txt installed.`);
  });
  process.exitCode = code ?? 1;
}

async function train(paths: readonly string[], options: Options, command: Command): Promise<void> {
  const tuning = paths.length > 0;
  const hasWeights = (folder: string): boolean => existsSync(join(folder, 'model.safetensors'));
  if (!options.minutes && !options.prepareOnly) throw new InputError('Give a time budget with --minutes.');
  if (!options.out && (tuning || options.scratch || options.inputFormat !== 'compact'))
    throw new InputError('Give --out, a folder for the new model.');
  const out = resolve(options.out ?? BUNDLED_FOLDER);
  if (hasWeights(out) && (options.scratch || (options.start && resolve(options.start) !== out)))
    throw new InputError(`${out} already holds a model. To go on training it, leave out --scratch and --start.`);
  const start = options.scratch ? undefined : (options.start ?? (hasWeights(out) ? out : BUNDLED_FOLDER));
  const models = Object.entries({ start, teacher: options.teacher }).flatMap(([name, folder]) => {
    if (folder && !hasWeights(folder)) throw new InputError(`${folder} holds no model.safetensors.`);
    return folder ? `--${name}=${folder}` : [];
  });

  const pairs = options.pairs ?? installed('work/pairs', basename(out));
  if (!options.pairs || options.prepareOnly) {
    if (!tuning && !existsSync(join(options.corpus, 'train.jsonl.gz')))
      throw new InputError(`${options.corpus} holds no train.jsonl.gz. Give --corpus, or ATF files to learn from.`);
    const corpus = { train: tabletsOf('train', options.corpus), dev: tabletsOf('dev', options.corpus) };
    prepare(tuning ? await projectMaterial(paths) : corpus, options, pairs);
  }
  if (options.prepareOnly) return;

  const recipe = RECIPE.map(([name, , usual, inTuning]) => {
    const given = command.getOptionValue(new Option(`--${name}`).attributeName());
    return `--${name}=${given ?? (tuning ? inTuning : usual)}`;
  });
  const places = [`--pairs=${join(pairs, 'train.tsv')}`, `--dev=${join(pairs, 'dev.tsv')}`, `--out=${out}`];
  await runLoop([...places, ...models, `--minutes=${options.minutes}`, ...recipe]);
}

const program = new Command('train')
  .description("Trains the bundled model further on the corpus, or fine-tunes it on a project's translated ATF.")
  .argument('[atf...]', 'files or folders to fine-tune on')
  .option('--minutes <n>', 'the time budget, by the clock', positive)
  .option('--out <dir>', 'where the model goes; one that is there is resumed (default: models/compact)')
  .option('--start <dir>', 'the model to begin from (default: models/compact)')
  .addOption(new Option('--scratch', 'begin from random weights and a new vocabulary').conflicts('start'))
  .option('--teacher <dir>', 'a larger model with the same vocabulary, to distil')
  .option('--corpus <dir>', 'the folder with train.jsonl.gz and dev.jsonl.gz', CORPUS)
  .option('--pairs <dir>', 'use the pairs that are already there; with --prepare-only, write them there')
  .option('--prepare-only', 'write the pairs and stop')
  .addOption(new Option('--input-format <format>').choices(FORMAT_NAMES.slice(1)).default('compact'))
  .option('--prompt <text>', 'text before each input, in a format other than compact', '');
for (const [name, description, usual, inTuning] of RECIPE)
  program.option(
    `--${name} <value>`,
    `${description} (default: ${usual === inTuning ? usual : `${usual}, or ${inTuning} on ATF`})`,
  );

await program
  .action(train)
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    program.error(error.message, { exitCode: 2 });
  });
