/** Whole files as one HTML page or one CSV table, given out a piece at a time. */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { AtfFile } from '../../atf/tree';
import { installed } from '../../folders';
import type { Translation, Unit } from '../../translation/types';
import { unitsOf } from '../../translation/units';
import { blocksOf } from './blocks';
import { CSV_START, csvOf } from './csv';
import { cuneiformFamilies } from './fonts';
import { html, markupOf, pageHead, styleElement } from './html';
import { groupingOf, type Layout } from './layout';
import { legend } from './legend';
import { renderText, type Sources } from './render';

export interface ExportOptions {
  readonly format: 'html' | 'csv';
  readonly layout: Layout;
  readonly cuneiformFont: string;
  readonly glosses: Sources['glosses'];
  translate(units: readonly Unit[]): Promise<readonly Translation[]>;
}

interface NamedFile {
  readonly name: string;
  readonly file: AtfFile;
}

function fontStyle(chosen: string): string {
  const font = readFileSync(installed('dist/fonts/cuneiform.woff2')).toString('base64');
  return `/* Noto Sans Cuneiform, copyright The Noto Project Authors, under the SIL Open Font License 1.1 */
@font-face { font-family: "Emebal Cuneiform"; src: url("data:font/woff2;base64,${font}"); }
:root { --cuneiform: ${cuneiformFamilies(chosen)}; }`;
}

function pageStart(first: NamedFile | undefined, { layout, cuneiformFont }: ExportOptions): string {
  const title = first?.file.texts.find((text) => text.header.name)?.header.name ?? 'Edition';
  const style =
    readFileSync(installed('media/edition.css'), 'utf8') + (layout.cuneiform ? fontStyle(cuneiformFont) : '');
  const head = pageHead(title, "style-src 'unsafe-inline'; font-src data:", styleElement(style));
  // The legend comes first, so that whoever is sent the page knows at once whose English it is.
  return markupOf(
    html`${head}<body class="page"><header>${legend()}</header><main class="edition"><h1 class="unseen">Edition</h1>`,
  );
}

/** Nothing is given out before the first file is translated, so a missing file or model leaves no half page. */
export async function* exported(
  files: AsyncIterable<NamedFile> | Iterable<NamedFile>,
  options: ExportOptions,
): AsyncIterable<string> {
  const { format, layout, glosses } = options;
  const by = groupingOf(layout.view);
  const start = (first?: NamedFile): string => (format === 'csv' ? CSV_START : pageStart(first, options));
  let started = false;
  for await (const named of files) {
    const units = named.file.texts.flatMap((text) => unitsOf(text, by));
    const translations = await options.translate(units);
    const byLine = new Map(units.map((unit, index) => [unit.lines[0], translations[index]]));
    const translationOf = (unit: Unit): Translation | undefined => byLine.get(unit.lines[0]);
    if (!started) yield start(named);
    started = true;
    for (const text of named.file.texts) {
      const blocks = blocksOf(text, by);
      if (format === 'csv') {
        yield csvOf(named.name, text, blocks, translationOf);
        continue;
      }
      const rendered = renderText(text, blocks, layout, { fileName: basename(named.name), glosses, translationOf });
      if (rendered) yield `\n${rendered.start}${rendered.blocks.map(({ markup }) => markup).join('\n')}</article>`;
    }
  }
  if (!started) yield start();
  if (format === 'html') yield '\n</main></body></html>\n';
}
