import { posix } from 'node:path';
import {
  type Disposable,
  Range,
  Selection,
  type TextEditor,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import { type LanguageClient, State } from 'vscode-languageclient/node';
import type { Layout } from '../../../server/src/features/edition/layout';
import {
  type EditionParams,
  NEXT_DOUBT,
  PREVIEW,
  type PreviewParams,
  type Shown,
} from '../../../server/src/lsp/preview-messages';
import { editorsOf, isAtf } from '../atf-editors';
import { exportDocument } from '../export';
import { Echo } from './echo';
import type { FromWebview, PanelState, Place, ToWebview } from './messages';
import { shellOf } from './shell';

/** The cursor's row while it is in sight, so that the panel keeps level with it; otherwise the top row. */
function placeOf({ visibleRanges, selection }: TextEditor): Place {
  const top = visibleRanges[0]?.start.line ?? 0;
  const bottom = visibleRanges.at(-1)?.end.line ?? 0;
  const row = selection.active.line;
  return top < row && row <= bottom ? { row, height: (row - top) / (bottom - top + 1) } : { row: top, height: 0 };
}

export function stateOf(editor: TextEditor, layout: Layout): PanelState {
  return { uri: editor.document.uri.toString(), layout, place: placeOf(editor) };
}

/** The side panel. It shows the ATF file that was last active, and relays between its editor, webview and server. */
export class Panel {
  private echo = new Echo();
  private disposed = false;

  constructor(
    private readonly panel: WebviewPanel,
    private readonly client: LanguageClient,
    root: Uri,
    public state: PanelState,
  ) {
    const ours = (editor: TextEditor): boolean => editor.document.uri.toString() === this.state.uri;
    const subscriptions: Disposable[] = [
      panel.webview.onDidReceiveMessage((message: FromWebview) => this.receive(message)),
      panel.onDidChangeViewState(() => panel.visible || this.ask({})),
      client.onDidChangeState(({ newState }) => newState === State.Running && this.askForEdition()),
      workspace.onDidCloseTextDocument(({ uri }) => uri.toString() === this.state.uri && this.keepOpen()),
      window.onDidChangeActiveTextEditor((editor) => {
        if (!isAtf(editor) || ours(editor)) return;
        this.state = stateOf(editor, this.state.layout);
        this.echo = new Echo();
        void this.open();
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => ours(textEditor) && this.sendCursor(textEditor, true)),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (!ours(textEditor) || this.echo.explains(textEditor.visibleRanges[0]?.start.line ?? 0)) return;
        this.state = stateOf(textEditor, this.state.layout);
        this.post({ kind: 'follow', place: this.state.place });
      }),
    ];
    panel.onDidDispose(() => {
      this.disposed = true;
      for (const subscription of subscriptions) subscription.dispose();
      this.ask({});
    });
    panel.iconPath = Uri.joinPath(root, 'media/icon.png');
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: ['media', 'dist'].map((folder) => Uri.joinPath(root, folder)),
    };
    panel.webview.html = shellOf(panel.webview, root);
  }

  reveal(): void {
    this.panel.reveal(undefined, true);
  }

  draw(edition: EditionParams): void {
    if (edition.uri === this.state.uri) this.post({ kind: 'edition', edition });
  }

  private async open(): Promise<void> {
    const uri = Uri.parse(this.state.uri);
    this.panel.title = `Edition of ${posix.basename(uri.path)}`;
    this.post({ kind: 'open', state: this.state });
    const [editor] = editorsOf(this.state.uri);
    if (editor) this.sendCursor(editor, false);
    await this.keepOpen();
    this.askForEdition(true);
  }

  /** The server knows only open files, and a reader may close the editor to give the panel the whole screen. */
  private async keepOpen(): Promise<void> {
    const { uri } = this.state;
    if (workspace.textDocuments.some((document) => !document.isClosed && document.uri.toString() === uri)) return;
    const saved = !uri.startsWith('untitled:');
    const reopened = saved && (await workspace.openTextDocument(Uri.parse(uri)).then(Boolean, () => false));
    if (!reopened && uri === this.state.uri) this.post({ kind: 'gone' });
  }

  private receive(message: FromWebview): unknown {
    switch (message.kind) {
      case 'ready':
        return this.open();
      case 'go':
        return this.goTo(message.row);
      case 'doubtful':
        return this.findDoubt(message.after);
      case 'export':
        return exportDocument(this.client, Uri.parse(this.state.uri), this.state.layout);
      case 'state':
        if (message.state.uri !== this.state.uri) return;
        this.state = message.state;
        if (message.byUser) this.scrollEditor();
        return this.askForEdition();
    }
  }

  private scrollEditor(): void {
    const row = Math.round(this.state.place.row);
    this.echo.lead(row);
    editorsOf(this.state.uri)[0]?.revealRange(new Range(row, 0, row, 0), TextEditorRevealType.AtTop);
  }

  private async goTo(row: number): Promise<void> {
    const beside = this.panel.viewColumn === ViewColumn.One ? ViewColumn.Beside : ViewColumn.One;
    const viewColumn = editorsOf(this.state.uri)[0]?.viewColumn ?? beside;
    this.echo.lead();
    await window.showTextDocument(Uri.parse(this.state.uri), { viewColumn, selection: new Selection(row, 0, row, 0) });
  }

  private async findDoubt(after: number): Promise<void> {
    const { uri, layout } = this.state;
    const found = await this.client.sendRequest<number | string>(NEXT_DOUBT, {
      uri,
      row: after,
      layout,
    } satisfies Shown);
    if (uri === this.state.uri) this.post({ kind: 'doubt', found });
  }

  private sendCursor(editor: TextEditor, reveal: boolean): void {
    this.post({ kind: 'cursor', row: editor.selection.active.line, reveal });
  }

  private askForEdition(fresh = false): void {
    const { uri, place, layout } = this.state;
    if (!this.disposed && this.panel.visible) this.ask({ shown: { uri, row: Math.round(place.row), layout }, fresh });
  }

  private ask(params: PreviewParams): void {
    if (this.client.isRunning()) void this.client.sendNotification(PREVIEW, params);
  }

  private post(message: ToWebview): void {
    if (!this.disposed) void this.panel.webview.postMessage(message);
  }
}
