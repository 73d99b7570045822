import { type Command, Option } from 'commander';
import { InputError } from '../errors';
import type { Grouping } from '../translation/types';
import { choiceOf, type ModelOptions, withModelOptions } from './model-options';

const FORMATS = ['text', 'json', 'atf', 'html', 'csv'] as const;

export interface TranslateOptions {
  readonly by: Grouping;
  readonly format: (typeof FORMATS)[number];
  readonly cache: boolean;
  readonly interlinear?: boolean;
  readonly cuneiform?: boolean;
}

export function addTranslateCommand(program: Command): void {
  const command = program
    .command('translate')
    .description('translate ATF into English')
    .argument('<file...>', 'files, folders, or - for standard input')
    .addOption(new Option('--by <unit>', 'what gets one translation').choices(['line', 'passage']).default('line'))
    .addOption(new Option('--format <format>', 'the form of the output').choices(FORMATS).default('text'))
    .option('--interlinear', "in HTML by line, set each word's gloss beneath it")
    .option('--cuneiform', 'in HTML, show the signs in cuneiform too')
    .option('--no-cache', 'neither read nor write the cache on disk');
  withModelOptions(command).action(async (paths: string[], options: TranslateOptions & ModelOptions) => {
    if ((options.interlinear || options.cuneiform) && options.format !== 'html')
      throw new InputError('--interlinear and --cuneiform need --format html.');
    if (options.interlinear && options.by !== 'line') throw new InputError('--interlinear needs --by line.');
    const { translateFiles } = await import('./translate-files');
    await translateFiles(paths, choiceOf(options), options);
  });
}
