import {
  type DecorationOptions,
  DecorationRangeBehavior,
  type ExtensionContext,
  Range,
  type TextEditor,
  type ThemableDecorationAttachmentRenderOptions,
  ThemeColor,
  window,
  workspace,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { piecesOf } from '../../server/src/features/edition/shades';
import {
  INLINE,
  type InlineEnglish,
  type InlineParams,
  VIEW,
  type ViewParams,
} from '../../server/src/lsp/translation-messages';
import { editorsOf, isAtf } from './atf-editors';
import { throttled } from './throttled';

/** The mark, up to six doubtful stretches, and the English around them. */
const SLOTS = 14;

function attachmentsOf({
  mark,
  text,
  style,
  doubts,
  indent,
}: InlineEnglish): ThemableDecorationAttachmentRenderOptions[] {
  const color = new ThemeColor(`emebal.inline.${style}`);
  const pieces = piecesOf(text, doubts);
  const overflow = pieces.splice(SLOTS - 2);
  if (overflow.length > 0) pieces.push({ text: overflow.map((piece) => piece.text).join(''), doubtful: true });
  return [
    { contentText: mark, color, margin: `0 0 0 ${indent}ch`, width: '2ch' },
    ...pieces.map((piece) => ({
      // Generated content loses ordinary spaces at its edges.
      contentText: piece.text.replace(/\s/g, '\u00a0'),
      color,
      fontStyle: style === 'own' ? 'normal' : 'italic',
      textDecoration: piece.doubtful ? 'underline dotted' : undefined,
    })),
  ];
}

function viewOf(uri: string): ViewParams {
  const editors = editorsOf(uri);
  return {
    uri,
    cursorRow: editors[0]!.selection.active.line,
    visible: editors.flatMap((editor) => editor.visibleRanges.map(({ start, end }) => [start.line, end.line] as const)),
  };
}

/** Tells the server where the user is looking, and draws the English that it sends back. Returns what tells it. */
export function registerInline(context: ExtensionContext, client: LanguageClient): () => void {
  // A decoration has one style, so a line takes several. VS Code sets those at one place in the order of their keys.
  const slots = Array.from({ length: SLOTS }, () =>
    window.createTextEditorDecorationType({ isWholeLine: true, rangeBehavior: DecorationRangeBehavior.ClosedClosed }),
  ).sort((a, b) => (a.key < b.key ? -1 : 1));
  const latest = new Map<string, InlineParams>();

  const draw = (editor: TextEditor, { version, lines }: InlineParams): void => {
    // The editor moves what is drawn along with the text, until English for this version comes.
    if (editor.document.version !== version) return;
    const filled = slots.map((): DecorationOptions[] => []);
    for (const line of lines) {
      const { end } = editor.document.lineAt(line.row).range;
      for (const [slot, after] of attachmentsOf(line).entries())
        filled[slot]!.push({ range: new Range(end, end), renderOptions: { after } });
    }
    for (const [slot, type] of slots.entries()) editor.setDecorations(type, filled[slot]!);
  };

  const visibleUris = (): Set<string> =>
    new Set(window.visibleTextEditors.filter(isAtf).map(({ document }) => document.uri.toString()));

  const report = throttled(() => {
    if (client.isRunning()) for (const uri of visibleUris()) void client.sendNotification(VIEW, viewOf(uri));
  });

  context.subscriptions.push(
    ...slots,
    client.onNotification(INLINE, (params: InlineParams) => {
      latest.set(params.uri, params);
      for (const editor of editorsOf(params.uri)) draw(editor, params);
    }),
    window.onDidChangeTextEditorSelection(({ textEditor }) => isAtf(textEditor) && report()),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => isAtf(textEditor) && report()),
    window.onDidChangeVisibleTextEditors(() => {
      // An editor that comes back into sight has lost its decorations.
      for (const [uri, params] of latest) for (const editor of editorsOf(uri)) draw(editor, params);
      report();
    }),
    workspace.onDidCloseTextDocument((document) => {
      latest.delete(document.uri.toString());
      // A change of language closes the document and leaves its editor open.
      for (const editor of window.visibleTextEditors)
        if (editor.document === document) for (const type of slots) editor.setDecorations(type, []);
    }),
  );
  return report;
}
