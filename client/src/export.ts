import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { posix } from 'node:path';
import { env, ProgressLocation, type QuickPickItem, Uri, window, workspace } from 'vscode';
import { type LanguageClient, WorkDoneProgress } from 'vscode-languageclient/node';
import { messageOf } from '../../server/src/errors';
import { type Layout, VIEWS } from '../../server/src/features/edition/layout';
import { unlinked } from '../../server/src/features/markdown';
import { EXPORT, type ExportParams } from '../../server/src/lsp/preview-messages';

type Format = ExportParams['format'];

function choicesFor({ view, cuneiform }: Layout): (QuickPickItem & { format: Format })[] {
  const shown = `${VIEWS[view]} view${cuneiform ? ', with cuneiform' : ''}`;
  return [
    { format: 'html', label: 'HTML', description: 'One page to share or print', detail: shown },
    { format: 'csv', label: 'CSV', description: 'A table for a spreadsheet' },
    { format: 'atf', label: 'ATF', description: 'A copy with machine drafts where it has no translation' },
  ];
}

function suggestionFor(source: Uri, format: Format): Uri {
  const name = `${posix.parse(source.path).name}${format === 'atf' ? '-draft' : ''}.${format}`;
  if (source.scheme !== 'untitled') return Uri.joinPath(source, '..', name);
  return Uri.joinPath(workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir()), name);
}

/** The exported file's content, or nothing if the user cancels. */
function contentOf(client: LanguageClient, params: ExportParams): Thenable<string | undefined> {
  const options = { location: ProgressLocation.Notification, title: 'Translating for export', cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const workDoneToken = randomUUID();
    let shown = 0;
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
      if (step.kind !== 'report' || step.percentage === undefined) return;
      progress.report({ increment: step.percentage - shown });
      shown = step.percentage;
    });
    try {
      const content = await client.sendRequest<string | null>(EXPORT, { ...params, workDoneToken }, token);
      return token.isCancellationRequested ? undefined : (content ?? undefined);
    } finally {
      listener.dispose();
    }
  });
}

/** A page or a table belongs to the system's own program for it, which a remote file is out of reach of. */
async function offerToOpen(target: Uri, format: Format): Promise<void> {
  const choices = format === 'atf' || !env.remoteName ? ['Open'] : [];
  if (!(await window.showInformationMessage(unlinked(`Exported ${posix.basename(target.path)}.`), ...choices))) return;
  await (format === 'atf' ? window.showTextDocument(target) : env.openExternal(target));
}

export async function exportDocument(client: LanguageClient, source: Uri, layout: Layout): Promise<void> {
  const choice = await window.showQuickPick(choicesFor(layout), { placeHolder: 'Export as' });
  if (!choice) return;
  const { format, label } = choice;
  const target = await window.showSaveDialog({
    defaultUri: suggestionFor(source, format),
    filters: { [label]: [format] },
  });
  if (!target) return;
  try {
    if (target.toString() === source.toString())
      throw new Error('that is the file being exported. Choose another name.');
    const content = await contentOf(client, { uri: source.toString(), format, layout });
    if (content === undefined) return;
    await workspace.fs.writeFile(target, Buffer.from(content));
    void offerToOpen(target, format);
  } catch (error) {
    void window.showErrorMessage(unlinked(`Nothing was exported: ${messageOf(error)}`));
  }
}
