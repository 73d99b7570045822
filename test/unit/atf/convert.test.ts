import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { convert } from '../../../server/src/atf/convert';
import { applyEdits } from '../../../server/src/atf/edits';
import { marked } from '../features/marked';

function to(convention, fixture: string): string {
  const { file, range } = marked(fixture);
  return applyEdits(file, convert(file, convention, fixture.includes('‸') ? range : undefined).edits);
}

const HEAD = '&X000001 = Sample 2\n#project: test\n#atf: lang akk\n';
const UNICODE = `${HEAD}#atf: use unicode\n`;
const ACCENTS = `${UNICODE}#atf: use legacy\n`;
const content = (source: string) => source.split('\n').at(-1).slice(3);

test.each([
  ["sza2 s,i-t,u2 s'a2 ma-a'-du", 'ša₂ ṣi-ṭu₂ śa₂ ma-aʾ-du', 'šá ṣi-ṭú śá ma-aʾ-du'],
  ['{lu2}SZU.I KU3.BABBAR hu-du11', '{lu₂}ŠU.I KU₃.BABBAR hu-du₁₁', '{lú}ŠU.I KÙ.BABBAR ḫu-du₁₁'],
  ['3(ban2) 23 1/2(disz) 2-KAM2', '3(ban₂) 23 1/2(diš) 2-KAM₂', '3(bán) 23 1/2(diš) 2-KÁM'],
  ['|KAx(SZE.A)| girx(GI) GAN2@t GAL~a2', '|KA×(ŠE.A)| girₓ(GI) GAN₂@t GAL~a2', '|KA×(ŠE.A)| girₓ(GI) GÁN@t GAL~a2'],
  ['LAK23 2(N14) x [...] sza2#? ba!(SZU2)', 'LAK23 2(N14) x [...] ša₂#? ba!(ŠU₂)', 'LAK23 2(N14) x [...] šá#? ba!(ŠÚ)'],
  ['sz[a2] [t]u3-ma ZAL]AG2 3[0', 'š[a₂] [t]u₃-ma ZAL]AG₂ 3[0', 'š[á] [t]ù-ma ZÁL]AG 3[0'],
  ['_e2-gal_ ($sza2 erased$) %sux jesz', '_e₂-gal_ ($sza2 erased$) %sux ŋeš', '_é-gal_ ($sza2 erased$) %sux ŋeš'],
  ['*(disz) : a', '*(diš) : a', '*(diš) : a'],
  ['ma-as,!-ha', 'ma-aṣ!-ha', 'ma-aṣ!-ḫa'],
  ['sza[2]', 'ša[₂]', 'ša[₂]'],
])('%s, %s and %s convert into each other', (ascii, unicode, accents) => {
  for (const from of [ascii, unicode, accents]) {
    const source = `${HEAD}1. ${from}`;
    expect(['ascii', 'unicode', 'accents'].map((each) => content(to(each, source)))).toEqual([ascii, unicode, accents]);
  }
});

test('all but the signs stays, byte for byte', () => {
  const file = (option: string, sign: string, other: string) =>
    `\ufeff&X000001 = sza2\r\n#project: test\r\n#atf: lang akk\r\n${option}@column 2\n2a'.\t${sign}  ^1^ \r\n  ${other}\r#lem: sza2[of]DET; u\n#note: ^1^ sza2\n#tr.en: sza2\n$ (sza2)\n@translation labeled en project\n@(ii 2a') sza2`;
  const [ascii, unicode] = [file('', 'sza2', 'u3'), file('#atf: use unicode\r\n', 'ša₂', 'u₃')];
  expect(to('unicode', ascii)).toBe(unicode);
  expect(to('ascii', unicode)).toBe(ascii);
});

test('the header follows the spelling', () => {
  const sources = { ascii: `${HEAD}1. sza2`, unicode: `${UNICODE}1. ša₂`, accents: `${ACCENTS}1. šá` };
  for (const from of Object.values(sources))
    for (const [convention, expected] of Object.entries(sources)) expect(to(convention, from)).toBe(expected);
});

test('legacy stays while a bracket cuts a sign', () => {
  expect(to('unicode', `${ACCENTS}1. š[á]`)).toBe(`${ACCENTS}1. š[a₂]`);
});

test('lines with no header get none', () => {
  expect(to('unicode', 'qí-bi-ma KÙ.BABBAR A-šùr'.normalize('NFD'))).toBe('qi₂-bi-ma KU₃.BABBAR A-šur₃');
});

test('CDLI has g for ŋ', () => {
  expect(to('ascii', '&P900001 = A\n#atf: lang sux\n#atf: use unicode\n1. saŋ')).toBe(
    '&P900001 = A\n#atf: lang sux\n1. sag',
  );
});

test.each([
  ['⸢a-na⸣ ⸢{d}UTU?⸣', 'a#-na# {d#}UTU#?'],
  ['⸢x⸣ ⸢ša#⸣ [⸢a⸣] š⸢a-m⸣a-ti', 'x# sza# [a] sza#-ma#-ti'],
  ['EN—URU […]', 'EN--URU [...]'],
])('in ASCII, %s is %s', (unicode, ascii) => {
  expect(content(to('ascii', `${UNICODE}1. ${unicode}`))).toBe(ascii);
});

test('what ASCII cannot spell is left and reported', () => {
  const { file } = marked(`${UNICODE}1. ša\n2. %n šarrū\n3. |KA×x|\n4. ($Šarrū$)`);
  const { edits, unconverted } = convert(file, 'ascii');
  expect(applyEdits(file, edits)).toContain('1. sza\n2. %n šarrū\n3. |KA×x|\n');
  expect(unconverted).toEqual([5, 6]);
});

test('a selection converts the signs that it touches, and the header only if it covers the text', () => {
  expect(to('unicode', `${HEAD}1. sza2 s‸zu2\n2. u3‸ e2`)).toBe(`${HEAD}1. sza2 šu₂\n2. u₃ e2`);
  expect(to('unicode', `${HEAD}‸1. sza2‸\n${HEAD}1. sza2`)).toBe(`${UNICODE}1. ša₂\n${HEAD}1. sza2`);
});

test('any line converts without overlapping edits, and a second conversion changes nothing', async () => {
  const pieces = [..."aeuszSt,'23x-. []⸢⸣{}()|#!…—šáḫ₂×", '\n  '];
  const line = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((each) => each.join(''));
  const wellFormed = fc.array(fc.constantFrom('sza2', 'š[á]', '⸢ḫu⸣', "a'", '|KAxA|', '3(ban₂)', '{d}UTU', 'S,I2'));
  await fc.assert(
    fc.property(line, wellFormed, fc.constantFrom('ascii', 'unicode', 'accents'), (noise, signs, convention) => {
      expect(to(convention, `${HEAD}1. ${noise}\n#note: sza2`)).toMatch(/\n#note: sza2$/);
      const once = to(convention, `${HEAD}1. ${signs.join('-')}`);
      expect(to(convention, once)).toBe(once);
    }),
    { seed: 1, numRuns: 500 },
  );
});
