import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '../../../../server/src/atf/checks/check';
import { applyEdits, sourceOfFile } from '../../../../server/src/atf/edits';
import { parse, reparse } from '../../../../server/src/atf/parse';
import { spell } from '../../../../server/src/atf/spelling';
import { Mark } from '../../../../server/src/atf/tree';
import { signCheck } from '../../../../server/src/lexicon/sign-check';
import { ACCOUNT, CDLI, FRAGMENT, LETTER, ORACC, problemsOf, textLines } from './samples';

const labels = (source) => textLines(source).map((line) => line.label);

test('labels follow the structure', () => {
  expect(
    labels(`${CDLI}@envelope\n@obverse?\n@column 2'\n3′. a\n@left\n1. a\n@tablet\n@seal 2\n1. a\n@edge b\n1. a`),
  ).toEqual(["env o? ii' 3'", 'env l.e. 1', 'seal 2 1', 'e.b 1']);
  expect(labels(`${ORACC}@composite\n@div tablet II\n@div segment 1\n12. a\n@end segment\n1. a`)).toEqual([
    'Tab.II, Seg.1, 12',
    'Tab.II, 1',
  ]);
  expect(labels('Vs. II 4′ nu\nRs. III\n9′ ta\n(10) ma\n3 GÍN')).toEqual(["Vs. II 4'", "Rs. III 9'", 'Rs. III 10', '']);
});

test.each([
  [LETTER, 'oracc'],
  [ACCOUNT, 'cdli'],
  [FRAGMENT, 'ebl'],
  ['a-na šar-ri\nqí-bi-ma', 'free'],
  ['&X000001 = T\n#atf: lang hit\n1. nu-uš-ša-an ḫa-aš-ši\n2. da-a-i', 'free'],
  ['&X000001 = T\n#atf: lang hit\n1. nu LUGAL-uš e-ku-zi', 'free'],
  ['&X000001 = T\n#atf: lang hit\n#atf: use unicode\n1. nu LUGAL-uš e-ku-zi', 'oracc'],
])('dialect %#', (source, dialect) => {
  expect(parse(source).texts[0].header.dialect).toBe(dialect);
  expect(parse(source, { dialect: 'cdli' }).texts[0].header.dialect).toBe('cdli');
});

test('numbers with no dot are labels before a tab, or where they count up', () => {
  expect(labels('1\ta-na LUGAL\n5\tARAD-ka')).toEqual(['1', '5']);
  expect(labels('1 a-na LUGAL\n2 ARAD-ka\n3 2 GÍN')).toEqual(['1', '2', '3']);
  expect(labels('KBo 3.4 Vs. I\n1 UM-MA\n2 DUMU\n3 nu')).toEqual(['1', '2', '3']);
  expect(labels('1 udu\n2 gu₄\n1 sila₄\n5 maš₂')).toEqual(['', '', '', '']);
});

test('a line between the brackets of a longer break is broken, until either goes', () => {
  const broken = (file) =>
    file.texts[0].lines.slice(1).map(({ content }) => (content.words[0].signs[0].marks & Mark.Broken) !== 0);
  const file = parse('#atf: lang hit\n1. nu-za [ma-a-an\n2. LUGAL-uš\n3. na-at]-kán\n4. da-a-i');
  expect(broken(file)).toEqual([false, true, true, false]);
  const range = { start: { line: 3, character: 8 }, end: { line: 3, character: 9 } };
  expect(broken(reparse(file, { range, newText: '' }))).toEqual([false, false, false, false]);
  // Here the brackets are the lost edges of their own lines.
  expect(broken(parse('#atf: lang hit\n1. nu-za [\n2. LUGAL-uš\n3. ]-kán'))).toEqual([false, false, false]);
});

test('a project implies options', () => {
  expect([...parse('&X000001 = T\n#project: dcclt/signlists').texts[0].header.options]).toEqual([
    'lexical',
    'math',
    'mylines',
  ]);
});

test('lemmas', () => {
  const line = parse(
    `${ORACC}1. a ba\n#lem: +šiqlu[unit//shekel]N'N$šiqil +.; a[x; y]N|b[z]V/t`.replace('x; y', 'x'),
  ).texts[0].lines.at(-1);
  expect(line.entries.map((entry) => entry.lemmas)).toEqual([
    [{ citation: 'šiqlu', guideWord: 'unit', sense: 'shekel', partOfSpeech: 'N', normalised: 'šiqil' }],
    [
      { citation: 'a', guideWord: 'x', partOfSpeech: 'N' },
      { citation: 'b', guideWord: 'z', partOfSpeech: 'V/t' },
    ],
  ]);
});

