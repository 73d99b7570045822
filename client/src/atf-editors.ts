import { type TextEditor, window } from 'vscode';

export function isAtf(editor: TextEditor | undefined): editor is TextEditor {
  return editor?.document.languageId === 'atf';
}

/** The visible editors of an ATF file, the active one first. */
export function editorsOf(uri: string): TextEditor[] {
  return [...new Set([window.activeTextEditor, ...window.visibleTextEditors])]
    .filter(isAtf)
    .filter(({ document }) => document.uri.toString() === uri);
}

/** The active editor if it holds ATF; otherwise tells the user what is missing. */
export function requireAtfEditor(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  if (isAtf(editor)) return editor;
  void window.showInformationMessage('Put the cursor in an ATF file first.');
  return undefined;
}
