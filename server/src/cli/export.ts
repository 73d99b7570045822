import type { AtfFile } from '../atf/tree';
import { type ExportOptions, exported } from '../features/edition/export';
import { WordGlosses } from '../features/word-glosses';
import type { Grouping } from '../translation/types';
import { write } from './output';

/** `emebal translate --format html|csv`: all the files as one page or one table, on standard output. */
export async function exportEdition(
  format: ExportOptions['format'],
  documents: AsyncIterable<{ name: string; file: AtfFile }>,
  by: Grouping,
  translate: ExportOptions['translate'],
  { interlinear = false, cuneiform = false }: { interlinear?: boolean; cuneiform?: boolean } = {},
): Promise<void> {
  const view = by === 'passage' ? 'passages' : interlinear ? 'interlinear' : 'lines';
  const options = {
    format,
    layout: { view, cuneiform },
    cuneiformFont: '',
    glosses: new WordGlosses(),
    translate,
  } as const;
  for await (const piece of exported(documents, options)) await write(piece);
}
