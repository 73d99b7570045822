import { describe, expect, it } from 'vitest';
import { parse } from '../../../server/src/atf/parse';
import { passagesOf } from '../../../server/src/translation/passages';

function passages(...rows) {
  const text = parse(['&X000001 = Test', '#project: test', '#atf: lang akk', '#atf: use unicode', ...rows].join('\n'))
    .texts[0];
  return passagesOf(text).map((lines) => lines.map((line) => line.label).join('+'));
}

const OPEN = '1. a-na {m}ṣil-la-a ša';
const CLOSE = '2. {uru}ar-zu-hi-na al-ta-par';

describe('passages', () => {
  it('join a clause up to its verb', () => {
    expect(passages('1. ina UGU ANŠE.MEŠ ša', '2. LUGAL be-li₂ iš-pur-an-ni', '3. a-na-ku at-ta-lak')[0]).toMatch(
      /^1\+2/,
    );
  });

  it('keep witnesses apart', () => {
    expect(passages('1. IGI {m}ṣil-la-a {lu₂}NAGAR', '2. IGI {m}ba-ni-i {lu₂}SIMUG')).toEqual(['1', '2']);
  });

  it('run on round the edge', () => {
    expect(passages('@obverse', OPEN, '@reverse', CLOSE)).toEqual(['o 1+r 2']);
  });

  it.each(['$ single ruling', '$ rest broken', '@envelope', '@seal 1', '@colophon', '@div part 2', '== %sux lugal'])(
    'end at %s',
    (row) => expect(passages(OPEN, row, CLOSE)).toHaveLength(2),
  );

  it('end where a seal does', () => {
    expect(passages('@seal 1', OPEN, '@reverse', CLOSE)).toHaveLength(2);
  });

  it('end at a change of language', () => {
    expect(passages(OPEN, '2. %sux lugal-e')).toEqual(['1', '2']);
  });

  it("follow the file's own labels, but not across a ruling", () => {
    const lines = ['1. IGI {m}ṣil-la-a', '2. IGI {m}ba-ni-i', '3. ša', '4. EN', '$ single ruling', '5. EN'];
    const block = ['@translation labeled en project', '@(1 - 2) Witnesses.', '', '@(3) Of', '', '@(4 - 5) lords.'];
    expect(passages(...lines, ...block)).toEqual(['1+2', '3', '4', '5']);
  });

  it('cover a text with no sentence end once, in short runs', () => {
    const found = passages(...Array.from({ length: 200 }, (_, at) => `${at + 1}. a-na ša ina`));
    expect(found.join('+')).toBe(Array.from({ length: 200 }, (_, at) => at + 1).join('+'));
    expect(Math.max(...found.map((labels) => labels.split('+').length))).toBeLessThanOrEqual(11);
  });
});
