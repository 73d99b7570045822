import { expect, test } from 'vitest';
import { applyEdits } from '../../../server/src/atf/edits';
import { lineCompletions } from '../../../server/src/features/line-completion';
import { signCompletions } from '../../../server/src/features/sign-completion';
import { CDLI, marked, ORACC } from './marked';

function offered(fixture: string) {
  const { file, position } = marked(fixture);
  const items = [...lineCompletions(file, position), ...signCompletions(file, position)];
  return { items, rows: items.map(({ textEdit }) => applyEdits(file, [textEdit]).split('\n')[position.line]) };
}

const TRANSLATED = `${ORACC}@obverse\n1. a\n2. b\n@reverse\n1. c\n@translation labeled en project\n`;

test.each([
  [`${ORACC}1. a sza2‸`, '1. a ša₂'],
  [`${ORACC}1. [a-s,i‸]`, '1. [a-ṣi]'],
  [`${ORACC}1. KÙ‸.BABBAR`, '1. KU₃.BABBAR'],
  [`${ORACC}1. LUG‸`, '1. LUG'],
  [`${ORACC}1. 3(ban2‸)`, '1. 3(ban₂)'],
  [`${CDLI}1. ša₃‸`, '1. sza3'],
  ['qí-bi-ma sza2‸', 'qí-bi-ma šá'],
  [`${ORACC}@‸`, '@obverse'],
  [`${ORACC}1. a\n#‸`, '#tr.en: '],
  [`${ORACC}$ rest b‸`, '$ rest broken'],
  [`${ORACC}1. a %‸`, '1. a %sux'],
  [`${TRANSLATED}@(‸)`, '@(o 1)'],
  [`${TRANSLATED}@(o 1 - o 2) A\n\n@label ‸`, '@label r 1'],
  [`${TRANSLATED}@(o 1 - ‸)`, '@(o 1 - o 2)'],
])('%j first offers %s', (fixture, row) => {
  expect(offered(fixture).rows[0]).toBe(row);
});

test.each([
  [`${ORACC}#atf: use m‸`, '#atf: use math'],
  [`${ORACC}#atf: lang akk-x-‸`, '#atf: lang akk-x-oldbab'],
  [`${ORACC}$ about 3 lines ill‸`, '$ about 3 lines illegible'],
  [`${ORACC}@col‸`, '@column '],
])('%j offers %s', (fixture, row) => {
  expect(offered(fixture).rows).toContain(row);
});

test('readings go by the language, and show their sign and meaning', () => {
  expect(offered(`${ORACC}1. a-sza‸`).items[1].label).toBe('ša₂');
  expect(offered(`${CDLI}1. a-sza‸`).items[1].label).toBe('sza3');
  expect(offered(`${ORACC}1. LUGA‸`).items.find(({ label }) => label === 'LUGAL').detail).toBe('𒈗 LUGAL · king');
});

test.each([
  `${ORACC}1. a\n#tr.en: sza‸`,
  `${ORACC}1. a ($bla‸$)`,
  `${ORACC}1. %n sza‸`,
  `${ORACC}1. GAN₂@t‸`,
  `${ORACC}1. a#‸`,
  `${ORACC}1‸. a`,
  `${TRANSLATED}@(o 1) To the‸`,
])('%j offers nothing', (fixture) => {
  expect(offered(fixture).items).toEqual([]);
});
