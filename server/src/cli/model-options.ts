import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEVICES, PRECISIONS } from '../inference/protocol';
import { BUNDLED, FORMAT_NAMES, MAX_BEAMS, type ModelChoice } from '../translation/model-choice';

export interface ModelOptions extends Omit<ModelChoice, 'name' | 'byLanguage'> {
  readonly model: string;
  readonly modelFor?: Readonly<Record<string, string>>;
}

function beamCount(value: string): number {
  if (/^\d+$/.test(value) && +value >= 1 && +value <= MAX_BEAMS) return +value;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_BEAMS}.`);
}

/** `runs/first` could be a Hugging Face name. It is a folder if `runs` is one, so that a slip asks no server. */
function nameOrFolder(value: string): string {
  const local = existsSync(value) || (dirname(value) !== '.' && existsSync(dirname(value)));
  return value !== BUNDLED && local ? resolve(value) : value;
}

function languageModel(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, language, model] = /^([a-z-]+)=(.+)$/.exec(value) ?? [];
  if (!language || !model) throw new InvalidArgumentError('Give a language and a model, as in hit=NAME.');
  return { ...earlier, [language]: nameOrFolder(model) };
}

export function withModelOptions(command: Command): Command {
  const choice = (flags: string, description: string, choices: readonly string[]): Option =>
    new Option(flags, description).choices(choices).default('auto');
  return command
    .option('--model <name|dir>', 'a Hugging Face name, downloaded if need be, or a T5 folder', nameOrFolder, BUNDLED)
    .option('--model-for <lang=model>', 'a model for one language; may be repeated', languageModel)
    .option('--prompt <text>', "text to put before each input, in place of the model's own", '')
    .addOption(choice('--input-format <format>', 'how lines are spelt for the model', FORMAT_NAMES))
    .addOption(choice('--device <device>', 'where the model runs', DEVICES))
    .addOption(choice('--precision <precision>', "the precision of the model's arithmetic", PRECISIONS))
    .option('--beams <n>', "the width of the beam search (default: the model's own)", beamCount)
    .option('--runtime <dir>', 'another onnxruntime-node package, such as one with CUDA', (path) => resolve(path))
    .hook('preAction', async () => {
      const { model, modelFor } = command.opts<ModelOptions>();
      const names = [model, ...Object.values(modelFor ?? {})].filter((name) => name !== BUNDLED);
      if (names.length > 0) await (await import('./downloading')).downloadMissing(names);
    });
}

export function choiceOf(options: ModelOptions): ModelChoice {
  const { model, modelFor = {}, prompt, inputFormat, device, precision, beams, runtime } = options;
  return { name: model, byLanguage: modelFor, prompt, inputFormat, device, precision, beams, runtime };
}
