import { Uri } from 'vscode';
import type { ExecuteCommandSignature } from 'vscode-languageclient/node';
import type { CommandTarget } from '../../server/src/lsp/session';
import { requireAtfEditor } from './atf-editors';

/** The palette and key bindings call a command with nothing, and menus with a Uri: both mean the selection. */
export function withTarget(command: string, args: unknown[], next: ExecuteCommandSignature): unknown {
  if (args[0] !== undefined && !(args[0] instanceof Uri)) return next(command, args);
  const editor = requireAtfEditor();
  if (!editor) return undefined;
  const { start, end } = editor.selection;
  const target: CommandTarget = {
    uri: editor.document.uri.toString(),
    range: {
      start: { line: start.line, character: start.character },
      end: { line: end.line, character: end.character },
    },
  };
  return next(command, [target]);
}
