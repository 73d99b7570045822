import type { Location, TextDocumentPositionParams } from 'vscode-languageserver/node';
import type { AtfFile } from '../atf/tree';
import { catalogueLinksOf } from '../features/catalogue-links';
import { counterpartsOf, wordAt } from '../features/label-navigation';
import { Occurrences } from '../features/occurrences';
import { foldsOf, outlineOf } from '../features/outline';
import { LEGEND, semanticTokensOf } from '../features/semantic-tokens';
import { TextSymbols } from '../features/text-symbols';
import type { Part, Session } from './session';

/** Colour, outline, links, and going to labels, texts and words. */
export function navigation({ connection, documents, workspace }: Session): Part {
  const symbols = new TextSymbols(workspace);
  const occurrences = new Occurrences(workspace);

  const ofFile =
    <P extends { textDocument: { uri: string } }, R>(answer: (file: AtfFile, params: P) => R, closed: R) =>
    (params: P): R => {
      const file = documents.get(params.textDocument.uri)?.file;
      return file ? answer(file, params) : closed;
    };
  const counterparts = (file: AtfFile, { textDocument: { uri }, position }: TextDocumentPositionParams): Location[] =>
    counterpartsOf(file, position).map((range) => ({ uri, range }));

  const { semanticTokens } = connection.languages;
  semanticTokens.on(ofFile((file) => semanticTokensOf(file), { data: [] }));
  semanticTokens.onRange(
    ofFile((file, { range }) => semanticTokensOf(file, range.start.line, range.end.line), { data: [] }),
  );
  connection.onDocumentSymbol(ofFile(outlineOf, []));
  connection.onFoldingRanges(ofFile(foldsOf, []));
  connection.onDocumentLinks(ofFile(catalogueLinksOf, []));
  connection.onDefinition(ofFile(counterparts, []));
  connection.onReferences(async (params) => {
    const file = documents.get(params.textDocument.uri)?.file;
    if (!file) return [];
    const word = wordAt(file, params.position);
    if (!word) return counterparts(file, params);
    await workspace.ready();
    return occurrences.of(word);
  });
  connection.onWorkspaceSymbol(async ({ query }) => {
    await workspace.ready();
    return symbols.matching(query);
  });

  return {
    capabilities: {
      semanticTokensProvider: { legend: LEGEND, full: true, range: true },
      documentSymbolProvider: true,
      foldingRangeProvider: true,
      documentLinkProvider: {},
      definitionProvider: true,
      referencesProvider: true,
      workspaceSymbolProvider: true,
    },
  };
}
