import { convert, describeUnconverted } from '../atf/convert';
import type { Convention } from '../atf/convert-sign';
import { renumber } from '../atf/numbering-renumber';
import { rowsOf, textAt } from '../atf/positions';
import type { AtfFile, Edit, Range } from '../atf/tree';

interface Rewriting {
  readonly edits: readonly Edit[];
  readonly message?: string;
}

const isEmpty = ({ start, end }: Range): boolean => start.line === end.line && start.character === end.character;

/** Converts the selection, or with none the whole file. */
export function converting(file: AtfFile, selection: Range, convention: Convention): Rewriting {
  const { edits, unconverted } = convert(file, convention, isEmpty(selection) ? undefined : selection);
  if (unconverted.length > 0) return { edits, message: describeUnconverted(unconverted) };
  return edits.length > 0 ? { edits } : { edits, message: 'There is nothing to convert.' };
}

/** Renumbers the selected lines, or else the text at the cursor. */
export function renumbering(file: AtfFile, selection: Range): Rewriting {
  const [first, last] = rowsOf(selection);
  const results =
    first === last
      ? [renumber(textAt(file, first))]
      : file.texts
          .filter((text) => text.firstRow <= last && text.lastRow >= first)
          .map((text) => renumber(text, first, last));
  const edits = results.flatMap((result) => result.edits);
  const repeated = results.flatMap((result) => result.repeated);
  if (edits.length === 0) return { edits, message: 'The lines are in order already.' };
  if (repeated.length === 0) return { edits };
  const labels = repeated.slice(0, 5).join(', ');
  return { edits, message: `Several lines had the label ${labels}. The translation follows the last of them.` };
}
