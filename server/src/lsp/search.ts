import { URI } from 'vscode-uri';
import { InputError } from '../errors';
import { readText } from '../features/atf-files';
import { type SignHit, SignSearch, signsIn, signsOfQuery } from '../features/sign-search';
import { SEARCH_SIGNS, type SearchAnswer, type ShownHit, type SignQuery } from './search-messages';
import type { Part, Session } from './session';

const CONTEXT_BEFORE = 60;
const SHOWN_LENGTH = 200;

export function search({ connection, documents, workspace }: Session): Part {
  const signs = new SignSearch(workspace);

  /** The index keeps no text, so the few files with hits are read again. */
  async function withLines(hits: readonly SignHit[]): Promise<ShownHit[]> {
    const shown: ShownHit[] = [];
    let rows: readonly string[] = [];
    for (const hit of hits) {
      if (hit.uri !== shown.at(-1)?.uri)
        rows =
          documents.get(hit.uri)?.file.rows ??
          (await readText(URI.parse(hit.uri).fsPath).catch(() => '')).split(/\r\n?|\n/);
      const from = Math.max(0, hit.range.start.character - CONTEXT_BEFORE);
      const line = (rows[hit.range.start.line] ?? '').slice(from, from + SHOWN_LENGTH);
      shown.push({ ...hit, line: from > 0 ? `…${line}` : line });
    }
    return shown;
  }

  connection.onRequest<SearchAnswer, void>(SEARCH_SIGNS, async (asked: SignQuery) => {
    const file = 'uri' in asked ? documents.get(asked.uri)?.file : undefined;
    const query = 'uri' in asked ? (file ? signsIn(file, asked.range) : []) : signsOfQuery(asked.query);
    await workspace.ready();
    try {
      const results = signs.find(query);
      return { ...results, hits: await withLines(results.hits) };
    } catch (error) {
      if (error instanceof InputError) return { refusal: error.message };
      throw error;
    }
  });
  return {};
}
