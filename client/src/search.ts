import { commands, type ExtensionContext, ProgressLocation, Uri, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { unlinked } from '../../server/src/features/markdown';
import { SEARCH_SIGNS, type SearchAnswer, type SignQuery } from '../../server/src/lsp/search-messages';
import { isAtf } from './atf-editors';

/** A quick pick would draw `$(name)` as an icon. */
const literal = (text: string): string => text.replaceAll('$(', '\\$(');

export function registerSearch(context: ExtensionContext, client: LanguageClient): void {
  let lastTyped = '';

  async function askedFor(): Promise<SignQuery | undefined> {
    const editor = window.activeTextEditor;
    if (isAtf(editor) && !editor.selection.isEmpty)
      return { uri: editor.document.uri.toString(), range: client.code2ProtocolConverter.asRange(editor.selection) };
    const query = await window.showInputBox({
      title: 'Search by Signs',
      prompt: 'Signs in any reading or spelling. x is any one sign, and ... any few.',
      placeHolder: 'AN EN x ... sza2',
      value: lastTyped,
    });
    if (!query) return undefined;
    lastTyped = query;
    return { query };
  }

  async function searchSigns(): Promise<void> {
    const query = await askedFor();
    if (!query) return;
    const answer = await window.withProgress({ location: ProgressLocation.Window, title: 'Searching by signs' }, () =>
      client.sendRequest<SearchAnswer>(SEARCH_SIGNS, query),
    );
    if ('refusal' in answer) return void window.showInformationMessage(unlinked(answer.refusal));
    const { cuneiform, hits, more } = answer;
    const count = more ? `The first ${hits.length} places` : hits.length === 1 ? '1 place' : `${hits.length} places`;
    const chosen = await window.showQuickPick(
      hits.map((hit) => {
        const path = workspace.asRelativePath(Uri.parse(hit.uri));
        return {
          hit,
          label: literal(hit.line),
          detail: literal([hit.title, hit.label, path].filter(Boolean).join(' · ')),
        };
      }),
      {
        title: `${hits.length > 0 ? count : 'No place'} with ${cuneiform}`,
        placeHolder: hits.length > 0 ? 'Type to narrow the list' : 'Try fewer signs, or x for a doubtful one',
        matchOnDetail: true,
      },
    );
    if (!chosen) return;
    const selection = client.protocol2CodeConverter.asRange(chosen.hit.range);
    await window.showTextDocument(Uri.parse(chosen.hit.uri), { selection });
  }

  context.subscriptions.push(commands.registerCommand('emebal.searchSigns', searchSigns));
}
