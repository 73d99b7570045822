import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { GENRES, PERIODS } from '../lexicon/kinds';
import { tell, write } from './output';

interface Options {
  readonly from: readonly string[];
  readonly period: string;
  readonly genre: string;
}

export function addLemmatiseCommand(program: Command): void {
  program
    .command('lemmatise')
    .alias('lemmatize')
    .description('add the missing #lem: lines to a file, and print it')
    .argument('<file>', 'an ATF file, or - for standard input')
    .option(
      '--from <path>',
      'lemmatised ATF or a .glo file, or a folder of them, to follow before the bundled tables (repeatable)',
      (path, paths: string[]) => [...paths, path],
      [],
    )
    .addOption(new Option('--period <period>', 'rank lemmas for it').choices(['auto', ...PERIODS]).default('auto'))
    .addOption(new Option('--genre <genre>', 'rank lemmas for it').choices(['auto', ...GENRES]).default('auto'))
    .action(async (path: string, options: Options) => {
      const { URI } = await import('vscode-uri');
      const { applyEdits } = await import('../atf/edits');
      const { filesAt } = await import('../features/atf-files');
      const { describeLemmatisation, lemmatise } = await import('../features/lemmas/lemmatise');
      const { WordGlosses } = await import('../features/word-glosses');
      const { Workspace } = await import('../features/workspace');
      const { documentsOf } = await import('./inputs');
      const uriOf = (name: string): string => URI.file(resolve(name)).toString();

      const open = new Map();
      const workspace = new Workspace(open);
      const glosses = new WordGlosses(workspace, () => options);
      for (const from of options.from) {
        // The workspace passes over a path that is not there, and the user must hear of it.
        await filesAt(from);
        workspace.read(uriOf(from));
      }
      await workspace.ready();
      for await (const { name, file, bom } of documentsOf([path])) {
        open.clear();
        open.set(uriOf(name), { uri: uriOf(name), version: 0, file });
        const result = lemmatise(file, glosses);
        await write(bom + applyEdits(file, result.edits));
        tell(`${name}: ${describeLemmatisation(result)}`);
      }
    });
}
