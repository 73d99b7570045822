import type { DocumentLink } from 'vscode-languageserver';
import { rangeOf } from '../atf/positions';
import type { AtfFile } from '../atf/tree';

/** `P000000` is the placeholder of a text that has no number yet. */
const P_NUMBER = /(?<![\p{L}\p{N}])P(?!0{6})\d{6}(?!\d)/gu;

/** A link to CDLI's page for each P-number outside the transliteration. */
export function catalogueLinksOf(file: AtfFile): DocumentLink[] {
  const links: DocumentLink[] = [];
  for (const text of file.texts)
    for (const line of text.lines) {
      if (line.kind === 'text' || !line.source.includes('P')) continue;
      for (const { 0: id, index } of line.source.matchAll(P_NUMBER))
        links.push({
          range: rangeOf(line, { start: index, end: index + id.length }),
          target: `https://cdli.earth/${id}`,
          tooltip: 'Open at CDLI',
        });
    }
  return links;
}
