import { ErrorCodes, MessageType, ResponseError } from 'vscode-languageserver/node';
import type { Document } from '../features/document';
import { type Diagnostics, workspaceEdit } from './diagnostics';
import type { CommandTarget, Part, Session } from './session';
import { show } from './show';

/** The requests that several parts answer together. */
export function answerTogether(session: Session, parts: readonly Part[], diagnostics: Diagnostics): void {
  const { connection, documents } = session;
  const onOpen =
    <P extends { textDocument: { uri: string } }, R>(answer: (document: Document, params: P) => R) =>
    (params: P): R | null => {
      const document = documents.get(params.textDocument.uri);
      return document ? answer(document, params) : null;
    };

  connection.onHover(
    onOpen(async (document, { position }) => {
      const answers = await Promise.all(parts.map((part) => part.hover?.(document, position)));
      const sections = answers.filter((section) => section !== undefined);
      if (sections.length === 0) return null;
      const value = sections.map((section) => section.markdown).join('\n\n---\n\n');
      return { contents: { kind: 'markdown', value }, range: sections.find((section) => section.range)?.range };
    }),
  );
  connection.onCompletion(
    onOpen((document, { position }) => ({
      // Each part offers only its best few, so the editor must ask again as the word grows.
      isIncomplete: true,
      items: parts.flatMap((part) => part.complete?.(document, position) ?? []),
    })),
  );
  connection.onDocumentHighlight(
    onOpen((document, { position }) => parts.flatMap((part) => part.highlights?.(document, position) ?? [])),
  );
  connection.onCodeAction(
    onOpen((document, { range }) => [
      ...diagnostics.fixes(document, range),
      ...parts.flatMap((part) => part.actions?.(document, range) ?? []),
    ]),
  );

  const commands = new Map(parts.flatMap((part) => Object.entries(part.commands ?? {})));

  connection.onExecuteCommand(async ({ command, arguments: [given] = [] }) => {
    const target = given as CommandTarget | undefined;
    const run = commands.get(command);
    const document = target?.range && documents.get(target.uri);
    if (!run) throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    if (!document) throw new ResponseError(ErrorCodes.InvalidParams, 'This command needs an open ATF file.');
    const { edits, select, message } = await run(document, target);
    if (edits?.length) {
      const applied =
        documents.get(document.uri)?.version === document.version &&
        (await connection.workspace.applyEdit(workspaceEdit(document, edits))).applied;
      if (!applied)
        return show(
          connection,
          MessageType.Warning,
          'The file changed meanwhile or is read-only, so it was left alone.',
        );
    }
    if (select) await connection.window.showDocument({ uri: document.uri, selection: select, takeFocus: true });
    if (message) await show(connection, MessageType.Info, message);
  });
}
