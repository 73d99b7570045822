import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from '../../../server/src/atf/parse';
import { compactFormat } from '../../../server/src/translation/formats/compact';
import { stretchesOf } from '../../../server/src/translation/stretches';

function inputs(language, ...lines) {
  const text = parse([`#atf: lang ${language}`, ...lines.map((line, at) => `${at + 1}. ${line}`)].join('\n')).texts[0];
  const written = text.lines.filter((line) => line.kind === 'text');
  return stretchesOf(text, written).map((stretch) => compactFormat.input(stretch));
}

// The weights are trained on exactly these strings: a change here needs a new training run.
describe('the compact format', () => {
  it.each([
    ['a-na {1}{d}PA—še-zib {lu₂v}A.ZU\\d', 'akk: a-na {m}{d}PA-še-zib {lu2}A.ZU'],
    ['{MÍ}ṣi-ḫi-tú ina {IRI}kal-ḫa', 'akk: {f}ṣi-hi-tu2 ina {uru}kal-ha'],
    ['KUR{+ti} GIŠ{MEŠ} i+na {d}+EN', 'akk: KUR-ti GIŠ.MEŠ i-na {d}EN'],
    ['⸢a⸣-na# qa-ti? <ša> mur!(NA) <<la>>', 'akk: a-na qa-ti ša mur'],
    ['[a-n]a EN-[ia] lu DI-mu', 'akk: [ a-na EN-ia] lu DI-mu'],
    ['[{d}]UTU', 'akk: {d}UTU'],
    ['[x x] ⸢x⸣ ANŠE il-[x x x]', 'akk: […] ANŠE il-… […]'],
    ['x x ANŠE [... il-lik]', 'akk: … ANŠE [ … il-lik]'],
    ['02 me 07 ANŠE UD.03.KAM₂', 'akk: 207 ANŠE UD.3.KAM'],
    ['7.3333 GÍN KÙ.BABBAR <gap>', 'akk: 7 1/3 GIN2 KU3.BABBAR …'],
    ['{d}30 3-šu', 'akk: {d}30 3-šu'],
    ['ša₂ MIN', 'akk: ša2 MIN'],
    ['ša₂ MIN<(al-pi)>', 'akk: ša2 al-pi'],
  ])('spells Akkadian %s', (line, input) => expect(inputs('akk', line)).toEqual([input]));

  it.each([
    ['6(gesz2) 2(u) 3(disz) masz2', 'sux: 383 maš2'],
    ['7(asz) 2(barig) 3(ban2) ziz2 gur', 'sux: 7 gur 2 barig 3 ban2 ziz2 gur'],
    ['u4 3(u) la2 1(disz)-kam', 'sux: u4 29-kam'],
    ['[2(gesz2)] 4(disz) gu4', 'sux: [ 124] gu4'],
    ['šag₄ {ŋeš}kiri₆ kug-ga', 'sux: ša3 {giš}kiri6 ku3-ga'],
  ])('spells Sumerian %s', (line, input) => expect(inputs('sux', line)).toEqual([input]));

  it('brings every convention to one', () => {
    const conventions = [
      'sza2 _e2-gal_ {disz}s,il2-li2 3(disz) _gin2 ku3-babbar_',
      'ša₂ E₂.GAL {m}ṣil₂-li₂ 3 GIN₂ KUG.BABBAR',
      'šá É.GAL {1}ṣíl-lí 03 GÍN KÙ.BABBAR'.normalize('NFD'),
    ];
    for (const line of conventions)
      expect(inputs('akk', line)).toEqual(['akk: ša2 E2.GAL {m}ṣil2-li2 3 GIN2 KU3.BABBAR']);
  });

  it('reads a passage as one line, but no numeral across two', () => {
    expect(inputs('akk-x-neoass', 'a-na [EN]', '[GAL] 20', '5 ANŠE')).toEqual(['akk: a-na [ EN GAL] 20 5 ANŠE']);
  });

  it('closes up the brackets in the English', () => {
    expect(compactFormat.english('[ To the] king, [ … my lord] […]')).toBe('[To the] king, [... my lord] [...]');
    expect(compactFormat.english('Dari-šarru, […] ; and … ,')).toBe('Dari-šarru, [...]; and ...,');
  });

  it('writes no character that the vocabulary lacks', async () => {
    const { vocab } = JSON.parse(readFileSync('models/compact/tokenizer.json', 'utf8')).model;
    const unit = fc.oneof(fc.constantFrom(...'ab-.{}|×@~ḫŋāʿ₂ₓ^`\\ '), fc.string({ unit: 'grapheme', maxLength: 1 }));
    await fc.assert(
      fc.property(fc.string({ unit, maxLength: 20 }), (line) => {
        const characters = [...inputs('akk', line).join('').replaceAll(' ', '')];
        expect(characters.filter((character) => !(character in vocab))).toEqual([]);
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});

describe('stretches', () => {
  it('part at a change of language, and not of dialect', () => {
    expect(inputs('sux', 'an-na %es u3-mu-un [...] %akk be-lum')).toEqual(['sux: an-na u3-mu-un […]', 'akk: be-lum']);
  });

  it('give a leading break the language that follows it', () => {
    expect(inputs('sux', '[...] %akk be-lum')).toEqual(['akk: […] be-lum']);
  });

  it('keep logograms in their Akkadian, and leave glosses out', () => {
    expect(inputs('akk', '_dumu_ a-hi {{sza-nu}}')).toEqual(['akk: DUMU a-hi']);
  });

  it('leave out the columns of a lexical list that describe the sign', () => {
    expect(inputs('sux', '!sv ur ,!sg UR ,!eq %akk kal-bu')).toEqual(['sux: ur', 'akk: kal-bu']);
  });

  it('read each column of a list alone, and its equivalents as Akkadian', () => {
    expect(inputs('sux', '!sv ur ,!wp ur-gi7 ,!eq kal-bu')).toEqual(['sux: ur', 'sux: ur-gi7', 'akk: kal-bu']);
  });

  it('are none for a line with no words', () => expect(inputs('akk', '($ blank $)')).toEqual([]));
});
