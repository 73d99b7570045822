import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check } from '../../../../server/src/atf/checks/check';
import { CODES } from '../../../../server/src/atf/codes';
import { applyEdits } from '../../../../server/src/atf/edits';
import { parse } from '../../../../server/src/atf/parse';
import { ACCOUNT, CDLI, FRAGMENT, LETTER, ORACC, problemsOf } from './samples';

const SUMERIAN = ORACC.replace('akk', 'sux');
const MYLINES = `${ORACC}#atf: use mylines\n`;
const LABELED = `${MYLINES}@obverse\n1. a\n2. a\n@translation labeled en project\n`;

/** The code, a source with the range between « and », and what the first fix makes of that row. */
const SLIPS = [
  ['before-first-text', `«A title»\n${ORACC}`],
  ['bad-id', '&«X000001» Name', '&X000001 = Name'],
  ['bad-id', `${CDLI}1. a\n«&» rest broken\n2. a`, '$ rest broken'],
  ['repeated-id', `${CDLI}&«P900001» = Other`],
  ['misplaced-id', `${CDLI}$ rest broken«&P900002» = Other`, '$ rest broken'],
  ['unknown-line', `${CDLI}@obverse\n1. a\n«rest broken»`, '$ rest broken'],
  ['stray-indent', `${ORACC}@obverse\n« »1. a`, '1. a'],
  ['missing-colon', `${CDLI}1. a\n«#tr.en» water`, '#tr.en: water'],
  ['missing-colon', `&P900001 = T\n#«atf» lang sux\n1. a`, '#atf: lang sux'],
  ['missing-colon', `${ORACC}1. a\n«#lem» mû[water]N`, '#lem: mû[water]N'],
  ['bad-protocol', `${CDLI}1. a\n«#tr:ts:» mû`, '#tr.ts: mû'],
  ['bad-protocol', `${ORACC}#atf: «script» 1`],
  ['unknown-protocol', `${ORACC}#atf: use «mylnes»`, '#atf: use mylines'],
  ['unknown-protocol', `${ORACC}1. a\n#«lme»: u`, '#lem: u'],
  ['misplaced-protocol', `${ORACC}«#project: other»`],
  ['protocol-in-comment', `${ORACC}1. a\n# a comment\n«#lem:» u`],
  ['missing-project', '&«X000001» = T\n#atf: lang akk\n1. a'],
  ['missing-language', '&«P900001» = T\n1. a'],
  ['unknown-language', `${ORACC}1. «%zz» a`],
  ['unknown-language', '&P900001 = T\n#atf: lang «sxu»\n1. a', '#atf: lang sux'],
  [
    'unknown-tag',
    `${MYLINES}@obverse\n1. a\n@«revrese»\n1. a\n@translation labeled en project\n@(r 1) Water.`,
    '@reverse',
  ],
  ['unknown-tag', `${CDLI}«@lower edge»`, '@bottom'],
  ['unknown-tag', `${CDLI}@«colmun» 1`, '@column 1'],
  ['custom-division', `${CDLI}@«law» 1\n1. a\n@law 2\n1. a`],
  ['bad-tag', `${ORACC}@column «ii»`, '@column 2'],
  ['bad-tag', `${ORACC}@left «edge»`, '@left'],
  ['misplaced-tag', `${ORACC}@composite\n@«obverse»\n@reverse`],
  ['misplaced-tag', `${ORACC}@«label» o 1`],
  ['unmatched-division', `${ORACC}@composite\n@div part 1\n@end «prat»`, '@end part'],
  ['odd-surface', `${CDLI}@prism\n@«obverse»`],
  ['bad-state', `${ORACC}$ rest «brokn»`, '$ rest broken'],
  ['bad-state', `${ORACC}$ «(flaked off»`, '$ (flaked off)'],
  ['bad-state', `${ORACC}$ «3 lines»`, '$ (3 lines)'],
  ['needless-parentheses', `${ORACC}$ «(rest broken)»`, '$ rest broken'],
  ['missing-seal', `${CDLI}$ «seal 2»`],
  ['bad-line-number', `${ORACC}1. a\n«2» a-na\n#lem: u`, '2. a-na'],
  ['bad-line-number', `${CDLI}@obverse\n«1'.»a-na`, "1'. a-na"],
  ['bad-line-number', `${ORACC}1. a\n«a-na»\ni-na`, '2. a-na'],
  ['repeated-label', `${MYLINES}1. a\n«1». a\n3. a`, '2. a'],
  ['repeated-label', `${MYLINES}1. a\n2. a\n«1». a\n2. a`],
  ['numbering-gap', `${ORACC}1. a\n«3». a\n4. a`],
  [
    'too-many-primes',
    `${ORACC}${[1, 2, 3, 4].map((line) => `$ 2 lines broken\n${line}. a\n`).join('')}$ 2 lines broken\n«5». a`,
  ],
  ['stream-order', `${ORACC}1. a\n== a\n«={» a`],
  ['needs-unicode', `${CDLI}1. «š»u\n2. še₃`, '#atf: use unicode'],
  ['needs-legacy', `${ORACC}1. «šá» ù\n2. š[a]`, '#atf: use legacy'],
  ['ascii-spelling', `${ORACC}1. «sza2» u3`, '1. ša₂ u₃'],
  ['ascii-times', `${ORACC}1. «|KAxA|»`, '1. |KA×A|'],
  ['look-alike', `${ORACC}1. «⌈»a⌉–na […]`, '1. ⸢a⸣-na [...]'],
  ['decomposed', `${ORACC}1. «s\u030c»a`, '1. ša'],
  ['unknown-character', `${ORACC}1. a-na«§»`, '1. a-na'],
  ['foreign-notation', `${ORACC}1. a «<gap>»`, '1. a [...]'],
  ['missing-joiner', `${ORACC}1. ša₂«ma»`, '1. ša₂-ma'],
  ['doubled-joiner', `${ORACC}1. a«- -»na\n#lem: u`, '1. a-na'],
  ['doubled-joiner', `${ORACC}1. a-«.»na`, '1. a-na'],
  ['dangling-joiner', `${ORACC}1. a-na«-»`, '1. a-na'],
  ['split-word', `${ORACC}1. a«-;»\n2. na`],
  ['dot-in-sumerian', `${SUMERIAN}1. «lu₂.gal»`],
  ['name-joiner', `${ORACC}1. «{d}PA--PAB»`],
  ['bad-ellipsis', `${ORACC}1. [«..»]`, '1. [...]'],
  ['loose-determinative', `${ORACC}1. a«{»d}EN`],
  ['repeated-flag', `${ORACC}1. a«#?#»`, '1. a#?'],
  ['stray-flag', `${ORACC}1. «#»a`, '1. a'],
  ['damage-in-break', `${ORACC}1. [a«#»]`, '1. [a]'],
  ['unclosed-bracket', `${ORACC}1. «[»a-na be-li₂#`],
  ['unclosed-bracket', `${ORACC}1. «[»a-na [x]`, '1. [a-na] [x]'],
  ['unclosed-bracket', `${ORACC}1. «{»d EN {d}UTU`, '1. {d} EN {d}UTU'],
  ['unclosed-bracket', `${ORACC}1. «{»dUTU`],
  ['unclosed-bracket', `${CDLI}1. 3«(»disz udu`, '1. 3(disz) udu'],
  ['unclosed-bracket', `${ORACC}1. «{»d]UTU`, '1. {d}UTU'],
  ['unclosed-bracket', `${ORACC}1. «{{»d}UTU`, '1. {d}UTU'],
  ['break-in-perhaps', `${FRAGMENT}4'. (x «[»x) x]`],
  ['bad-line-number', `${CDLI}@obverse\n«1») a-na`, '1. a-na'],
  ['bad-line-number', '1. a-na\n«2» be-li₂\n3. um-ma', '2. be-li₂'],
  ['unopened-bracket', `${ORACC}1. ina a-na«]»`, '1. ina [a-na]'],
  ['nested-bracket', `${ORACC}1. <a «(»x)>`],
  ['unclosed-remark', `${ORACC}1. a «($» blank space`, '1. a ($ blank space$)'],
  ['bad-sign', `${CDLI}1. «x»(disz)`, '1. n(disz)'],
  ['mixed-case', `${ORACC}1. «Šar»-ru`, '1. šar-ru'],
  ['bad-compound', `${ORACC}1. «|KA|»`, '1. KA'],
  ['unknown-sign', `${ORACC}1. «tuu»`],
  ['note-mark', `${ORACC}1. a«^1^»\n#note: ^2^ Text.`],
  ['lemma-count', `${ORACC}1. a-na LUGAL\n«#lem:» ana[to]PRP`],
  ['lemma-count', `${ORACC}1. a-na\n#lem: ana[to]PRP; «u»`],
  ['bad-lemma', `${ORACC}1. a-na LUGAL\n#lem: «ana[to]PRP šarru[king]N»`],
  ['bad-lemma', `${ORACC}1. a-na\n#lem: ana[to]PRP«;»`, '#lem: ana[to]PRP'],
  ['incomplete-lemma', `${ORACC}1. a-na\n#lem: «+ana[to]PRP»`],
  ['misplaced-lemmas', `${ORACC}1. a\n#lem: u\n«#lem:» u`],
  ['bad-translation', `${ORACC}«@translation labeled»`, '@translation labeled en project'],
  ['bad-translation', `${LABELED}«@(»o 1 Water.`],
  ['unknown-label', `${LABELED}@(«o 9») Water.`, '@(o 2) Water.'],
  ['unknown-label', `${MYLINES}1. a\n@translation parallel en project\n«2». Water.\n3. More.`],
  ['label-order', `${LABELED}@(o 2) Water.\n\n@(«o 1») Water.`],
  ['label-order', `${LABELED}@(o 2 - «o 1») Water.`],
  ['label-order', `1. a\n#tr.en.(2): A\n2. a\n«#tr.en:» B`],
  ['label-elsewhere', `${LABELED.replace('obverse', 'bottom')}@(«r 2») Water.`],
  ['needs-mylines', `${ORACC}5. a\n@translation labeled en project\n@(«5») Water.`, '#atf: use mylines'],
  ['unpaired-state', `${LABELED.replace('demo', 'saao/demo')}«$ (Break)»`],
  ['unended-paragraph', `${LABELED}@(o 1) Water.\n@(«o 2») Water.`],
  ['bad-markup', `${LABELED}@(o 1) Water«}».`],
  ['bad-link', `${ORACC}1. a\n«>» A 1`, '>> A 1'],
  ['link-without-project', `${ORACC}#link: def A = «Q900001» = B`, '#link: def A = demo:Q900001 = B'],
  ['unknown-link', `${ORACC}1. a\n>> «B» 1\n2. a\n>> B 2`],
];

