import { expect, test } from 'vitest';
import { analysesOf } from '../../../server/src/lexicon/verbs/analyses';
import { wordsOf } from './words';

const analyse = (form: string, language = 'akk', period = 'Old Babylonian') =>
  analysesOf(wordsOf(form, language)[0], { language, period });

test.each([
  ['usz-ta-bi-la-kum', 'wabālu', 'uštābilakkum', 'Š perfect, 1st or 3rd singular, ventive, “to you” (m.)'],
  ['at,-t,ar-dam', 'ṭarādu', 'aṭṭardam', 'G perfect, 1st singular, ventive'],
  ['li-ba-al-li-t,u2-ka', 'balāṭu', 'liballiṭūka', 'D precative, 3rd masculine plural, “you” (m.)'],
  ['id-da-ak', 'dâku', 'iddâk', 'N present, 3rd singular'],
  ['iṣ-ba-as-su₂', 'ṣabātu', 'iṣbassu', 'G preterite, 3rd singular, “him, it”'],
  ['ni-iq-bi-a-am', 'qabû', 'niqbiam', 'G preterite, 1st plural, ventive'],
  ['eš-me-e-ma', 'šemû', 'ešmēma', 'G preterite, 1st singular, with -ma'],
  ['im-ma-ah-ha-aṣ', 'mahāṣu', 'immahhaṣ', 'N present, 3rd singular'],
  ['iš-ta-na-ap-pa-ru-nim', 'šapāru', 'ištanapparūnim', 'Gtn present, 3rd masculine plural, ventive'],
  ['aš-pu-ru', 'šapāru', 'ašpuru', 'G preterite, 1st singular, subordinative'],
  ['šu-bi-lam', 'wabālu', 'šūbilam', 'Š imperative, masculine singular, ventive'],
  ['i-ik-ka-al', 'akālu', 'ikkal', 'G present, 3rd singular'],
  ['ib-ba-al-ki-it', 'nabalkutu', 'ibbalkit', 'N preterite, 3rd singular'],
  ['il-li-ku-nim', 'alāku', 'illikūnim', 'G preterite, 3rd masculine plural, ventive'],
  ['[u₂]-ki#-in', 'kânu', 'ukīn', 'D preterite, 1st or 3rd singular'],
])('%s is %s', (form, citation, normalised, parse) => {
  expect(analyse(form)[0]).toMatchObject({ lemma: { citation }, normalised, parse });
});

test('a later form keeps its own sounds', () => {
  expect(analyse('al-ta-par', 'akk', 'Neo-Babylonian')[0]).toMatchObject({
    normalised: 'altapar',
    lemma: { citation: 'šapāru' },
  });
  expect(analyse('i-nam-din', 'akk', 'Neo-Babylonian')[0]).toMatchObject({
    normalised: 'inamdin',
    lemma: { citation: 'nadānu' },
  });
  expect(analyse('iš-pur-u-ni', 'akk', 'Neo-Assyrian')[0].lemma.citation).toBe('šapāru');
});

test('analyses come best first, and do not depend on what was analysed before', () => {
  const shares = analyse('u₂-ka-an-nu-šu').map(({ share }) => share);
  expect(shares.length).toBeGreaterThan(1);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(analyse('u2-ka-an-nu-szu')).toEqual(analyse('u₂-ka-an-nu-šu'));
});

test.each(['LUGAL', 'iš-x-ur', '{d}a-šur', '3', 'gu-hu-zu-ru-bu-lu', Array(40).fill('ta').join('-')])(
  '%s has no analysis',
  (form) => {
    expect(analyse(form)).toEqual([]);
  },
);

test.each([
  ['mu-na-du3', 'mu.na.du'],
  ['in-na-an-szum2', 'i.na.n.šum'],
  ['he2-em-ma-ab-gi4-gi4', 'ha.m.ba.b.gi'],
  ['bi2-in-du11-ga-a', 'bi.n.dug.a'],
  ['lugal-a-ni-ir', 'lugal.ani.ra'],
  ['e2-gal-ta', 'egal.ta'],
  ['kalam-ma-ka', 'kalam.ak.a'],
  ['uri5{ki}-ma-sze3', 'Urim.ak.še'],
  ['dingir-re-e-ne', 'diŋir.ene'],
])('Sumerian %s is %s', (form, normalised) => {
  expect(analyse(form, 'sux', 'Ur III')[0].normalised).toBe(normalised);
});

test('a Sumerian parse names each morpheme, and a bare word has none', () => {
  expect(analyse('e2-gal-ta', 'sux')[0].parse).toBe('egal: “palace”; ta: ablative');
  expect(analyse('lugal', 'sux')).toEqual([]);
});

test('the search can be kept to a known lemma', () => {
  const analyses = analysesOf(wordsOf('id-da-ak', 'akk')[0], { language: 'akk', period: 'unknown' }, ['dâku']);
  expect(new Set(analyses.map(({ lemma }) => lemma.citation))).toEqual(new Set(['dâku']));
});