describe('a file as people save it reads like a clean one', () => {
  const reading = (source) =>
    parse(source).texts.map(({ header, lines }) => [
      header.id,
      header.dialect,
      header.language,
      [...header.options],
      lines
        .filter(({ kind }) => kind !== 'blank')
        .map((line) =>
          line.kind === 'text'
            ? [line.label, line.content.words.map((word) => [spell(word.signs), word.signs.map((sign) => sign.marks)])]
            : line.kind,
        ),
    ]);
  test.each([
    ['byte-order mark', (source) => `\ufeff${source}`, []],
    ['CRLF', (source) => source.replaceAll('\n', '\r\n'), []],
    ['CR', (source) => source.replaceAll('\n', '\r'), []],
    ['no final break', (source) => source.trimEnd(), []],
    ['trailing blanks', (source) => source.replaceAll('\n', ' \t\n'), []],
    ['tabs', (source) => source.replace(/^(\d+'?\.) /gm, '$1\t'), []],
    ['NFD', (source) => source.normalize('NFD'), ['decomposed']],
    ['no-break spaces', (source) => source.replaceAll(' ', '\u00a0'), ['look-alike']],
    ['Word', (source) => source.replaceAll("'", '’').replaceAll('...', '…'), ['look-alike']],
  ])('%s', (_, saved, allowed) => {
    for (const source of [LETTER, ACCOUNT, FRAGMENT]) {
      expect(reading(saved(source))).toEqual(reading(source));
      expect(problemsOf(saved(source)).filter(({ code }) => !allowed.includes(code))).toEqual([]);
    }
  });
});

const PIECES = [
  ...'\n\n\n\r  \t&@#$[]{}()<>|_-.:;/\\%!?*^=+~,°⸢⸣…—×x1aA₂š𒀀\u0301\ud800\ufeff\u0000',
  ...[
    '\r\n',
    '\n1. ',
    '\n&P900002 = B\n',
    '\n@translation parallel en project\n',
    '\n@end translation\n',
    '\n@reverse\n',
    '#atf: lang hit\n',
    '#atf: use lexical\n',
    '#lem: ',
    '#tr.en: ',
    '@(o 1)',
    '($',
    '$)',
    '<(',
    '{{',
    'lugal',
    '3(diš)',
    '%n ',
    '@score matrix parsed\n',
    'A: ',
    '@div a\n',
  ],
];
const noise = (maxLength) => fc.array(fc.constantFrom(...PIECES), { maxLength }).map((pieces) => pieces.join(''));
const LONG = `${CDLI}${Array.from({ length: 320 }, (_, at) => `${at + 1}. ${at % 50 ? 'lugal' : '[tuu š'}\n`).join('')}`;
const samples = fc.constantFrom(LETTER + ACCOUNT, ACCOUNT + LETTER.replaceAll('\n', '\r'), FRAGMENT, LONG, '');
const change = fc.record({
  row: fc.nat(),
  column: fc.nat(30),
  rows: fc.constantFrom(0, 0, 0, 1, 2, 9),
  length: fc.nat(4),
  newText: noise(3),
});
const editOf = (file, { row, column, rows, length, newText }) => {
  const line = row % file.rows.length;
  const character = column > 20 ? 0 : column;
  return { range: { start: { line, character }, end: { line: line + rows, character: character + length } }, newText };
};
// The real fixes search the whole sign list.
const signs = (...given) => {
  const problem = signCheck(...given);
  return problem && { ...problem, fixes: () => [{ title: 'Remove', edits: [{ range: problem.range, newText: '' }] }] };
};
const withFixes = (file) => check(file, { signs }).map((problem) => ({ ...problem, fixes: problem.fixes?.() }));
const RUNS = Number(process.env.FUZZ_RUNS ?? 1);

test('the tree gives back the source', async () => {
  await fc.assert(
    fc.property(samples, noise(60), (sample, tail) => {
      const file = parse(sample + tail);
      expect(sourceOfFile(file)).toBe(sample + tail);
      expect(file.texts.flatMap(({ lines }) => lines.map((line) => line.source)).join('\n')).toBe(file.rows.join('\n'));
    }),
    { seed: 1, numRuns: 200 * RUNS },
  );
});

test('an incremental parse and check equal full ones', async () => {
  await fc.assert(
    fc.property(samples, fc.array(change, { maxLength: 6 }), (sample, changes) => {
      let file = parse(sample);
      for (const each of changes) {
        withFixes(file);
        const edit = editOf(file, each);
        const full = parse(applyEdits(file, [edit]));
        file = reparse(file, edit);
        expect(JSON.stringify([file, withFixes(file)])).toBe(JSON.stringify([full, withFixes(full)]));
      }
    }),
    { seed: 2, numRuns: 250 * RUNS },
  );
});

test('an edit shares what it leaves alone', () => {
  const file = parse(LETTER + ACCOUNT);
  const at = { line: 8, character: 0 };
  const edited = reparse(file, { range: { start: at, end: at }, newText: '# new\n' });
  expect(edited.texts[0].lines[9].content).toBe(file.texts[0].lines[8].content);
  expect(edited.texts[1].revision).toBe(file.texts[1].revision);
});

test('any input gives problems that lie in the file, with fixes that apply', async () => {
  const heads = fc.constantFrom('', `${ORACC}1. `, `${CDLI}1. `, LETTER, FRAGMENT);
  await fc.assert(
    fc.property(heads, fc.oneof(noise(40), noise(8), fc.string({ unit: 'binary' })), (head, tail) => {
      const file = parse(head + tail);
      for (const { range, fixes } of withFixes(file)) {
        for (const { start, end } of [range, ...(fixes ?? []).flatMap((fix) => fix.edits.map((edit) => edit.range))]) {
          expect(start.character >= 0 && (start.line < end.line || start.character <= end.character)).toBe(true);
          expect(end.character).toBeLessThanOrEqual(file.rows[end.line].length);
        }
        for (const fix of fixes ?? []) applyEdits(file, fix.edits);
      }
    }),
    { seed: 3, numRuns: 3000 * RUNS },
  );
});

test.each([
  ['line', `1. ${'a '.repeat(10_001)}`],
  ['word', `1. ${'a-'.repeat(251)}`],
  ['lemma line', `1. a\n#lem: ${'u; '.repeat(7000)}`],
])('a %s past the limit is refused', (_, body) => {
  expect(problemsOf(ORACC + body).map(({ code }) => code)).toEqual(['too-long']);
});
