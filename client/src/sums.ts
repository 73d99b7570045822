import { type ExtensionContext, StatusBarAlignment, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { SUM, type SumAnswer } from '../../server/src/lsp/accounts-messages';
import type { CommandTarget } from '../../server/src/lsp/session';
import { isAtf } from './atf-editors';

/** Long enough that dragging a selection sends no stream of requests. */
const SETTLE_MS = 120;

function tooltipOf({ description, byUnit }: NonNullable<SumAnswer>): string {
  const goods = byUnit.flatMap(({ byGoods }) => byGoods.map(({ of, figures, atf }) => `${of}: ${figures} = ${atf}`));
  return [description, ...goods].join('\n');
}

/** Shows the sum of the selection in the status bar, as a spreadsheet does. */
export function registerSums(context: ExtensionContext, client: LanguageClient): void {
  const item = window.createStatusBarItem('emebal.sum', StatusBarAlignment.Left);
  item.name = 'Emebal: Sum of the Selection';
  item.command = 'emebal.sum';
  let timer: NodeJS.Timeout | undefined;
  let asked = 0;

  async function show(): Promise<void> {
    const turn = ++asked;
    const editor = window.activeTextEditor;
    if (!isAtf(editor) || editor.selection.isEmpty || !client.isRunning()) return item.hide();
    const target: CommandTarget = {
      uri: editor.document.uri.toString(),
      range: client.code2ProtocolConverter.asRange(editor.selection),
    };
    const answer = await client.sendRequest<SumAnswer>(SUM, target).catch(() => null);
    if (turn !== asked) return;
    if (!answer) return item.hide();
    const sums = answer.byUnit.map(({ figures, atf }) =>
      answer.byUnit.length > 1 || atf === figures ? figures : `${figures} = ${atf}`,
    );
    item.text = `Sum: ${sums.join('; ')}${answer.damaged > 0 ? ` $(warning) ${answer.damaged} damaged` : ''}`;
    item.tooltip = tooltipOf(answer);
    item.accessibilityInformation = { label: answer.description };
    item.show();
  }

  function soon(): void {
    clearTimeout(timer);
    timer = setTimeout(show, SETTLE_MS);
  }

  context.subscriptions.push(
    item,
    { dispose: () => clearTimeout(timer) },
    window.onDidChangeTextEditorSelection(soon),
    window.onDidChangeActiveTextEditor(soon),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (document === window.activeTextEditor?.document) soon();
    }),
  );
}