test.each(SLIPS)('%s %#: one slip gives one problem', (code, marked, mended) => {
  const source = marked.replace(/[«»]/g, '');
  const rows = marked.split('\n');
  const line = rows.findIndex((row) => row.includes('«'));
  const range = {
    start: { line, character: rows[line].indexOf('«') },
    end: { line, character: rows[line].indexOf('»') - 1 },
  };
  const problems = problemsOf(source);
  expect(problems.map((problem) => [problem.code, problem.range])).toEqual([[code, range]]);
  if (mended) expect(applyEdits(parse(source), problems[0].fixes()[0].edits).split('\n')).toContain(mended);
});

describe('valid ATF has no problem', () => {
  test.each([
    LETTER,
    ACCOUNT,
    FRAGMENT,
    `${ORACC}1. a-na be-;\n2. -li₂ {m}i-din-{d}IM {d}+EN KUR{+ti} gal:lu₂ ma/ba i+na lu-;gal // x`,
    `${ORACC}1. [a-na {d]}UTU [(x)] <(a)> MIN<(i-qab-bi)> {(he-pi₂)} LUGAL(=šarru) (#DUMMY#) $UD n+1 9@v`,
    `${ORACC}1. * *(u) : :' :" :. :: / [:] [...]? & &3 , ,!yn !sv a +. ba-(1:du:1)-e\n2.\n3-4. LAK490`,
    `${ORACC}@tablet fragment\n@face b'\n@column 2'?\n$\n$ traces of about 6 lines\n$ double line ruling\n$ (image 1 = a plan)\n$ 2-4 lines blank?`,
    `${CDLI}1. _[e2_ sza]-a-ti 1/2(disz) 1(asz@c) |GA2xAN|# ($ blank space $)\n#tr.ts: ana\n>>Q900002 014\n#CHECK: this\n# note the form`,
    `${ORACC.replace('demo', 'dcclt')}1. # ka " ka-a ~ KA = pu-u₂`,
    `${ORACC.replace('\n', '\n@score matrix parsed\n')}1. lugal-e e₂\nA,o_ii_3: + , .\nB: $ omits`,
    `${MYLINES}@obverse\n1. a\n@translation parallel de project\n@obverse\n1. @Wasser\n  und @i{mehr}\n@translation unitary en project\n@unit 1\n@span o 1\n@mû is water.`,
  ])('%#', (source) => expect(problemsOf(source)).toEqual([]));
});

