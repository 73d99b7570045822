import { expect, test } from 'vitest';
import { MAX_HITS, SignSearch, signsIn, signsOfQuery } from '../../../server/src/features/sign-search';
import { CDLI, marked, ORACC, workspaceOf } from './marked';

function searching(sources: Record<string, string>) {
  const { workspace, open, textAt } = workspaceOf(sources);
  const search = new SignSearch(workspace);
  return { search, open, textAt, find: (query: string) => search.find(signsOfQuery(query)).hits.map(textAt) };
}

test.each([
  ['an en', '{d}EN-ka', ['d}EN']],
  ['ut-ka', 'UD ⸢du₁₁⸣', ['UD ⸢du₁₁']],
  ['sza2 ni', '[NIG₂]-i₃#', ['NIG₂]-i₃']],
  ['šá-ni', 'GAR\n2. NI', ['GAR\n2. NI']],
  ['a an', 'am₃', ['am₃']],
  ['am3-ta', 'a-an ta', ['a-an ta']],
  ['1(u) 2(disz) udu', '12 lu', ['12 lu']],
  ['𒀭𒂗', 'dingir en', ['dingir en']],
  ['ma-ta', 'ba!(MA)-ta', ['ba!(MA)-ta']],
  ['ka x ta', 'ka-ni-ta ka-ta ka-x-ta ka-am₃-ta ka-ni-ni-ta', ['ka-ni-ta', 'ka-x-ta', 'ka-am₃-ta']],
  ['ka ... ta', 'ka-ta ka-ni ni-ta ta', ['ka-ta', 'ka-ni ni-ta']],
  ['ka ... ni x ta', 'ka ni ni ni ta', ['ka ni ni ni ta']],
  ["3'. [... x] ka-ta x [...]", 'ka-ta', ['ka-ta']],
  ['ka ni ta', 'ka x ta', []],
  ['ka ta', 'ka [...] ta', []],
  ['ka ... ta', 'ka\n$ 3 lines broken\n2. ta', []],
  ['ka ... ta', `ka ${'ni '.repeat(31)}ta`, []],
  ['ka ta', 'ka\n== ta', []],
  ['u', 'MEŠ', []],
])('%s in %j finds %j', (query, lines, hits) => {
  expect(searching({ a: `${ORACC}1. ${lines}` }).find(query)).toEqual(hits);
});

test('a hit names its text and line, and the index follows edits', () => {
  const { search, open, find } = searching({ a: `${ORACC}1. a`, b: `${CDLI}@reverse\n1. a\n2'. lugal-e` });
  expect(search.find(signsOfQuery('LUGAL E'))).toMatchObject({
    cuneiform: '𒈗 𒂊',
    hits: [{ uri: 'b', title: 'P900001 = Sample', label: "r 2'" }],
    more: false,
  });
  open('b', '1. lugal-ra');
  open('a', '1. a\n\n\n2. šarru-e');
  expect(find('LUGAL E')).toEqual(['šarru-e']);
});

test('a selection searches for the signs that it touches', () => {
  const { file, range } = marked(`${ORACC}1. a-n‸a LUGAL\n#tr.en: to\n2. be‸-li₂`);
  expect(signsIn(file, range).map(({ reading }) => reading)).toEqual(['na', 'LUGAL', 'be']);
});

test('many hits are cut off, and a query with no sign or too many is refused', () => {
  const { search, find } = searching({ a: '1. a a\n'.repeat(MAX_HITS) });
  expect(search.find(signsOfQuery('a'))).toMatchObject({ more: true, hits: { length: MAX_HITS } });
  expect(() => find('x [...]')).toThrow('at least one legible sign');
  expect(() => find('a '.repeat(201))).toThrow('at most 200 signs');
});
