import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createMessageConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { BIN } from '../cli/run';

export const at = (line: number, character = 0) => ({ line, character });
export const span = (line: number, character = 0, endLine = line, endCharacter = character) => ({
  start: at(line, character),
  end: at(endLine, endCharacter),
});

/** The built server, driven as an editor would drive it. `under` is a program that runs it, with its arguments. */
export async function startServer({ settings = {}, folder = undefined, env = {}, capabilities = {}, under = [] } = {}) {
  const [program, ...args] = [...under, process.execPath, BIN, 'lsp', '--stdio'];
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const connection = createMessageConnection(child.stdout, child.stdin);
  const documents = new Map<string, TextDocument>();
  const latest = new Map<string, unknown>();
  const arrivals = new EventEmitter().setMaxListeners(0);
  const messages: string[] = [];
  const shown = [];

  /** The library takes quadratic time over many changes, so their outcome can be given whole. */
  function change(uri, contentChanges, outcome = contentChanges) {
    const document = documents.get(uri);
    TextDocument.update(document, outcome, document.version + 1);
    const textDocument = { uri, version: document.version };
    return connection.sendNotification('textDocument/didChange', { textDocument, contentChanges });
  }

  function apply({ documentChanges }) {
    for (const { textDocument, edits } of documentChanges) {
      const document = documents.get(textDocument.uri);
      if (document.version !== textDocument.version) return { applied: false };
      // As VS Code reports them: the last first, so that no change moves another.
      const ordered = edits.toSorted(
        ({ range: { start: a } }, { range: { start: b } }) => a.line - b.line || a.character - b.character,
      );
      change(
        textDocument.uri,
        ordered.reverse().map(({ range, newText }) => ({ range, text: newText })),
        [{ text: TextDocument.applyEdits(document, edits) }],
      );
    }
    return { applied: true };
  }

  connection.onNotification((method, params) => {
    if (method === 'window/showMessage') messages.push(params.message);
    latest.set(`${method} ${params?.uri}`, params);
    arrivals.emit(method, params);
  });
  connection.onRequest((method, params) => {
    if (method === 'workspace/applyEdit') return apply(params.edit);
    if (method !== 'window/showDocument') return null;
    shown.push(params);
    return { success: true };
  });
  connection.listen();

  /** The latest notification of this kind for any document that fits, or the next one that does. */
  function notification(method: string, fits = (_params) => true) {
    for (const [key, params] of latest)
      if (key.startsWith(`${method} `) && fits(params)) return Promise.resolve(params);
    return new Promise((resolve) => {
      arrivals.on(method, function listen(params) {
        if (!fits(params)) return;
        arrivals.off(method, listen);
        resolve(params);
      });
    });
  }

  const initialized = await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: folder ? URI.file(folder).toString() : null,
    capabilities,
    initializationOptions: settings,
  });
  await connection.sendNotification('initialized', {});

  return {
    pid: child.pid,
    capabilities: initialized.capabilities,
    messages,
    shown,
    exited,
    apply,
    notification,
    request: (method: string, params?) => connection.sendRequest(method, params),
    notify: (method: string, params?) => connection.sendNotification(method, params),
    configure: (emebal) => connection.sendNotification('workspace/didChangeConfiguration', { settings: { emebal } }),
    text: (uri: string) => documents.get(uri).getText(),
    version: (uri: string) => documents.get(uri).version,
    edit: (uri: string, range, text: string) => change(uri, [{ range, text }]),
    async open(text: string, uri = `untitled:tablet-${documents.size}.atf`) {
      documents.set(uri, TextDocument.create(uri, 'atf', 1, text));
      const textDocument = { uri, languageId: 'atf', version: 1, text };
      await connection.sendNotification('textDocument/didOpen', { textDocument });
      return uri;
    },
    async diagnostics(uri: string) {
      const current = (params) => params.uri === uri && params.version === documents.get(uri).version;
      return (await notification('textDocument/publishDiagnostics', current)).diagnostics;
    },
    command: (command: string, uri: string, range = span(0), extra = {}) =>
      connection.sendRequest('workspace/executeCommand', { command, arguments: [{ uri, range, ...extra }] }),
    async stop() {
      if (child.exitCode === null && child.signalCode === null) {
        await connection.sendRequest('shutdown');
        await connection.sendNotification('exit');
      }
      await exited;
      connection.dispose();
    },
  };
}
