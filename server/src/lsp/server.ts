import { isDeepStrictEqual } from 'node:util';
import {
  type ClientCapabilities,
  createConnection,
  DidChangeConfigurationNotification,
  MessageType,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { parse } from '../atf/parse';
import type { Dialect } from '../atf/tree';
import type { Document } from '../features/document';
import { Workspace } from '../features/workspace';
import { changed } from './changes';
import { Diagnostics } from './diagnostics';
import { partsOf } from './parts';
import { answerTogether } from './requests';
import type { Session } from './session';
import { readSettings } from './settings';
import { show } from './show';

/** Keeps the documents, the settings and the workspace current, and hands the rest to the parts. */
export function serve(transport: 'stdio' | 'ipc'): void {
  // With no streams, the library finds `--node-ipc` among the arguments.
  const connection = transport === 'ipc' ? createConnection() : createConnection(process.stdin, process.stdout);
  // The library catches what a request throws. A fault in background work must not end the other features either.
  process.on('uncaughtException', (error) => connection.console.error(error.stack ?? String(error)));
  const documents = new Map<string, Document>();
  const workspace = new Workspace(documents);
  let { settings } = readSettings({});
  let client: ClientCapabilities = {};
  let folders: string[] = [];

  const session: Session = { connection, documents, workspace, settings: () => settings, client: () => client };
  const parts = partsOf(session);
  const diagnostics = new Diagnostics(session, parts);
  answerTogether(session, parts, diagnostics);

  const parsing = (): { dialect?: Dialect } => (settings.dialect === 'auto' ? {} : { dialect: settings.dialect });

  function update(document: Document): void {
    documents.set(document.uri, document);
    diagnostics.refresh(document.uri);
    for (const part of parts) part.changed?.(document);
  }

  function configure(given: unknown): void {
    const { settings: next, wrong } = readSettings(given);
    if (wrong.length > 0) {
      const message = `The default is used in place of the wrong value of ${wrong.join(', ')}.`;
      void show(connection, MessageType.Warning, message);
    }
    if (isDeepStrictEqual(next, settings)) return;
    const redialect = next.dialect !== settings.dialect;
    settings = next;
    for (const part of parts) part.settingsChanged?.();
    for (const document of documents.values()) {
      if (redialect) update({ ...document, file: parse(document.file.rows.join(document.file.eol), parsing()) });
      else diagnostics.refresh(document.uri);
    }
  }

  async function pullSettings(): Promise<void> {
    const given: unknown = await connection.workspace.getConfiguration('emebal');
    if (given) configure(given);
  }

  connection.onInitialize((params) => {
    client = params.capabilities;
    folders = params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []);
    settings = readSettings(params.initializationOptions).settings;
    for (const part of parts) part.settingsChanged?.();
    return {
      serverInfo: { name: 'emebal', version },
      capabilities: Object.assign(
        {
          textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
          workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
          hoverProvider: true,
          completionProvider: {},
          documentHighlightProvider: true,
          codeActionProvider: true,
          executeCommandProvider: { commands: parts.flatMap((part) => Object.keys(part.commands ?? {})) },
        },
        ...parts.map((part) => part.capabilities),
      ),
    };
  });

  connection.onInitialized(async () => {
    for (const folder of folders) workspace.read(folder);
    if (client.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of removed) workspace.forget(uri);
        for (const { uri } of added) workspace.read(uri);
      });
    }
    if (client.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: 'emebal' });
    }
    if (client.workspace?.configuration) await pullSettings();
  });

  connection.onDidChangeConfiguration(async ({ settings: given }) => {
    if (given?.emebal) configure(given.emebal);
    else if (client.workspace?.configuration) await pullSettings();
  });

  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) workspace.read(uri);
  });

  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text } }) => {
    update({ uri, version, file: parse(text, parsing()) });
  });

  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const file = documents.get(uri)?.file;
    if (file) update({ uri, version, file: changed(file, contentChanges, parsing()) });
  });

  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    documents.delete(uri);
    diagnostics.refresh(uri);
    for (const part of parts) part.closed?.(uri);
    // An editor that watches no files may have saved it meanwhile.
    if (folders.some((folder) => uri.startsWith(folder))) workspace.read(uri);
  });

  connection.onShutdown(async () => {
    await Promise.all(parts.map((part) => part.shutdown?.()));
  });

  connection.listen();
}
