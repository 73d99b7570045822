import type { Command } from 'commander';
import { listModels } from '../features/model-list';
import { folderOf, isHubName, isInstalled } from '../translation/models/store';
import { write } from './output';

export function addModelCommands(program: Command): void {
  program
    .command('models')
    .description('list the known and the downloaded models')
    .action(async () => {
      for (const { name, description, installed } of listModels()) {
        await write(`${name}\t${installed ? 'installed' : 'not installed'}\t${description}\n`);
      }
    });
  program
    .command('download')
    .description('download a model from Hugging Face, or resume its download, and print its folder')
    .argument('<name>', 'such as montycrypto/atf-to-english-t5base')
    .action(async (name: string) => {
      if (!isHubName(name) || !isInstalled(name)) await (await import('./downloading')).downloadModel(name);
      await write(`${folderOf(name)}\n`);
    });
}
