import type { Command } from 'commander';
import { choiceOf, type ModelOptions, withModelOptions } from './model-options';

export function addCalibrateCommand(program: Command): void {
  const command = program
    .command('calibrate')
    .description("fit a model's confidence to your own English translations")
    .argument('<file...>', 'translated ATF: files, folders, or - for standard input');
  withModelOptions(command).action(async (paths: string[], options: ModelOptions) => {
    const { calibrateOn } = await import('./calibrate-files');
    await calibrateOn(paths, choiceOf(options));
  });
}
