import type { Convention } from './convert-sign';
import { sourceOf } from './positions';
import { type AtfFile, type AtfText, type Edit, type Line, Mark } from './tree';

const ACCENTS = /[áéíúàèìùḫ]/i;

function optionLines({ lines }: AtfText, option: string): Line[] {
  const use = new RegExp(`^use\\s+${option}$`);
  return lines.filter((line) => line.kind === 'protocol' && line.name === 'atf' && use.test(sourceOf(line, line.body)));
}

/** Declares options at the end of a text's `#atf:` lines, or after whatever must come before them. */
export function usingEdit({ lines, firstRow }: AtfText, options: readonly string[], eol: string): Edit {
  const body = lines.findIndex((line) => line.kind === 'text');
  const last = lines
    .slice(0, Math.max(body, 0))
    .findLast(
      (line) =>
        line.kind === 'id' ||
        (line.kind === 'tag' && line.level === 'type') ||
        (line.kind === 'protocol' && /^(?:atf|project)$/.test(line.name)),
    );
  const start = { line: last ? last.row + 1 : firstRow, character: 0 };
  return { range: { start, end: start }, newText: options.map((option) => `#atf: use ${option}${eol}`).join('') };
}

function removal({ breaks, rows }: AtfFile, { row }: Line): Edit {
  const end = breaks[row] ? { line: row + 1, character: 0 } : { line: row, character: rows[row]!.length };
  return { range: { start: { line: row, character: 0 }, end }, newText: '' };
}

/** Whether `use legacy` is there for the accents alone. */
function isLegacyForAccents({ lines }: AtfText): boolean {
  let accents = false;
  for (const line of lines)
    for (const word of line.kind === 'text' ? line.content.words : [])
      for (const sign of word.signs) {
        const written = sourceOf(line, sign);
        if (sign.marks & Mark.PartlyBroken || /[[\]⸢⸣<>]/.test(written) || /[⸤⸥]/.test(sourceOf(line, word)))
          return false;
        accents ||= sign.kind !== 'letters' && ACCENTS.test(written.normalize());
      }
  return accents;
}

/** Keeps `#atf: use unicode` and `use legacy` true of a text. They change only if all of it is converted. */
export function optionEdits(
  file: AtfFile,
  text: AtfText,
  convention: Convention,
  edits: readonly Edit[],
  whole: boolean,
): Edit[] {
  const { id, dialect, options } = text.header;
  if (id === undefined || dialect === 'ebl') return [];
  const added = [
    ...(whole && convention !== 'ascii' ? ['unicode'] : []),
    ...(convention === 'accents' && edits.some(({ newText }) => ACCENTS.test(newText)) ? ['legacy'] : []),
  ].filter((option) => !options.has(option));
  const removed = [
    ...(whole && convention === 'ascii' ? optionLines(text, 'unicode') : []),
    ...(whole && convention !== 'accents' && options.has('legacy') && isLegacyForAccents(text)
      ? optionLines(text, 'legacy')
      : []),
  ];
  return [
    ...(added.length > 0 ? [usingEdit(text, added, file.breaks[text.firstRow]!)] : []),
    ...removed.map((line) => removal(file, line)),
  ];
}