describe('Hittite and Old Assyrian as they are typed give no error', () => {
  const hittite =
    'nu-uš-ša-an LUGAL-uš A-NA {d}U ši-pa-a[n-ti\n⸢ḫa⸣-an-te-ez]-zi [(ma-a)]ḫ-ḫa-an 〈〈na〉〉 𒑱ku-wa-ya-ta … x(?) °D°UTU-ŠI\n]x-an nu=wa ma-a-an˽ku-iš a|a DINGIR.MEŠ[';
  const assyrian =
    'um-ma A-šùr-i-mì-tí-ma : 0.5 ma-na KÙ.BABBAR <gap> qí-bi-/ma\n‹a›-na «na» {ki} *ṭup-pì* ;ri; ša-lim!! <big_gap> (d)UTU 2.3333 GÍN';
  const numbered = (body, label = (at) => `${at}.`) =>
    body
      .split('\n')
      .map((line, at) => `${label(at + 1)} ${line}`)
      .join('\n');
  test.each([
    hittite,
    assyrian,
    numbered(hittite),
    numbered(assyrian),
    numbered(hittite, (at) => `Vs. II ${at}′`),
    `&X000001 = T\n#atf: lang hit\n@obverse\n${numbered(hittite, (at) => `Vs. II ${at}′`)}`,
    `&X000001 = T\n#atf: lang hit\n#atf: use unicode\n@obverse\n${numbered(hittite)}`,
    `&P900001 = T\n#atf: lang akk\n@obverse\n${numbered(assyrian)}`,
    `&X000001 = T\n#atf: lang oa\n#atf: use unicode\n${numbered(assyrian)}`,
  ])('%#', (source) => {
    const problems = problemsOf(source);
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(problems.filter(({ severity }) => severity === 'warning').length).toBeLessThan(4);
  });
});

test('severity is the dialect’s', () => {
  const severities = ['oracc', 'cdli', 'free'].map(
    (dialect) => problemsOf(`${ORACC}$ rest brokn`, { dialect })[0].severity,
  );
  expect(severities).toEqual(['error', 'warning', 'warning']);
});

test('a code can be turned off', () => {
  expect(check(parse(`${ORACC}1. [a\n3. a`), { disabled: ['unclosed-bracket'] }).map(({ code }) => code)).toEqual([
    'numbering-gap',
  ]);
});

test('the manual lists every code as the table has it', () => {
  const manual = readFileSync('docs/checking.md', 'utf8').replace(/ +/g, ' ');
  for (const [code, { severity, finds }] of Object.entries(CODES)) {
    expect(manual).toContain(`| \`${code}\` | ${finds.replaceAll('|', '\\|')} | ${severity}`);
  }
});
