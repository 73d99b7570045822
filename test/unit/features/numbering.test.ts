import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../../server/src/atf/edits';
import { numberAfterEnter, withdrawal } from '../../../server/src/features/next-number';
import { renumbering } from '../../../server/src/features/rewriting';
import { marked, ORACC } from './marked';

describe('Enter', () => {
  function entered(fixture: string): string {
    const { file, position } = marked(fixture);
    return applyEdits(file, [numberAfterEnter(file, position) ?? []].flat());
  }

  test.each([
    ['9. a-na', '10. '],
    ["4'. a-na", "5'. "],
    ['4′.\ta-na', '5′.\t'],
    ['a+4. a-na', 'a+5. '],
    ['4a. a-na', '4b. '],
    ["4b'. a-na", "5'. "],
    ['4-5. a-na', '6. '],
    ['2.7′. a-na', '2.8′. '],
    ['009. a-na', '010. '],
    ['1. a-na\n#lem: ana[to]PRP\n#tr.en: to\n# a comment', '2. '],
    ['1. a-na\n$ single ruling', '2. '],
    ['1. a-na\n$ rest broken', ''],
    ['1. a-na\n@reverse', ''],
    ['1. a-na\n', ''],
    ['1. a-na\n@translation parallel en project\n1. To', ''],
  ])('after %j gives %j', (before, number) => {
    expect(entered(`${ORACC}${before}\n‸`)).toBe(`${ORACC}${before}\n${number}`);
  });

  test('follows the numbers of a printed edition', () => {
    expect(entered('Vs. II 4′ nu-uš-ša-an\n‸')).toBe('Vs. II 4′ nu-uš-ša-an\nVs. II 5′ ');
  });

  test('numbers the second half of a split line', () => {
    expect(entered(`${ORACC}1. a-na\n‸ LUGAL`)).toBe(`${ORACC}1. a-na\n2. LUGAL`);
  });

  test.each(['1. a-na\n‸\n#lem: ana[to]PRP', '1. a-na\n\n‸2. LUGAL', '1. a-na\n‸#note: x'])(
    'leaves %j alone',
    (text) => {
      expect(entered(ORACC + text)).toBe(ORACC + text.replace('‸', ''));
    },
  );

  test.each([
    ['2. \n‸', '\n', ''],
    ['2. @‸', '@', '@'],
    ['2. $‸', '$', '$'],
    ['2. a#‸', '#', '2. a#'],
    ['2. a\n‸', '\n', '2. a\n'],
  ])('and then %j takes the number back only if it is not needed', (typed, key, expected) => {
    const first = marked(`${ORACC}1. a\n‸`);
    const { file, position } = marked(`${ORACC}1. a\n${typed}`);
    const edit = withdrawal(file, numberAfterEnter(first.file, first.position), position, key);
    expect(applyEdits(file, edit ? [edit] : [])).toBe(`${ORACC}1. a\n${expected}`);
  });
});

describe('renumbering', () => {
  function renumbered(fixture: string): string {
    const { file, range } = marked(fixture);
    return applyEdits(file, renumbering(file, range).edits);
  }
  const text = (numbers: string) =>
    ORACC +
    numbers
      .split(' ')
      .map((each) => ({ r: '@reverse', $: '$ 2 lines broken', '-': '$ single ruling' })[each] ?? `${each}. a`)
      .join('\n');

  test.each([
    ['1 2 2 3 7', '1 2 3 4 5'],
    ['1 1 - 2 r 1 3', '1 2 - 3 r 1 2'],
    ['1 2 3 3 r 4 5', '1 2 3 4 r 5 6'],
    ['1 2 2 3 $ 6 8', '1 2 3 4 $ 7 8'],
    ["1 1 $ 1' 1' $ 1'' 3''", "1 2 $ 1' 2' $ 1'' 2''"],
    ['1 1 2 2a 2b 3a 3b 4-5 6', '1 2 3 3a 3b 4a 4b 5-6 7'],
    ['45 47 a+1 a+3', '45 46 a+1 a+2'],
    ['1 1.a 1.b1 3.a 3.b', '1 1.a 1.b1 2.a 2.b'],
  ])('%s becomes %s', (before, after) => {
    expect(renumbered(text(before))).toBe(text(after));
    expect(renumbered(text(after))).toBe(text(after));
  });

  test('translations follow, and their prose stays', () => {
    const edition = (a, b) =>
      `${ORACC}@obverse\n1. a\n${a}. b\n#note: @notelabel{o ${a}} 5\n${b}′. c\n@reverse\n5. d\n` +
      `@translation labeled en project\n@(o 1 - o ${a}) 5 sheep @lab{${a}}\n$@(o ${a}) (Break)\n@label ${b}\nPage 5\n\n@(r 5) Five\n` +
      `@translation parallel de project\n@obverse\n${a}. 5 Schafe\n@reverse\n5. Fünf`;
    expect(renumbered(edition(5, 6).replace('@reverse\n5. d', '@reverse\n$ broken\n5. d'))).toBe(
      edition(2, 3).replace('@reverse\n5. d', '@reverse\n$ broken\n5. d'),
    );
  });

  test('a repeated label goes to the line that was pushed down, and says so', () => {
    const { file, range } = marked(`${ORACC}1. a\n2. new\n2. old\n@translation labeled en project\n@(1) A\n\n@(2) Old`);
    const { edits, message } = renumbering(file, range);
    expect(applyEdits(file, edits)).toContain('2. new\n3. old\n@translation labeled en project\n@(1) A\n\n@(3) Old');
    expect(message).toContain('the label 2');
  });

  test('only the selection, or else the text at the cursor, changes', () => {
    expect(renumbered(`${ORACC}1. a\n‸5. a\n5. a\n‸9. a`)).toBe(`${ORACC}1. a\n5. a\n6. a\n9. a`);
    expect(renumbered(`${ORACC}1. a\n3. a\n${ORACC}1. a‸\n3. a`)).toBe(`${ORACC}1. a\n3. a\n${ORACC}1. a\n2. a`);
  });

  test('bare lines get numbers', () => {
    expect(renumbered('um-ma Pu-šu-ke-en₆-ma\r\n2 ma-na KÙ.BABBAR')).toBe(
      '1. um-ma Pu-šu-ke-en₆-ma\r\n2. 2 ma-na KÙ.BABBAR',
    );
    expect(renumbered(`${ORACC}1. a\ni-na\n2. a`)).toBe(`${ORACC}1. a\n2. i-na\n3. a`);
  });
});
