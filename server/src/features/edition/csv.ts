import type { OwnTranslation } from '../../atf/alignment';
import type { AtfText } from '../../atf/tree';
import type { Translation, Unit } from '../../translation/types';
import { labelOfUnit, sourceOfUnit } from '../../translation/units';
import { type Block, entriesIn } from './blocks';

/** A spreadsheet runs a cell that starts like a formula, even in quotes. After an apostrophe it is text. */
function cellOf(value: string | number | undefined): string {
  const text = String(value ?? '').replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
  // Some locales' spreadsheets split at semicolons or tabs.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function rowOf(cells: readonly (string | number | undefined)[]): string {
  return `${cells.map(cellOf).join(',')}\r\n`;
}

/** Without the byte order mark, Excel misreads every š. */
export const CSV_START = `\ufeff${rowOf([
  'file',
  'text',
  'name',
  'line',
  'label',
  'language',
  'transliteration',
  'machine translation',
  'confidence',
  'remarks',
  'own translation',
])}`;

export function csvOf(
  file: string,
  text: AtfText,
  blocks: readonly Block[],
  translationOf: (unit: Unit) => Translation | undefined,
): string {
  const rows = entriesIn(blocks).map(({ row, lines, unit, own }) => {
    const label = labelOfUnit({ text, lines });
    const credited = ({ prose, language, draft, lines: covered }: OwnTranslation): string => {
      const range = labelOfUnit({ text, lines: covered });
      const facts = [draft && 'machine draft', range !== label && range, language !== 'en' && language].filter(Boolean);
      return facts.length > 0 ? `(${facts.join(', ')}) ${prose}` : prose;
    };
    const translation = unit && translationOf(unit);
    const machine =
      translation?.english === null
        ? ['', '', translation.reason]
        : [translation?.english, translation?.confidence.toFixed(2), translation?.reasons.join('; ')];
    const { id, name } = text.header;
    const source = sourceOfUnit({ text, lines });
    return rowOf([
      file,
      id,
      name,
      row + 1,
      label,
      translation?.language,
      source,
      ...machine,
      own.map(credited).join('\n'),
    ]);
  });
  return rows.join('');
}
