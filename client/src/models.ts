import { ConfigurationTarget, commands, type ExtensionContext, type QuickPickItem, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { ListedModel } from '../../server/src/features/model-list';
import { INSTALL_MODEL, type InstallParams, LIST_MODELS } from '../../server/src/lsp/model-messages';

interface Source extends QuickPickItem {
  /** The name or folder, once the model is on this machine. */
  obtain(): Promise<string | undefined>;
}

const USES = [
  { label: 'Every language', language: undefined },
  { label: 'Hittite only', language: 'hit' },
  { label: 'Akkadian only', language: 'akk' },
  { label: 'Sumerian only', language: 'sux' },
];

/** The server asks the user before it downloads anything. */
async function install(client: LanguageClient, name: string | undefined): Promise<string | undefined> {
  return name && (await client.sendRequest(INSTALL_MODEL, { name } satisfies InstallParams)) ? name : undefined;
}

async function pickModel(client: LanguageClient): Promise<string | undefined> {
  const current = workspace.getConfiguration('emebal.model').get('name');
  const listed = await client.sendRequest<ListedModel[]>(LIST_MODELS);
  const sources: Source[] = [
    ...listed.map(({ name, description, installed }) => ({
      label: name,
      description: name === current ? 'in use' : installed ? 'installed' : '$(cloud-download) download',
      detail: description,
      obtain: async () => (installed ? name : install(client, name)),
    })),
    {
      label: 'Another model from Hugging Face…',
      obtain: async () => {
        const name = await window.showInputBox({
          prompt: 'The name of a T5 or ByT5 model',
          placeHolder: 'owner/model',
        });
        return install(client, name?.trim());
      },
    },
    {
      label: 'A folder on this machine…',
      obtain: async () => {
        const chosen = await window.showOpenDialog({
          canSelectFolders: true,
          canSelectFiles: false,
          title: 'A T5 folder',
        });
        return chosen?.[0]?.fsPath;
      },
    },
  ];
  return (await window.showQuickPick(sources, { title: 'Select Model' }))?.obtain();
}

async function selectModel(client: LanguageClient): Promise<void> {
  const name = await pickModel(client);
  const use = name && (await window.showQuickPick(USES, { title: `Use ${name} for`, ignoreFocusOut: true }));
  if (!use) return;
  const settings = workspace.getConfiguration('emebal.model');
  // Writing the user's setting would change nothing where the workspace overrides it.
  const set = (key: string, value: unknown): Thenable<void> => {
    const overridden = workspace.isTrusted && settings.inspect(key)?.workspaceValue !== undefined;
    return settings.update(key, value, overridden ? ConfigurationTarget.Workspace : ConfigurationTarget.Global);
  };
  await set('byLanguage', use.language && { ...settings.get<object>('byLanguage'), [use.language]: name });
  if (!use.language) await set('name', name);
}

export function registerModels(context: ExtensionContext, client: LanguageClient): void {
  context.subscriptions.push(
    commands.registerCommand('emebal.selectModel', () => selectModel(client)),
    commands.registerCommand('emebal.downloadModel', (name?: string) => install(client, name)),
  );
}
