import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from '../../../server/src/atf/parse';
import { meaningOf } from '../../../server/src/lexicon/gloss';
import { glossesOf } from '../../../server/src/lexicon/glosses';
import { namesIn } from '../../../server/src/lexicon/names';
import { languageOf, profileOf } from '../../../server/src/lexicon/profile';
import { SortedRows } from '../../../server/src/lexicon/sorted-rows';

const LETTER = { language: 'akk', guessed: false, period: 'Neo-Assyrian', genre: 'letter' };
const OLD = { ...LETTER, period: 'Old Babylonian' };
const UR_III = { language: 'sux', guessed: false, period: 'Ur III', genre: 'administrative' };
const HITTITE = { language: 'hit', guessed: false, period: 'Hittite', genre: 'unknown' };

const textOf = (source: string) => parse(source).texts[0];
const wordsOf = (line: string, { language }) => textOf(`#atf: lang ${language}\n1. ${line}`).lines[1].content.words;
const glosses = (word: string, profile = LETTER) => glossesOf(wordsOf(word, profile)[0], profile);
const cited = (word: string, profile = LETTER) => {
  const [best] = glosses(word, profile);
  return best && [best, ...(best.followers ?? [])].map(({ citation }) => citation).join(' ');
};

test('sorted rows are found by key and by prefix, as a filter would find them', async () => {
  const keys = fc.array(fc.string({ unit: fc.constantFrom('a', 'š', '-', '₂', '𒀭'), maxLength: 4 }));
  const property = fc.property(keys, keys, (stored, sought) => {
    const lines = stored.map((key, at) => Buffer.from(`${key}\t${at}\n`)).sort(Buffer.compare);
    const rows = new SortedRows(Buffer.concat(lines));
    for (const key of [...sought, ...stored]) {
      expect(rows.withKey(key)).toHaveLength(stored.filter((each) => each === key).length);
      expect([...rows.startingWith(key)]).toHaveLength(stored.filter((each) => each.startsWith(key)).length);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

describe('a gloss', () => {
  test.each([
    [
      'ēkallu',
      LETTER,
      ['E₂.GAL', 'É.GAL', 'E2-GAL', '_e2-gal_', '⸢É⸣.[GAL]', 'E₂#.GAL?', 'É.GAL'.normalize('NFD'), 'E₂.<<KI>>.GAL'],
    ],
    ['šapāru', LETTER, ['iš-pu-ra', 'isz-pu-ra', 'i[š-pu]-ra!']],
    ['Sin-ahhe-eriba', LETTER, ['{m}{d}30-PAP.MEŠ-SU', '{1}{d}30—PAB-MEŠ—SU', '{disz}{d}30-PAP{meš}-SU']],
    ['kugbabbar', UR_III, ['ku3-babbar', 'kug-babbar', 'kù-babbar']],
    ['ŋuruš', UR_III, ['gurusz', 'ŋuruš', 'ĝuruš', 'jurusz']],
  ])('of %s is the same whatever the damage or convention', (citation, profile, spellings) => {
    for (const spelling of spellings)
      expect(glosses(spelling, profile)[0], spelling).toMatchObject({ citation, guess: false });
  });

  test('goes by the kind of text', () => {
    expect(glosses('ŠE', OLD)[0].guideWord).toBe('barley');
    expect(cited('ŠE', { ...LETTER, period: 'Late Babylonian', genre: 'astronomical' })).toBe('Addaru');
    expect(cited('KU₃.BABBAR', { ...LETTER, period: 'Old Assyrian' })).toBe('kaspu');
    expect(glosses('a-na', { ...LETTER, period: 'Old Assyrian' })[0]).toMatchObject({
      citation: 'ana',
      guideWord: 'to',
    });
  });

  test('tells a logogram from the same sign as a syllable', () => {
    expect([cited('ŠU'), cited('NU'), cited('la')]).toEqual(['qātu', 'lā', 'lā']);
    expect(glosses('lugal')[0]).toMatchObject({ citation: 'šarru', guess: true });
  });

  test('follows a language shift', () => {
    expect(glossesOf(wordsOf('lugal %akk šar-ru', UR_III)[1], UR_III)[0].citation).toBe('šarru');
  });

  test('gives the words of a compound writing in order', () => {
    expect(cited('{lu₂}GAL--ki-ṣir')).toBe('rabû kiṣru');
    expect(meaningOf(glosses('E₂--DINGIR-MEŠ')[0])).toMatch(/ \+ god/);
  });

  test.each([
    'x',
    'a-[...]',
    'LUGAL-x',
    '12',
    '3(diš)',
    '16-KAM₂',
    'o',
    'zu-qa-zu-qa',
    '{d}',
    'a-'.repeat(60).concat('a'),
  ])('is not given to %s', (word) => expect(glosses(word)).toEqual([]));
});

describe('an unattested spelling', () => {
  test.each([
    ['ṭup-pi₂-ku-nu-ma', OLD, 'ṭuppu'],
    ['ANŠE.KUR.RA.MEŠ-ši-na-ma', LETTER, 'sisû'],
    ['dub-sar-zu-ne-ta', UR_III, 'dubsar'],
  ])('%s is guessed by its endings, and marked', (word, profile, citation) => {
    expect(glosses(word, profile)[0]).toMatchObject({
      citation,
      guess: true,
      basis: expect.stringContaining('ending'),
    });
  });

  test('is not taken for a verb that has the same signs under other readings', () => {
    expect(glosses('aṭ-ṭar-dam', OLD).filter(({ citation, guess }) => citation === 'warādu' && !guess)).toEqual([]);
    expect(glosses('aṭ-ṭar-da-aš-šu-ma', OLD).map(({ citation }) => citation)).not.toContain('warādu');
  });

  test.each([
    ['{m}zu-qa-zu-qa', LETTER, 'PN'],
    ['{uru}zu-qa-zu-qa', LETTER, 'GN'],
    ['{lu₂}zu-qa-zu-qa-a-a', LETTER, 'EN'],
    ['{d}UTU-zu-qa-zu', OLD, 'PN'],
    ['ur-{d}zu-ga-zu-ga', UR_III, 'PN'],
  ])('%s is known only as a kind of name', (word, profile, partOfSpeech) => {
    expect(glosses(word, profile)).toMatchObject([{ citation: '', partOfSpeech, guess: true }]);
  });
});

describe('Hittite', () => {
  test.each([
    ['nu-uš-ma-aš-kán', 'nu -šmaš -kan'],
    ['nu-wa-ra-an', 'nu -wa(r) -an'],
    ['na-aš-ta', 'nu -ašta'],
    ['n=a-at', 'nu -at'],
    ['nu-uš-ša-an', 'nu -šan'],
    ['na-at-ta', 'natta'],
    ['ma-a-an-ma-za', 'mān -ma -za'],
    ['ḫu-u-ma-an-te-eš', 'ḫūmant-'],
    ['a-ap-pa', 'āppa'],
    ['EGIR-pa', 'āppa'],
    ['LUGAL-uš-kán', 'ḫaššu- -kan'],
    ['DINGIR{MEŠ}-ŠU', 'šiuni- -ŠU'],
    ['{LÚ.MEŠ}NAR', 'NAR'],
    ['A-NA', 'ANA'],
  ])('%s is %s, by our own word list', (word, parts) => {
    expect(cited(word, HITTITE)).toBe(parts);
    expect(glosses(word, HITTITE)[0].origin).toBe('model-labelled');
  });

  test('takes names from a list, and other logograms from Akkadian', () => {
    expect(glosses('{m}Mur-ši-li-iš', HITTITE)[0]).toMatchObject({ citation: 'Muršili', partOfSpeech: 'PN' });
    expect(glosses('IQ-BI', HITTITE)[0]).toMatchObject({ citation: 'qabû', foreign: true });
  });
});

describe('names', () => {
  const names = (line: string, profile = LETTER) => namesIn(wordsOf(line, profile), profile);

  test('have the editors’ English', () => {
    const [king, land] = names('a-na {m}aš-šur-PAP-AŠ LUGAL KUR--aš-šur{ki}');
    expect(king).toMatchObject({ index: 1, attested: true, certain: true });
    expect(king.renderings[0]).toBe('Esarhaddon');
    expect(king.renderings).not.toContain('Assyria');
    expect(land.renderings[0]).toBe('Assyria');
    expect(names('{d}NIN.LIL₂')[0].renderings).toEqual(expect.arrayContaining(['Ninlil', 'Mullissu']));
  });

  test('are spelt out where no table has them', () => {
    expect(names('{m}zu-qa-a-zu')).toMatchObject([{ renderings: ['Zuqazu'], attested: false, partOfSpeech: 'PN' }]);
  });

  test('may be figures, and then are not certain', () => {
    expect(names('30')).toMatchObject([{ renderings: expect.arrayContaining(['Sîn']), certain: false }]);
    expect(names('17 LUGAL a-na')).toEqual([]);
  });
});

describe('a profile', () => {
  const SUMERIAN = '1. 3(disz) udu niga\n2. ki ab-ba-ta\n3. szu ba-ti';
  const AKKADIAN = '1. a-na LUGAL be-li₂-ia\n2. lu DI-mu a-na LUGAL\n3. ma-a is-sa-par';

  test.each([
    ['sux', SUMERIAN],
    ['akk', AKKADIAN],
    ['hit', 'nu-uš-ma-aš-kán LUGAL-uš an-da pa-iz-zi\nna-an e-ep-zi'],
    ['akk', '1. [...] x x [...]'],
    ['akk', ''],
  ])('guesses %s where the text declares nothing', (language, source) => {
    expect(languageOf(textOf(source))).toEqual({ language, guessed: true });
  });

  test('keeps to the declared language', () => {
    expect(languageOf(textOf(`#atf: lang na\n${SUMERIAN}`))).toEqual({ language: 'akk-x-neoass', guessed: false });
    expect(profileOf(textOf('#atf: lang elx\n1. su-un-ki-ik'))).toMatchObject({ period: 'unknown', genre: 'unknown' });
  });

  test('is inferred from the words', () => {
    expect(profileOf(textOf(SUMERIAN))).toMatchObject({ period: 'Ur III', genre: 'administrative' });
    expect(profileOf(textOf(AKKADIAN))).toMatchObject({ period: 'Neo-Assyrian', genre: 'letter' });
  });

  test('gives way to the dialect, that to the settings, and those to the file', () => {
    const chosen = { period: 'Old Assyrian', genre: 'legal' };
    const keys = '#key: period=old babylonian (ca. 1900-1600 BC)\n#key: genre=Royal/Monumental\n';
    expect(profileOf(textOf(`#atf: lang mb\n${AKKADIAN}`), { period: 'auto', genre: 'auto' }).period).toBe(
      'Middle Babylonian',
    );
    expect(profileOf(textOf(`#atf: lang mb\n${AKKADIAN}`), chosen)).toMatchObject(chosen);
    expect(profileOf(textOf(`#atf: lang mb\n${keys}${AKKADIAN}`), chosen)).toMatchObject({
      period: 'Old Babylonian',
      genre: 'royal',
    });
  });
});
