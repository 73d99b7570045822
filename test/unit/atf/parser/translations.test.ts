import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lemmaLineOf, lineAtLabel, ownTranslations } from '../../../../server/src/atf/alignment';
import { draftEdits } from '../../../../server/src/atf/drafts';
import { applyEdits } from '../../../../server/src/atf/edits';
import { labelIndexOf } from '../../../../server/src/atf/label-index';
import { parse } from '../../../../server/src/atf/parse';
import { ACCOUNT, CDLI, FRAGMENT, LETTER, ORACC, problemsOf } from './samples';

const MARK = '# machine draft (Emebal)';
const BODY = `${ORACC}#atf: use mylines\n@obverse\n1. a\n2. a\n3. a\n@reverse\n@column 1\n1. a\n@column 2\n1. a\n`;
const summary = (source) =>
  ownTranslations(parse(source).texts[0]).map(
    ({ lines, prose, draft }) => `${lines.map((line) => line.label).join(', ')}: ${prose}${draft ? ' *' : ''}`,
  );

function drafted(source, drafts, options?) {
  const file = parse(source);
  const { lines } = labelIndexOf(file.texts[0]);
  const wanted = drafts.map(([first, last, english]) => ({ lines: lines.slice(first, last + 1), english }));
  return applyEdits(file, draftEdits(file, file.texts[0], wanted, options));
}

test('each form of translation finds its lines', () => {
  expect(summary(LETTER)).toEqual([
    'o 1, o 2: To the king, my lord: your servant Bani and his brother.',
    'o 3: Five sheep of the palace(?).',
    "r 1', r 2': The king built a house.",
  ]);
  expect(summary(`${ACCOUNT}#tr.ts: awīl`)).toEqual(['o i 1: 32 fattened sheep,']);
  expect(summary(FRAGMENT)).toEqual(["o 2', o 3': A man"]);
  expect(summary(`${BODY}@translation parallel en project\n@reverse\n@column 2\n1. @i{Water}^1^`)).toEqual([
    'r ii 1: Water',
  ]);
  expect(summary(`${BODY}@translation unitary en project\n@unit 1\n@span o 2 - o 3\n\nWater.`)).toEqual([
    'o 2, o 3: Water.',
  ]);
});

test('an unfinished translation does not claim the rest of the text', () => {
  const lines = [1, 2, 3, 4].map((line) => `${line}. a-na be-li₂-ia qi₂-bi-ma\n`).join('');
  expect(summary(`${ORACC}${lines}@translation labeled en project\n@(1) To my lord`)).toEqual(['1: To my lord']);
});

test('labels match leniently', () => {
  const [text] = parse(LETTER).texts;
  expect(['2', 'o 3a', 'r 1', 'r 2′', 'o 9'].map((label) => lineAtLabel(text, label)?.label)).toEqual([
    'o 2',
    'o 3',
    "r 1'",
    "r 2'",
    undefined,
  ]);
  expect(labelIndexOf(text).lines.map((line) => lemmaLineOf(text, line)?.entries.length)).toEqual([
    3,
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test('a draft goes after its line’s protocols, with the file’s line ending', () => {
  expect(
    drafted(`${CDLI}1. a\n#lem: u\n# mine\n2. a`.replaceAll('\n', '\r\n'), [
      [0, 0, 'Water'],
      [1, 1, 'More'],
    ]),
  ).toBe(`${CDLI}1. a\n#lem: u\n#tr.en: Water\n${MARK}\n# mine\n2. a\n#tr.en: More\n${MARK}`.replaceAll('\n', '\r\n'));
  expect(drafted(FRAGMENT, [[0, 0, 'Before']])).toContain('o 3\n#tr.en: Before\n#note: machine draft (Emebal)\n');
});

test('a draft goes into the block, in order', () => {
  const labeled = drafted(`${BODY}@translation labeled en project\n\n@(o 2 - o 3) Mine.\n`, [
    [0, 0, 'A'],
    [2, 2, 'No'],
    [3, 4, 'B'],
  ]);
  expect(summary(labeled)).toEqual(['o 1: A *', 'o 2, o 3: Mine.', 'r i 1, r ii 1: B *']);
  expect(
    drafted(`${BODY}@translation parallel en project\n@obverse\n2. Mine.\n`, [
      [0, 0, 'A'],
      [4, 4, 'B'],
    ]),
  ).toBe(
    `${BODY}@translation parallel en project\n@obverse\n${MARK}\n1. A\n2. Mine.\n@reverse\n@column 2\n${MARK}\n1. B\n`,
  );
  expect(drafted(BODY, [[0, 1, 'A']])).toBe(`${BODY}\n@translation labeled en project\n\n${MARK}\n@(o 1 - o 2) A\n`);
});

test.each([BODY, `${BODY}@translation labeled en project\n`, `${BODY}@translation unitary en project\n`, ACCOUNT])(
  'an earlier draft gives way only on request %#',
  (source) => {
    const first = drafted(source, [[1, 1, 'Old']]);
    expect(drafted(first, [[1, 1, 'New']])).toBe(first);
    expect(drafted(first, [[1, 1, 'New']], { replaceDrafts: true })).toBe(first.replace('Old', 'New'));
  },
);

test('drafts are valid ATF whatever the English, and leave the user’s own alone', async () => {
  const sources = fc.constantFrom(
    BODY,
    LETTER,
    ACCOUNT,
    FRAGMENT,
    'a-na\nqí-bi-ma\num-ma',
    `${ORACC}5. a\n#tr.de: Wasser\n6. a\n#tr.en:\n7. a\n#note: A\n# note\n`,
    `${BODY}@translation labeled en project\n\n@(o 2 - o 3) Mine.\n@end translation`,
    `${BODY}@translation parallel en project\n@reverse\n@column 2\n1. Mine.`,
    `${BODY}@translation unitary en project\n@unit 1\n@span o 2\nMine.`,
  );
  const english = fc.string({ unit: fc.constantFrom(...'@^{}$&#()\n\r ?"a1.𒀀') }).map((text) => `${text}z`);
  const draft = fc.tuple(fc.nat(4), fc.nat(1), english).map(([first, more, text]) => [first, first + more, text]);
  const own = (source) => summary(source).filter((line) => !line.endsWith('*'));
  const codes = (source) =>
    problemsOf(source)
      .filter(({ severity }) => severity !== 'hint')
      .map(({ code }) => code);
  await fc.assert(
    fc.property(sources, fc.array(fc.array(draft, { maxLength: 3 }), { maxLength: 3 }), (source, rounds) => {
      const result = rounds.reduce((before, drafts) => drafted(before, drafts, { replaceDrafts: true }), source);
      expect(codes(result)).toEqual(codes(source));
      expect(own(result)).toEqual(own(source));
      expect(result.split('machine draft').length - 1).toBe(summary(result).length - own(result).length);
    }),
    { seed: 4, numRuns: 600 },
  );
});
