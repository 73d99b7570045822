import { readFile } from 'node:fs/promises';
import { type ExtensionContext, window, workspace } from 'vscode';

/** Opens a copy, so that the user can type in it without changing the installed file. */
export async function openSample(context: ExtensionContext): Promise<void> {
  const content = await readFile(context.asAbsolutePath('media/sample.atf'), 'utf8');
  await window.showTextDocument(await workspace.openTextDocument({ language: 'atf', content }));
}
