import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../../server/src/atf/edits';
import { parse } from '../../../server/src/atf/parse';
import { signCheck } from '../../../server/src/lexicon/sign-check';
import { signOf } from '../../../server/src/lexicon/signs';
import { CDLI, ORACC } from '../features/marked';

function signsOf(source: string) {
  const file = parse(source);
  const [{ header, lines }] = file.texts;
  const signs = lines.flatMap((line) =>
    line.kind === 'text' ? line.content.words.flatMap((word) => word.signs.map((sign) => ({ sign, word, line }))) : [],
  );
  const problems = signs.flatMap(({ sign, word, line }) => signCheck(sign, word, line, header) ?? []);
  const fixed = problems
    .flatMap(({ fixes }) => fixes?.() ?? [])
    .map(({ edits }) => applyEdits(file, edits).split('\n').at(-1));
  return { signs: signs.map(({ sign }) => sign), problems, fixed };
}

test.each([
  ['dingir', 'AN', '𒀭'],
  ['DINGIR', 'AN', '𒀭'],
  ['šá', 'GAR', '𒃻'],
  ['ḫi', 'HI', '𒄭'],
  ['UŠ₂', 'TIL', '𒌀'],
  ['saga', '|IGI.ERIN₂|', '𒅆𒂟'],
  ['|KA×NINDA|', '|KA×GAR|', '𒅥'],
  ['GAN₂@t', 'GAN₂@t', '𒃸'],
  ['girₓ(GI)', 'GI', '𒄀'],
  ['ba!(MA)', 'MA', '𒈠'],
  ['LAK490', 'LAK490', '𒓻'],
  ['2(gesz2)', '2(GEŠ₂)', '𒐖'],
  ['3(aš@c)', '3(AŠ@c)', '𒐁'],
  ['12', '|U.MIN|', '𒌋𒈫'],
])('%s is the sign %s', (written, name, cuneiform) => {
  expect(signOf(signsOf(`${ORACC}1. ${written}`).signs[0])).toMatchObject({ name, cuneiform });
});

test.each(['tuu', 'x', '...', '360', 'kuₓ'])('%s names no one sign', (written) => {
  expect(signOf(signsOf(`${ORACC}1. ${written}`).signs[0])).toBeUndefined();
});

test('a sign has its values and list numbers, and no deprecated value', () => {
  const { values, listNumbers } = signOf(signsOf(`${ORACC}1. an`).signs[0]);
  expect(values).toContain('diŋir');
  expect(values).not.toContain('eššu₂');
  expect(listNumbers).toContain('MZL010');
});

describe('the sign check', () => {
  test.each([
    `${ORACC}1. a-na {lu₂}GAL 3(ban₂) n(diš) 1/2(diš) |KA×A| girₓ(GI) ba!(MA) LAK490 x [...] X N`,
    `${ORACC}1. %n šarru dannu %arc mlk`,
    `${CDLI}1. saga geszbun2 gesztu2 1(gesz'u) |SZU+LAGAB| _i-din_`,
    '&P900002 = Archaic\n#atf: lang qpc\n1. 2(N14) , SZENNUR~a ZATU999',
    'Vs. II 4′ nu-uš-ma-aš {GIŠ}GEŠTIN-an wi₅-ia-an ták-ku a-pa-a-š=a A-NA {d}UTU-ŠI',
    'um-ma A-šùr-ma-lik-ma qí-bi-ma KÙ.BABBAR ṣa-ru-pá-am <gap>',
    '@obverse\n1. kuₓ-ra ša₂\n$ end of side',
  ])('accepts %j', (source) => {
    expect(signsOf(source).problems).toEqual([]);
  });

  test.each([
    [`${ORACC}1. a-tuu`, 'unknown-sign', 'error', '1. a-tu'],
    [`${ORACC}1. b`, 'unknown-sign', 'error', undefined],
    [`${ORACC}1. [LUGLA]`, 'unknown-sign', 'error', '1. [LUGAL]'],
    [`${ORACC}1. ša₉₉#`, 'unknown-sign', 'error', '1. ša₂#'],
    [`${ORACC}1. lugalla`, 'unknown-sign', 'error', '1. lugal-la'],
    [`${ORACC}1. saga`, 'unknown-sign', 'warning', undefined],
    [`${ORACC}1. %hit tuu`, 'unknown-sign', 'warning', undefined],
    [`${CDLI}1. szee3`, 'unknown-sign', 'warning', '1. sze3'],
    [`${CDLI.replace('sux', 'akk')}1. _lugla_`, 'unknown-sign', 'warning', '1. _lugal_'],
    [`${CDLI}1. 3(dizs)`, 'unknown-numeral', 'warning', '1. 3(disz)'],
    [`${ORACC}1. |KA×TUU|`, 'unknown-sign', 'error', undefined],
    [`${ORACC}1. |LUGAL×LUGAL|`, 'unknown-compound', 'warning', undefined],
    [`${ORACC}1. |KA×NINDA|`, 'compound-spelling', 'warning', '1. |KA×GAR|'],
    [`${ORACC}1. eššu₂`, 'deprecated-sign', 'warning', undefined],
    [`${ORACC}1. girₓ`, 'missing-qualifier', 'error', '1. girₓ(|AB₂.ŠA₃|)'],
    [`${ORACC}1. ba(TUU)`, 'unknown-qualifier', 'error', undefined],
    [`${ORACC}1. ba!(ma)`, 'unknown-qualifier', 'warning', '1. ba!(MA)'],
    [`${ORACC}1. ba(MA)`, 'wrong-qualifier', 'hint', '1. ba!(MA)'],
    [`${ORACC}1. du₁₁(KA)`, 'needless-qualifier', 'hint', '1. du₁₁'],
    [`${ORACC}1. vacat`, 'bare-vacat', 'hint', '1. ($vacat$)'],
  ])('in %j finds %s', (source, code, severity, fix) => {
    const { problems, fixed } = signsOf(source);
    expect(problems).toMatchObject([{ code, severity }]);
    if (fix) expect(fixed).toContain(fix);
  });

  test('marks the sign alone, and offers nothing that would lose a bracket', () => {
    const { problems, fixed } = signsOf(`${ORACC}1. a-t[uu-ma]`);
    expect(problems[0].range).toEqual({ start: { line: 5, character: 5 }, end: { line: 5, character: 9 } });
    expect(fixed).toEqual([]);
  });
});
