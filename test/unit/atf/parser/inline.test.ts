import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readChunk } from '../../../../server/src/atf/inline/chunk';
import { chunkAt } from '../../../../server/src/atf/inline/chunk-table';
import { sourceOf } from '../../../../server/src/atf/positions';
import { canonical, spell, toAccents, toAscii } from '../../../../server/src/atf/spelling';
import { Mark } from '../../../../server/src/atf/tree';
import { textLines } from './samples';

const lineOf = (content, language = 'akk') => textLines(`&X000001 = T\n#atf: lang ${language}\n1. ${content}`)[0];
const wordsOf = (content, language?) => lineOf(content, language).content.words;
const signsOf = (content, language?) => wordsOf(content, language).flatMap((word) => word.signs);

describe('every convention reads alike', () => {
  test.each([
    [
      'ša₂ ṣa-ab-tu₃',
      ['sza2 s,a-ab-tu3', 'šá ṣa-ab-tù', 'šá ṣa-ab-tù'.normalize('NFD'), '[š]a₂ ⸢ṣa⸣-ab#-tu₃?', 'ša2 şa-ab-tu3'],
    ],
    ['LU₂ GAL-ia', ['_lu2 gal_-ia', 'LÚ GAL-ia', 'LU₂vy GAL-ia', 'L[Ú GA]L-ia', 'LU₂\\d GAL–ia']],
    [
      '{d}EN {m}{d}AG aš-šur{ki}',
      ['{d}-EN {m}-{d}-AG aš-šur-{KI}', '°D°EN (m)(d)AG aš-šur(ki)', 'ᵈEN {m}{d}_ag_ asz-szur{ki}'],
    ],
    ['2(ban₂) 1 1/2 ... ha', ['2(BÁN) 01 ½ <gap> ḫa', '2(ban2) 1 ⸢1/2⸣ […] h,a']],
    ['|GA₂×AN| girₓ 3(gešʾu)', ["|GA2xAN| girx(GI) 3(gesz'u)", 'GA₂×AN girₓ(GI) 3(geš’u)']],
    ['ma-ah-ha-an', ['[(ma-a)]ḫ-ḫa-an', '[ma-a(ḫ-ḫa-an)]', 'ma-a[(ḫ-ḫa)]-〈〈an〉〉']],
    ['ma-aṣ-har a-šur₃', ['ma-as,!-har A-šùr']],
  ])('%s', (expected, spellings) => {
    for (const written of [expected, ...spellings]) {
      expect(
        wordsOf(written)
          .map((word) => spell(word.signs))
          .join(' '),
      ).toBe(expected);
    }
  });

  test('one sign at a time', () => {
    expect(['SZE3', 'ZALÁG', 'KWU147', '|ASZxDISZ@t|', 'GIRX'].map(canonical)).toEqual([
      'ŠE₃',
      'ZALAG₂',
      'KWU147',
      '|AŠ×DIŠ@t|',
      'GIRₓ',
    ]);
    expect(['ṭu₂', '|KA×ŠE₃|', 'girₓ'].map(toAscii)).toEqual(['t,u2', '|KAxSZE3|', 'girx']);
    expect(['ša₂', 'ZALAG₂', 'he₂', 'du₁₂'].map(toAccents)).toEqual(['šá', 'ZÁLAG', 'ḫé', 'du₁₂']);
  });
});

test('a sign has its span, qualifier and modifiers', () => {
  const line = lineOf('a-mur!(NA)# G[U₄] 1(aš@c) GAL~b1');
  const signs = line.content.words.flatMap((word) => word.signs);
  expect(signs.map((sign) => sourceOf(line, sign))).toEqual(['a', 'mur!(NA)', 'G[U₄', '1(aš@c)', 'GAL~b1']);
  expect(signs.map((sign) => sign.qualifier ?? sign.modifiers)).toEqual(['', 'NA', '', 'aš@c', '~b1']);
});

test('brackets mark the signs inside, and may overlap', () => {
  const { Broken, PartlyBroken, Damaged, Uncertain, Perhaps, Supplied, Removed, Erased } = Mark;
  expect(signsOf('[a (b) {d]}u š[a] ⸢i⸣? <e> <<ka>> <$ma$>').map((sign) => sign.marks)).toEqual([
    Broken,
    Broken | Perhaps,
    Broken,
    0,
    PartlyBroken,
    Damaged | Uncertain,
    Supplied,
    Removed,
    Erased,
  ]);
  expect(signsOf('a b] u').map((sign) => sign.marks)).toEqual([Broken, Broken, 0]);
});

test('a word that is put together from its parts reads as the grammar reads it whole', async () => {
  const piece = fc.constantFrom(
    ...'a sza2 s, x n 20 . ... , - - - - [ ] ⸢ ⸣ # ! * _ {d} {+a} (diš) ( ) LUGAL × @c ᵈ — ‹ !bs'.split(' '),
  );
  const property = fc.property(
    fc.array(piece, { minLength: 3, maxLength: 8 }),
    fc.constantFrom(0, 2),
    (pieces, mode) => {
      const word = pieces.join('');
      const [{ items, faults }, whole] = [chunkAt(word, 0, word.length, mode), readChunk(word, mode)];
      expect({ items, faults }).toEqual({ items: whole.items, faults: whole.faults });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('roles', () => {
  expect(signsOf('{d}UTU{+ši}-ma').map((sign) => sign.role)).toEqual([
    'determinative',
    'logogram',
    'complement',
    'syllable',
  ]);
  expect(
    signsOf('A-NA LUGAL-uš DUMU-RU _%a Ù_ DINGIR.MEŠ', 'hit')
      .map((sign) => sign.role[0])
      .join(''),
  ).toBe('aalslaall');
});

test('a shift lasts to the next one or to the end of its gloss', () => {
  expect(wordsOf('e₂{{%a bi-tum}} gal %es ga %n bītu', 'sux').map((word) => word.language)).toEqual([
    'sux',
    'akk',
    'sux',
    'sux-x-emesal',
    'sux-x-emesal-949',
  ]);
  expect(wordsOf('%hur e %zz a').map((word) => word.language)).toEqual(['xhu', 'qcu']);
  expect(signsOf('%n Šarru')[0]).toMatchObject({ kind: 'letters', reading: 'Šarru' });
});

test('only words take lemmas', () => {
  const line = lineOf('* !bs a : <<ba>> ($a remark$) MIN<(i-na ki)> ; x [...] & ,!cm e');
  const taking = line.content.words.filter((word) => word.lemmatisable);
  expect(taking.map((word) => `${spell(word.signs)} ${word.field}`)).toEqual([
    'a bs',
    'i-na bs',
    'ki bs',
    'x bs',
    '... bs',
    'e cm',
  ]);
});

test('decimals are one number, and sexagesimal places several', () => {
  expect(signsOf('0.5 27.8333 1.05.20').map((sign) => sign.reading)).toEqual(['0.5', '27.8333', '1', '05', '20']);
});
