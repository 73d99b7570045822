import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeQuantity, quantitiesOf, wordingOf } from '../../../server/src/lexicon/measures';
import { figures } from '../../../server/src/lexicon/numerals/rational';
import { wordsOf } from './words';

const read = (line: string, language = 'sux') => quantitiesOf(wordsOf(line, language), language);

test.each([
  ['3(gesz2) 2(u) udu', '200'],
  ['3(geš₂) 2(u) udu', '200'],
  ["1(szar2) 2(gesz'u@c) 4(asz@c)", '4804'],
  ['u4 3(u) la2 1(disz@t)-kam', '29'],
  ['7(disz) 2/3(disz) gurusz', '7 2/3'],
  ['1(disz) 5(u) 2(u)', '1 | 50 | 20'],
  ['2(disz) udu 3(disz) masz2', '2 | 3'],
  ['4(u) <<1(u)>> 2(disz) gu4', '42'],
  ['3(asz) 2(barig) 1(ban2) 6(disz) sila3 sze gur', '3 gur 2 barig 1 ban₂ 6 sila₃'],
  ['4(u) ziz2 gur', '40 gur'],
  ['2(u) 5(disz) sila3 sze gur', '20 gur 5 sila₃'],
  ['2(disz) ma2 3(u) gur', '2 | 30 gur'],
  ['4(ban2) la2 2(disz) sila3 kasz', '4 ban₂ less 2 sila₃'],
  ['2(disz) sila3 1(u) gin2 i3', '2 sila₃ 10 shekels'],
  ['2(asz) gu2 7(disz) 1/2(disz) ma-na 3(disz) gin2 1(u) sze', '2 talents 7 1/2 minas 3 shekels 10 grains'],
  ['2(disz) gin2 igi-4(disz)-gal2 ku3', '2 1/4 shekels'],
  ['2/3(disz){sza} 5(disz) gin2', '2/3 mina 5 shekels'],
  ["1(szar2) 2(bur'u) 1(esze3) 1/2(iku) 1/4(iku) GAN2 1(u) sar", '80 bur₃ 1 eše₃ 3/4 iku 10 sar'],
])('Sumerian %s is %s', (line, wording) => {
  expect(read(line).map(wordingOf).join(' | ')).toBe(wording);
});

test.each([
  ['02-lim-03-me-07 UDU', '2307'],
  ['07-me 03-me', '700 | 300'],
  ['4 LIM 2 ME 15', '4215'],
  ['3 li-im 2 me-at 40', '3240'],
  ['MU 2 ME 1.15.KAM', '275'],
  ['13 7 ME muš', '13 | 7'],
  ['UD.17.KAM₂', '17'],
  ['MU 1 ŠU 8.KÁM', '68'],
  ['30-lim 04-lim', '34000'],
  ['UD.9 li-me', '9'],
  ['UD 9 li-me', '9'],
  ['10 7 GÍN', '17 shekels'],
  ['04 1:2 MA.NA', '4 1/2 minas'],
  ['13.8333 ma-na 2.25 GÍN', '13 5/6 minas 2 1/4 shekels'],
  ['20 LÁ 0.16666 GÍN', '19 5/6 shekels'],
  ['02 MA 03 GIN₂ LA₂', '2 minas less 3 shekels'],
  ['12.25 na', '12.25'],
  ['03 ANŠE 4(ban₂) 2 ANŠE', '3 homers 4 ban₂ | 2'],
  ['21 3(BÁN) 2 qa', '21 | 3 ban₂ 2 sila₃'],
  ['{d}30 {1}10-ERIM.TAH₂ 3-šu 1-en {lu₂}GAL-50', ''],
])('Akkadian %s is %s', (line, wording) => {
  expect(read(line, 'akk').map(wordingOf).join(' | ')).toBe(wording);
});

test('a measure has an exact value in its base unit, and covers its units’ words', () => {
  const [quantity] = read('szunigin 1(disz) ma-na 1/3(disz) gin2 la2 2(disz) sze ku3');
  expect(quantity).toMatchObject({ measure: 'weight', first: 1, last: 7 });
  expect(figures(quantity.value)).toBe('60 29/90');
});

test('damage, loss and a break beside a number are told apart', () => {
  const flags = (line: string) =>
    read(line).map(({ damaged, incomplete, besideBreak }) => [damaged, incomplete, besideBreak]);
  expect(flags('2(u) 1(disz) udu#')).toEqual([[false, false, false]]);
  expect(flags('2(u)# 1(disz) udu')).toEqual([[true, false, false]]);
  expect(flags('n 1(disz) udu')).toEqual([[false, true, false]]);
  expect(flags('[...] 1(disz) udu')).toEqual([[false, false, true]]);
});

test('a description says what is assumed and what is open', () => {
  expect(describeQuantity(read('1(asz) 1(barig) gur')[0])).toBe(
    'capacity: 1 gur 1 barig = 360 sila₃, at 300 to the gur',
  );
  expect(describeQuantity(read('ina IGI 30', 'akk')[0])).toContain('Sîn');
  expect(describeQuantity(read('UD 30', 'akk')[0])).toBe('30');
  expect(describeQuantity(read('20+x', 'akk')[0])).toBe('20+n; part of the number is lost');
});

test('proto-cuneiform numbers get no value', () => {
  expect(read('2(N14) 3(N01)', 'qpc')).toEqual([]);
});

test('any run of number words gives quantities in order, and no error', async () => {
  const word = fc.constantFrom(
    ...'1(disz) 1/0(disz) 0 0(u) 5(u) 2(gesz2) 1/2(iku) 3(ban2) n x ... la2 ME lim gur sila3 gin2 sze ma-na GAN2 1.30 0.5 1:2 igi-0-gal2 7+x 99999999999999999999 1(szar2) 2(bur3) 3.99999999999999999'.split(
      ' ',
    ),
  );
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 9 }), fc.constantFrom('sux', 'akk'), (words, language) => {
      let next = 0;
      for (const quantity of read(words.join(' '), language)) {
        expect(quantity.first).toBeGreaterThanOrEqual(next);
        expect(describeQuantity(quantity)).not.toMatch(/NaN|undefined/);
        next = quantity.last + 1;
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});
