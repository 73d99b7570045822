import { commands, type ExtensionContext, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { DEFAULT_LAYOUT, type Layout } from '../../../server/src/features/edition/layout';
import { EDITION, type EditionParams } from '../../../server/src/lsp/preview-messages';
import { editorsOf, isAtf, requireAtfEditor } from '../atf-editors';
import { exportDocument } from '../export';
import type { PanelState } from './messages';
import { Panel, stateOf } from './panel';

const VIEW_TYPE = 'emebal.preview';

/** The commands for the one panel and for export, which takes the panel's layout. */
export function registerPreview(context: ExtensionContext, client: LanguageClient): void {
  let panel: Panel | undefined;
  const layout = (): Layout => panel?.state.layout ?? context.globalState.get('layout', DEFAULT_LAYOUT);

  const adopt = (webviewPanel: WebviewPanel, state: PanelState): void => {
    panel = new Panel(webviewPanel, client, context.extensionUri, state);
    webviewPanel.onDidDispose(() => {
      void context.globalState.update('layout', layout());
      panel = undefined;
    });
  };

  const preview = (uri?: unknown): void => {
    if (panel) {
      panel.reveal();
      return;
    }
    // A title bar's button names its file, and the walkthrough has the focus when its link is clicked.
    const named =
      uri instanceof Uri ? editorsOf(uri.toString()) : [window.activeTextEditor, ...window.visibleTextEditors];
    const editor = named.find(isAtf) ?? requireAtfEditor();
    if (!editor) return;
    const beside = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    adopt(
      window.createWebviewPanel(VIEW_TYPE, 'Edition', beside, { enableFindWidget: true }),
      stateOf(editor, layout()),
    );
  };

  context.subscriptions.push(
    client.onNotification(EDITION, (edition: EditionParams) => panel?.draw(edition)),
    commands.registerCommand('emebal.preview', preview),
    commands.registerCommand('emebal.export', async () => {
      const editor = requireAtfEditor();
      if (editor) await exportDocument(client, editor.document.uri, layout());
    }),
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(webviewPanel, state: PanelState | undefined) {
        if (state && !panel) adopt(webviewPanel, state);
        else webviewPanel.dispose();
      },
    }),
  );
}
