import { expect, test } from 'vitest';
import { catalogueLinksOf } from '../../../server/src/features/catalogue-links';
import { counterpartsOf, wordAt } from '../../../server/src/features/label-navigation';
import { Occurrences } from '../../../server/src/features/occurrences';
import { foldsOf, outlineOf } from '../../../server/src/features/outline';
import { LEGEND, semanticTokensOf } from '../../../server/src/features/semantic-tokens';
import { TextSymbols } from '../../../server/src/features/text-symbols';
import { CDLI, marked, ORACC, workspaceOf } from './marked';

const drawn = (symbols) =>
  symbols.map(({ name, children }) => (children.length ? `${name} (${drawn(children)})` : name)).join(', ');

test('the outline and the folds follow texts, surfaces, columns and divisions', () => {
  const { file } = marked(
    `${CDLI}@tablet\n@obverse\n@column 1\n1. a\n@column 2\n1. a\n@reverse\n1. a\n@translation parallel en project\n@obverse\n1. A\n\n` +
      '&Q900001 = Poem\n@composite\n@div tablet 1\n@div part a\n1. a\n@end part\n2. a\n@end tablet\n3. a',
  );
  expect(drawn(outlineOf(file))).toBe(
    'P900001 = Sample (tablet (obverse (column 1, column 2), reverse), translation parallel en project (obverse)), ' +
      'Q900001 = Poem (div tablet 1 (div part a))',
  );
  expect(
    foldsOf(file)
      .map(({ startLine, endLine }) => `${startLine}-${endLine}`)
      .join(' '),
  ).toBe('0-12 2-9 3-7 4-5 6-7 8-9 10-12 11-12 14-22 16-21 17-19');
});

test.each(['', '&', '@', '@end\n@div\n@h1', '@div a\n'.repeat(5000)])(
  'a broken outline has names and ends (%#)',
  (source) => {
    expect(JSON.stringify(outlineOf(marked(source).file))).not.toContain('"name":""');
  },
);

test('texts are found by number or name', () => {
  const symbols = new TextSymbols(
    workspaceOf({ a: '&P900001 = Letters 10, 001\n&P900002 = Letters 11, 002' }).workspace,
  );
  const rows = (query) => symbols.matching(query).map(({ location }) => location.range.start.line);
  expect([rows('P900002'), rows('letters10 1'), rows(''), rows('hymn')]).toEqual([[1], [0], [0, 1], []]);
});

test('a P-number links to CDLI, and nothing else does', () => {
  const { file } = marked(
    '&P900001 = A\n#link: def A = test:P900002 = B\n#note: P000000 XP900003 P9000045\n&X900001 = C',
  );
  expect(catalogueLinksOf(file).map(({ target }) => target)).toEqual([
    'https://cdli.earth/P900001',
    'https://cdli.earth/P900002',
  ]);
});

const EDITION = `${ORACC}@obverse\n1. a\n2. b\n3. c\n@translation labeled en project\n@(o 1 - o 2) One two\n\n@(3) Three`;

test.each([
  ['o 2)', 'o 2‸)', [7]],
  ['(3)', '(‸3)', [8]],
  ['One', 'O‸ne', [6]],
  ['2. b', '‸2. b', [10]],
  ['3. c', '3‸. c', [12]],
  ['3. c', '3. c‸', []],
])('from %s (%s) one goes to rows %j', (old, withCursor, rows) => {
  const { file, position } = marked(EDITION.replace(old, withCursor));
  expect(counterpartsOf(file, position).map(({ start }) => start.line)).toEqual(rows);
});

test('a word is found whatever its damage or convention, and edits are followed', () => {
  const { workspace, open, textAt } = workspaceOf({
    a: `${ORACC}1. ina ⸢E₂⸣.[GAL] E₂.GAL-šu E₂ GAL\n  {m}sa-ŋa₂`,
    b: `${CDLI}1. _e2-gal#_ {disz}sa-ga2`,
  });
  const occurrences = new Occurrences(workspace);
  const found = (fixture: string) => occurrences.of(wordAt(marked(fixture).file, marked(fixture).position)).map(textAt);
  expect(found('1. É.G‸AL')).toEqual(['⸢E₂⸣.[GAL]', '_e2-gal#_']);
  expect(found('1. {1}sa‸-gá')).toEqual(['{m}sa-ŋa₂', '{disz}sa-ga2']);
  expect(found('1. x‸')).toEqual([]);
  open('a', '1. ina');
  expect(found('1. É.G‸AL')).toEqual(['_e2-gal#_']);
});

function coloured(source: string, ...rows: number[]): string[] {
  const { file } = marked(source);
  const { data } = semanticTokensOf(file, ...rows);
  const tokens = [];
  for (let at = 0, row = 0, column = 0; at < data.length; at += 5) {
    row += data[at];
    column = (data[at] ? 0 : column) + data[at + 1];
    tokens.push(`${file.rows[row].substr(column, data[at + 2])} ${LEGEND.tokenTypes[data[at + 3]]}`);
  }
  return tokens;
}

test('restored and damaged signs, determinatives, logograms and numbers each have their colour', () => {
  expect(coloured(`${ORACC}1. a-[na] ⸢ša⸣ {d}UTU\n  _e₂_ 3(diš) LUGAL#`)).toEqual([
    'na comment',
    'ša string',
    'd function',
    'UTU type',
    'e₂ type',
    '3(diš) number',
    'LUGAL string',
  ]);
  expect(coloured(`${CDLI}1. A\n2. E\n${CDLI}1. I\n2. U`, 3, 6)).toEqual(['E type', 'I type']);
});
