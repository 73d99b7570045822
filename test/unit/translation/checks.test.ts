import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { objectionsTo } from '../../../server/src/translation/checks/objections';
import { wordsOf } from '../lexicon/words';

function objections(line: string, english: string) {
  const language = /^%sux /.test(line) ? 'sux' : 'akk';
  const profile = {
    language,
    guessed: false,
    period: language === 'sux' ? 'Ur III' : 'Neo-Assyrian',
    genre: 'unknown',
  };
  return objectionsTo({ language, lines: [wordsOf(line.replace('%sux ', ''), language)] }, profile)(english);
}

function mended(line: string, english: string) {
  return objections(line, english)
    .filter(({ replacement }) => replacement)
    .reduceRight(
      (text, { span, replacement }) => text.slice(0, span.start) + replacement + text.slice(span.end),
      english,
    );
}

test.each([
  ['%sux 4(gesz2) 3(u) 7(disz) udu', '277 sheep'],
  ['%sux 4(gesz2) 3(u) 7(disz) udu', 'two hundred and seventy-seven sheep'],
  ['%sux 4(gesz2) 3(u) 7(disz) udu', '[2]77(?) sheep'],
  ["%sux 2(gesz'u) udu", '1,200 sheep'],
  ['%sux 1(disz) udu', 'a sheep'],
  ['%sux u4 2(u) la2 1(disz)-kam', 'the 19th day'],
  ['%sux 2(u) la2 1(disz) udu', '20 less 1 sheep'],
  ['%sux 1(ban2) 5(disz) sila3 kasz', '15 sila3 of beer'],
  ['%sux 2(ban2) kasz', '2 ban2 (= 20 sila3) beer'],
  ['%sux 2(asz) guru7 5(asz) gur', '7205 gur'],
  ['%sux 2(szar2) 3(bur3) GAN2', '2 šar2 3 bur3'],
  ['0.3333 ma-na 4 GÍN', '24 shekels'],
  ['2.5 ma-na', '2½ minas'],
  ['02 1:2 MA.NA', 'two and a half minas'],
  ['3-su GIN₂', '1/3 of a shekel'],
  ['a-di 7-šu', '7 times'],
  ['me-at UDU', '100 sheep'],
  ['13.20 na', "13° 20'"],
  ['13.20 na', "13º20'"],
  ['%sux 2(gesz2) 3(u) 4(disz)', '2.34'],
  ['a-na 2 GIR₃.MEŠ', 'at the feet'],
  ['30 u 20', 'the moon and the sun'],
  ['[x x] UDU', '[12] sheep'],
  ['{1}aš-šur--PAB--AŠ LUGAL', 'Esarhaddon, the king'],
  ['{m}AN.ŠAR₂-DU₃-A', 'Assur[banipal]'],
  ['{d}NIN.LIL₂', 'Ninlil'],
  ['{d}NIN.LIL₂', 'Mullissu'],
  ['la il-lik', 'he didn’t go'],
  ['LUGAL la ša₂-na-an', 'unrivalled king'],
  ['%sux nu-mu-du3', 'he has not built'],
])('%s may be “%s”', (line, english) => {
  expect(objections(line, english)).toEqual([]);
});

test.each([
  ['%sux 4(gesz2) 3(u) 7(disz) udu', '247 sheep', '277 sheep'],
  ['%sux u4 2(u) 2(disz)-kam', 'the 12th day', 'the 22nd day'],
  ['%sux 5(disz) udu 5(disz) masz2', '5 sheep, 6 goats', '5 sheep, 5 goats'],
  ['%sux 2(asz) 3(barig) sze gur', '2 gur 4 barig barley', '2 gur 3 barig barley'],
  ['%sux 2(asz) 3(barig) 1(ban2) sze gur', '23 gur barley', '2 gur 3 barig 1 ban2 barley'],
  ['5 GIN₂ KU₃.BABBAR', '5 minas of silver', '5 shekels of silver'],
  ['E₂.GAL {m}AN.ŠAR₂-DU₃-A', 'Palace of Ashurnasirpal (II),', 'Palace of Ashurbanipal,'],
  ['%sux {d}szul-gi lugal', 'Šulga, the king', 'Šulgi, the king'],
])('%s mends “%s”', (line, english, right) => {
  expect(mended(line, english).replace('Assurbanipal', 'Ashurbanipal')).toBe(right);
});

test.each([
  ['%sux 1(u) 2(disz) udu', 'sheep', 'number', undefined],
  ['%sux udu niga', '[1]2 fattened sheep', 'number', '1]2'],
  ['E₂.GAL {m}AN.ŠAR₂-DU₃-A', 'Moreover, the palace', 'name', undefined],
  ['a-na LUGAL', 'to king Sennacherib', 'name', 'Sennacherib'],
  ['LUGAL la il-lik', 'the king went', 'negation', undefined],
  ['LUGAL il-lik', 'the king did not go', 'negation', 'not'],
])('%s marks “%s” and leaves it', (line, english, kind, marked) => {
  const found = objections(line, english);
  expect(
    found.map((each) => [each.kind, each.span && english.slice(each.span.start, each.span.end), each.replacement]),
  ).toEqual([[kind, marked, undefined]]);
});

test('a number beside a break is not forced on the English', () => {
  expect(mended('%sux [...] 3(disz) udu', '[...] 13 sheep')).toBe('[...] 13 sheep');
});

test('any English gives spans inside it, and no error', async () => {
  const piece = fc.constantFrom(
    ...'0 1/0 0/5 3 ½ 2.5 1,000 one half third hundred [ ] ( ) (?) minas less Sargon Šulgi not percent 99999999999999999999 1.99999999999999999 ⅟ ...'.split(
      ' ',
    ),
    ' ',
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const english = pieces.join('');
      for (const { span } of objections('{m}AN.ŠAR₂-DU₃-A 2 MA.NA 3 GIN₂ SUM', english))
        expect(!span || (span.start < span.end && span.end <= english.length)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
