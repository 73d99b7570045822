import { commands, type ExtensionContext, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { withTarget } from './command-target';
import { registerInline } from './inline';
import { registerModels } from './models';
import { registerPreview } from './preview/register';
import { openSample } from './sample';
import { registerSearch } from './search';
import { registerStatus } from './status';
import { registerSums } from './sums';
import { toggle } from './toggle';

/** The only commands that a link in a hover may run. */
const HOVER_COMMANDS = ['emebal.acceptTranslation', 'emebal.downloadModel'];

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const watcher = workspace.createFileSystemWatcher('**/*.{atf,glo}');
  client = new LanguageClient(
    'emebal',
    'Emebal',
    { module: context.asAbsolutePath('dist/js/emebal.cjs'), args: ['lsp'], transport: TransportKind.ipc },
    {
      documentSelector: [{ language: 'atf' }],
      initializationOptions: () => workspace.getConfiguration().get('emebal'),
      synchronize: { configurationSection: 'emebal', fileEvents: watcher },
      markdown: { isTrusted: { enabledCommands: HOVER_COMMANDS } },
      middleware: {
        executeCommand: withTarget,
        // The server ignores a view of a file that it has not been given yet.
        didOpen: (document, next) => next(document).then(reportView),
      },
    },
  );
  context.subscriptions.push(
    watcher,
    commands.registerCommand('emebal.openSample', () => openSample(context)),
    commands.registerCommand('emebal.toggleInline', () => toggle('inline.enabled')),
    commands.registerCommand('emebal.toggleMachine', () => toggle('inline.preferMachine')),
  );
  registerStatus(context, client);
  const reportView = registerInline(context, client);
  registerPreview(context, client);
  registerModels(context, client);
  registerSearch(context, client);
  registerSums(context, client);
  // The server's commands exist only once it runs, and one of them may be what activated the extension.
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
