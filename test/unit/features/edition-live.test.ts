import { expect, test } from 'vitest';
import { parse, reparse } from '../../../server/src/atf/parse';
import type { AtfFile } from '../../../server/src/atf/tree';
import { LiveEdition } from '../../../server/src/features/edition/live-edition';
import { WordGlosses } from '../../../server/src/features/word-glosses';
import type { Translation, Unit } from '../../../server/src/translation/types';
import { sourceOfUnit } from '../../../server/src/translation/units';

const LINES = { view: 'lines', cuneiform: false } as const;

/** An edition over a queue that knows these sources. */
function editionKnowing(...sources: string[]) {
  const wishes = new Map<string, readonly Unit[]>();
  const known = (unit: Unit) => {
    const english = `EN ${sourceOfUnit(unit)}`;
    const translation = { english, shade: 'high', confidence: 0.9, reasons: [], doubts: [] } as unknown as Translation;
    return sources.includes(sourceOfUnit(unit)) ? translation : undefined;
  };
  const edition = new LiveEdition(
    { known, want: (_, units, priority) => wishes.set(priority, units) },
    new WordGlosses(),
  );
  const entries = (file: AtfFile) =>
    edition
      .around({ uri: 'untitled:a', file }, 0, LINES)
      .texts.flatMap(({ blocks }) => blocks.filter(({ markup }) => markup.includes('class="entry')));
  return { edition, wishes, entries };
}

function inserted(file: AtfFile, line: number, character: number, newText: string) {
  return reparse(file, { range: { start: { line, character }, end: { line, character } }, newText });
}

test('a line that only moves keeps its markup, so the panel keeps its element', () => {
  const { entries } = editionKnowing('a-na', 'LUGAL');
  const file = parse('&X900001 = Test\n#atf: lang akk\n1. a-na\n2. LUGAL\n');
  const before = entries(file);
  expect(entries(inserted(file, 2, 0, '# a comment\n'))).toEqual(
    before.map(({ row, markup }) => ({ row: row + 1, markup })),
  );
});

test('an edited line keeps its last English, marked as stale, until the new one arrives', () => {
  const { entries, wishes } = editionKnowing('LUGAL');
  const file = parse('&X900001 = Test\n#atf: lang akk\n1. LUGAL\n');
  entries(file);
  expect(entries(inserted(file, 2, 8, ' GAL'))[0]!.markup).toMatch(/machine pending.*EN LUGAL</);
  expect(wishes.get('visible')!.map(sourceOfUnit)).toEqual(['LUGAL GAL']);
});

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${index + 1}. a-na\n`).join('');

test.each([
  ['one text', `&X900001 = Long\n#atf: lang akk\n${numbered(10_000)}`],
  ['a thousand texts', `&X900001 = Short\n#atf: lang akk\n${numbered(8)}`.repeat(1000)],
])('of %s, it renders and asks for only the rows around the reader, the nearest first', (_, source) => {
  const { edition, wishes } = editionKnowing();
  const { firstRow, lastRow, texts, busy } = edition.around({ uri: 'untitled:a', file: parse(source) }, 5005, LINES);
  expect(firstRow).toBeLessThan(4900);
  expect(lastRow).toBeGreaterThan(5100);
  expect(texts.flatMap((text) => text.blocks).length).toBeLessThan(800);
  expect(busy).toBe(true);
  expect(wishes.get('visible')![0]!.lines[0]!.row).toBe(5005);
  edition.withdraw();
  expect([...wishes.values()].flat()).toEqual([]);
});

test('an empty file, or a row past the end, is no fault', () => {
  const { edition } = editionKnowing();
  expect(edition.around({ uri: 'untitled:a', file: parse('') }, 0, LINES)).toMatchObject({ texts: [], busy: false });
  expect(edition.around({ uri: 'untitled:a', file: parse('1. a-na') }, 999, LINES).texts).toHaveLength(1);
});
