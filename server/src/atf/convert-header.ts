import type { Convention } from './convert-sign';
import { sourceOf } from './positions';
import { type AtfFile, type AtfText, type Edit, type Line, Mark } from './tree';

const ACCENTS = /[áéíúàèìùḫ]/i;

function optionLines({ lines }: AtfText, option: string): Line[] {
  const use = new RegExp(`^use\\s+${option}$`);
  return lines.filter((line) => line.kind === 'protocol' && line.name === 'atf' && use.test(sourceOf(line, line.body)));
}

/** Options go after the language, or failing that after whatever must come before it. */
function insertion(file: AtfFile, { lines }: AtfText, options: readonly string[]): Edit {
  const body = lines.findIndex((line) => line.kind === 'text');
  const { row } = lines
    .slice(0, body)
    .findLast(
      (line) =>
        line.kind === 'id' ||
        (line.kind === 'tag' && line.level === 'type') ||
        (line.kind === 'protocol' && /^\s*#(?:project|atf:?\s*(?:lang|use\s+unicode))/.test(line.source)),
    )!;
  const start = { line: row + 1, character: 0 };
  return {
    range: { start, end: start },
    newText: options.map((each) => `#atf: use ${each}${file.breaks[row]}`).join(''),
  };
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
  return [...(added.length > 0 ? [insertion(file, text, added)] : []), ...removed.map((line) => removal(file, line))];
}
