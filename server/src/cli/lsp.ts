import { type Command, Option } from 'commander';

export function addLspCommand(program: Command): void {
  program
    .command('lsp')
    .description('run the language server')
    .option('--stdio', 'talk over standard input and output (the default)')
    .addOption(new Option('--node-ipc').hideHelp())
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(async ({ nodeIpc }: { nodeIpc?: boolean }) => {
      const { serve } = await import('../lsp/server');
      serve(nodeIpc ? 'ipc' : 'stdio');
    });
}
