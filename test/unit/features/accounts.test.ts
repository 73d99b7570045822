import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, reparse } from '../../../server/src/atf/parse';
import { describeSums, sumsOf } from '../../../server/src/features/accounts/sums';
import { totalProblems } from '../../../server/src/features/accounts/totals';

const tablet = (lines: string[], language = 'sux') =>
  parse(
    [
      '&X000001 = Account',
      `#atf: lang ${language}`,
      ...lines.map((line, at) => (/^[$@]/.test(line) ? line : `${at + 1}. ${line}`)),
    ].join('\n'),
  );
const at = (line: number, character = 0) => ({ line, character });
const sums = (lines: string[], language = 'sux') =>
  sumsOf(tablet(lines, language), { start: at(2), end: at(2 + lines.length) });
const hints = (lines: string[]) => totalProblems(tablet(lines)).map(({ message }) => message);

test.each([
  [['4(u) 5(disz) udu', '3(u) la2 1(disz) udu'], '74', '1(gesz2) 1(u) 4(disz)'],
  [
    ['2(asz) 4(barig) sze gur', '1(barig) 5(ban2) 7(disz) sila3', '4(disz) sila3'],
    '3 gur 1 barig 1 sila₃',
    '3(asz) 1(barig) 1(disz) sila3 gur',
  ],
  [['5/6(disz) ma-na ku3', '1(u) 5(disz) gin2 ku3'], '1 mina 5 shekels', '1(disz) ma-na 5(disz) gin2'],
  [['2(eše₃) 4(iku) GAN₂', '3(iku) GAN₂'], '1 bur₃ 1 iku', '1(bur₃) 1(iku) GAN₂'],
  [['1(disz) sila3 i3', '2(u) gin2 i3'], '1 1/3 sila₃', '1(disz) 1/3(disz) sila3'],
  [['3(barig@c) sze gur saggal', '2(barig@c) sze'], '1 gur 1 barig', '1(asz) 1(barig) gur'],
])('%j add up to %s', (lines, figures, atf) => {
  expect(sums(lines).byUnit).toMatchObject([{ figures, atf }]);
});

test('Akkadian sums are in plain figures, with the period’s sizes', () => {
  expect(sums(['40 GIN₂ KU₃.BABBAR', '25 GIN₂ KU₃.BABBAR'], 'akk').byUnit[0].atf).toBe('1 MA.NA 5 GIN₂');
  expect(sums(['4 qa', '3 qa'], 'akk-x-neobab').byUnit[0].figures).toBe('1 ban₂ 1 sila₃');
});

test('units stay apart, goods are listed, and dates, rates and totals are left out', () => {
  const found = sums([
    '2(disz) udu 1(disz) masz2',
    '3(disz) udu 2(disz) sila3-ta',
    '1(disz) gin2 ku3',
    'szunigin 6(disz) udu',
    'u4 9(disz)-kam',
  ]);
  expect(found.byUnit.map(({ of, figures }) => [of, figures])).toEqual([
    ['count', '6'],
    ['weight', '1 shekel'],
  ]);
  expect(found.byUnit[0].byGoods.map(({ of, figures }) => [of, figures])).toEqual([
    ['udu', '5'],
    ['masz2', '1'],
  ]);
  expect(found.notes).toEqual(['Left out: 1 rate, 1 total, 1 date.']);
});

test('a sum says when a number is damaged or lost', () => {
  expect(describeSums(sums(['2(u)# udu', '[n] 1(disz) udu', '[...]']))).toBe(
    'Sum: count 21 + n = 2(u) 1(disz) n. It includes 2 damaged numbers. A break in these lines may have held more.',
  );
});

test('part of a line adds only what it touches, and no number gives no sum', () => {
  const file = tablet(['2(disz) udu 3(disz) masz2 4(disz) gu4', 'ki lugal-ta']);
  expect(sumsOf(file, { start: at(2, 15), end: at(2, 38) }).byUnit[0].figures).toBe('7');
  expect(sumsOf(file, { start: at(3), end: at(3, 10) })).toBeUndefined();
});

test('a sum written in ATF reads back as itself', async () => {
  const entry = fc.tuple(
    fc.integer({ min: 1, max: 9 }),
    fc.constantFrom('(gesz2) gur', '(asz) gur', '(barig)', '(ban2)', '(disz) sila3'),
  );
  await fc.assert(
    fc.property(fc.array(entry, { minLength: 1, maxLength: 30 }), (entries) => {
      const [{ figures, atf }] = sums(entries.map((each) => each.join(''))).byUnit;
      expect(sums([atf]).byUnit[0].figures).toBe(figures);
    }),
    { seed: 1, numRuns: 150 },
  );
});

const LIST = ['2(barig) sze', 'lu2-sa6', '3(barig) ur-mes', '4(ban2) a-kal-la'];
const FLOCK = ['2(disz) udu 1(disz) masz2', '4(disz) udu niga', '3(disz) masz2'];

test('a total that disagrees gets a hint, and one that agrees none', () => {
  expect(hints([...LIST, 'szunigin 1(asz) 4(ban2) sze gur'])).toEqual([]);
  expect(hints([...LIST, 'szunigin 1(asz) 3(ban2) sze gur'])).toEqual([
    'The total is 1 gur 3 ban₂, but the 3 entries above add up to 1 gur 4 ban₂.',
  ]);
  expect(hints([...FLOCK, 'szunigin 6(disz) udu 5(disz) masz2'])).toEqual([
    'The total of maš₂ is 5, but the 2 entries above add up to 4.',
  ]);
});

test.each([
  ['an entry is damaged', ['1(barig)# ur-e2', ...LIST]],
  ['a line is broken', ['[...] ur-e2', ...LIST]],
  ['lines are lost', ['$ beginning broken', ...LIST]],
  ['there is a rate', ['2(ban2)-ta', ...LIST]],
  ['there is a balance', [...LIST, 'sza3-bi-ta', '1(ban2) ur-e2']],
  ['there are other goods', ['3(disz) udu', ...LIST]],
  ['only the last entries give it', ['1(ban2) ur-e2', '2(barig) sze', '3(barig) 3(ban2) ur-mes']],
])('there is no hint if %s', (_, entries) => {
  expect(hints([...entries, 'szunigin 1(asz) 3(ban2) sze gur'])).toEqual([]);
});

test('a gur of four barig gives no hint', () => {
  expect(hints(['1(asz) 3(barig) sze gur si-sa2', '1(asz) 1(barig) sze', 'szunigin 3(asz) sze gur si-sa2'])).toEqual(
    [],
  );
});

test('a hint moves with its text, and goes when the total is mended', () => {
  const file = tablet([...LIST, 'szunigin 1(asz) 3(ban2) sze gur']);
  expect(totalProblems(file)[0].range).toEqual({ start: at(6, 12), end: at(6, 26) });
  const moved = reparse(file, { range: { start: at(0), end: at(0) }, newText: '&X000002 = Other\n' });
  expect(totalProblems(moved)[0].range.start.line).toBe(7);
  expect(totalProblems(reparse(file, { range: { start: at(6, 19), end: at(6, 20) }, newText: '4' }))).toEqual([]);
});
