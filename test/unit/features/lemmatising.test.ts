import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '../../../server/src/atf/checks/check';
import { applyEdits } from '../../../server/src/atf/edits';
import { parse, reparse } from '../../../server/src/atf/parse';
import { rowsOf } from '../../../server/src/atf/positions';
import { completeEntry } from '../../../server/src/features/lemmas/completion';
import { LemmaHints } from '../../../server/src/features/lemmas/hints';
import { describeLemmatisation, lemmatise } from '../../../server/src/features/lemmas/lemmatise';
import { nextUnknown, wordAndEntry } from '../../../server/src/features/lemmas/navigation';
import { WordGlosses } from '../../../server/src/features/word-glosses';
import { CDLI, marked, ORACC, workspaceOf } from './marked';

const HEAD = `${ORACC}#key: period=Neo-Assyrian\n#key: genre=letter\n`;
const shown = (file, { start, end }) => file.rows[start.line].slice(start.character, end.character);

function lemmatised(body: string, glosses = new WordGlosses(), head = HEAD) {
  const { file, range } = marked(head + body);
  const { edits } = lemmatise(file, glosses, body.includes('‸') ? rowsOf(range) : undefined);
  return applyEdits(file, edits).slice(head.length);
}
const entries = (line: string, glosses?, head?) => lemmatised(`1. ${line}`, glosses, head).split('#lem: ')[1];

describe('lemmatising', () => {
  test('writes one entry for each word', () => {
    expect(entries('a-na LUGAL 5 [x ...] zu-qa-zu-qa {m}zu-qa-zu-qa 16-KAM₂')).toBe(
      'ana[to]PRP; šarru[king]N; n; u; u; X; PN; n',
    );
    expect(entries('a-na : <<la>> ($blank$) <LUGAL> MIN<(a-na)>')).toBe('ana[to]PRP; šarru[king]N; ana[to]PRP');
    expect(entries('{lu₂}GAL--ki-ṣir')).toMatch(/^rabû\[[^&]*&kiṣru\[/);
    expect(entries('3(disz) udu', undefined, CDLI)).toBe('n; udu[sheep]N');
  });

  test('writes the sense, as ORACC’s short form has it', () => {
    expect(entries('ARAD-ka LUGAL ša il-lik-u-ni E₂ ša ina')).toMatch(
      /^ardu\[servant\]N; šarru\[king\]N; ša\[who\]REL; .*; ša\[which\]REL/,
    );
  });

  test('never writes a guess as fact', () => {
    expect(entries('ṭup-pi₂-ku-nu-ma')).toMatch(/^ṭuppu\[.*\]N\|X$/);
    expect(entries('aṭ-ṭar-da-ak-kum hello world said it')).toBe('X; X; X; X; X');
    expect(entries('{uru}zu-qa-zu {d}zu-qa-zu {f}zu-qa-zu')).toBe('GN; DN|X; PN|X');
  });

  test('tells a man from the god in his name', () => {
    const head = '&P900001 = Letter\n#atf: lang akk\n#key: period=Old Babylonian\n#key: genre=letter\n';
    expect(entries('{d}marduk {d}suen-i-din-nam-ma {d}marduk-mu-sza-lim ib-ni-{d}marduk', undefined, head)).toMatch(
      /^Marduk\[1\]DN; S.n-iddinam?\[1\]PN\|X; PN\|X; PN\|X$/,
    );
  });

  test('does not learn from its own guesses', () => {
    const { workspace } = workspaceOf({ 'b.atf': `${ORACC}1. zu-qa-zu-qa\n#lem: zuqu[a bird]N|X` });
    expect(entries('zu-qa-zu-qa', new WordGlosses(workspace))).toBe('X');
  });

  test('leaves a syllable beside a break alone, unless it is a common word', () => {
    expect(entries('[x] bi [x] la [x]')).toBe('u; u; u; lā[not]MOD; u');
  });

  test('keeps to a selection, and never replaces an entry', () => {
    const body = '1. a-na\n2. ‸LUGAL\n#lem: X\n3. LUGAL\n#lem:\n4. a-na\n‸5. a-na';
    expect(lemmatised(body)).toBe(
      '1. a-na\n2. LUGAL\n#lem: X\n3. LUGAL\n#lem: šarru[king]N\n4. a-na\n#lem: ana[to]PRP\n5. a-na',
    );
  });

  test('puts each #lem: where ORACC wants it', () => {
    expect(lemmatised('1. a-na\n LUGAL\n=: na a LUGAL\n== %sux lugal\n#tr: to the king\n2.\n')).toBe(
      '1. a-na\n LUGAL\n=: na a LUGAL\n#lem: ana[to]PRP; šarru[king]N\n== %sux lugal\n#lem: lugal[king]N\n#tr: to the king\n2.\n',
    );
    expect(lemmatised('1. a-na LUGAL\n=. ana šarri')).toBe(
      '1. a-na LUGAL\n=. ana šarri\n#lem: ana[to]PRP; šarru[king]N|X',
    );
    expect(lemmatised('1. a-na\n@translation parallel en project\n1. To')).toMatch(/project\n1\. To$/);
  });

  test('does not run into a pasted line that is indented', () => {
    expect(lemmatised('  a-na\n  LUGAL', undefined, '')).toBe(
      '  a-na\n#lem: ana[to]PRP\n\n  LUGAL\n#lem: šarru[king]N',
    );
  });

  test.each(['\r\n', '\r'])('keeps the line ending %j', (eol) => {
    const head = HEAD.replaceAll('\n', eol);
    expect(lemmatised(`1. a-na${eol}2. LUGAL`, undefined, head)).toBe(
      ['1. a-na', '#lem: ana[to]PRP', '2. LUGAL', '#lem: šarru[king]N'].join(eol),
    );
  });

  test('follows the workspace’s entries, less what belongs to one place', () => {
    const lemmas = '#lem: ina[in+=concerning]PRP$; !malku[prince]N$malki +.; Sin[moon]DN; n; X';
    const { workspace } = workspaceOf({ 'b.atf': `${ORACC}1. ina LUGAL 30 15 a-na\n${lemmas}` });
    const glosses = new WordGlosses(workspace);
    workspace.glossaries.set(
      'akk.glo',
      '@lang akk\n@entry zuqazuqu [a bird] N\n@form zu-qa-zu-qa $zuqazuqa\n@end entry',
    );
    expect(entries('ina LUGAL# 30 15 a-na zu-qa-zu-qa', glosses)).toBe(
      'ina[in]PRP$; malku[prince]N$malki; Sin[moon]DN; n; ana[to]PRP; zuqazuqu[a bird]N$zuqazuqa',
    );
  });

  test('leaves eBL alone, and says why', () => {
    const result = lemmatise(parse('1. a-na LUGAL', { dialect: 'ebl' }), new WordGlosses());
    expect(result.edits).toEqual([]);
    expect(describeLemmatisation(result)).toContain('eBL');
  });

  test('only ever adds valid #lem: lines, once', async () => {
    const word = fc.constantFrom(
      ...'a-na LUGAL x [...] 3 {d}30 <<la>> : %sux lugal-e %hit nu-uš-ši da-a-i %akk E₂--DINGIR-MEŠ iš-pur-am-ma ($vacat$) MIN<(ša)> & ki-i'.split(
        ' ',
      ),
    );
    const line = fc.array(word, { maxLength: 7 }).map((words) => words.join(' '));
    const errors = (file) => check(file).filter(({ code }) => code.includes('lemma'));
    const property = fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
      const body = lines.map((each, at) => `${at + 1}. ${each}`).join('\n');
      const result = lemmatised(body);
      expect(result.replace(/\n#lem: .*/g, '')).toBe(body);
      expect(errors(parse(HEAD + result))).toEqual([]);
      expect(lemmatised(result)).toBe(result);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('an entry', () => {
  test('lights up with its word', () => {
    for (const body of [
      '1. <<la>> a-na LU‸GAL\n#lem: u; šarru[king]N',
      '1. <<la>> a-na LUGAL\n#lem: u; šar‸ru[king]N',
    ]) {
      const { file, position } = marked(HEAD + body);
      expect(wordAndEntry(file, position).map((range) => shown(file, range))).toEqual(['LUGAL', 'šarru[king]N']);
    }
  });

  test('that is X is found in turn, round the end of the file', () => {
    const file = parse('1. a ba\n#lem: X; Xu[1]PN\n2. ba ba\n#lem: u; X +.');
    const first = nextUnknown(file, { line: 0, character: 0 });
    const second = nextUnknown(file, first.end);
    expect([first.start, second.start]).toEqual([
      { line: 1, character: 6 },
      { line: 3, character: 9 },
    ]);
    expect(nextUnknown(file, second.end)).toEqual(first);
    expect(nextUnknown(parse('1. X'), first.start)).toBeUndefined();
  });

  test.each([
    ['#lem:‸', '#lem: ana[to]PRP'],
    ['#lem: u; ‸', '#lem: u; šarru[king]N'],
    ['#lem: u;‸', '#lem: u; šarru[king]N'],
    ['#lem: u; sar‸', '#lem: u; šarru[king]N'],
    ['#lem: u; X‸ +.', '#lem: u; šarru[king]N +.'],
    ['#lem: an‸a[a b]PRP; u', '#lem: ana[to]PRP; u'],
    ['#lem: u; u; ‸', undefined],
  ])('is completed at %s', (typed, expected) => {
    const { file, position } = marked(`${HEAD}1. a-na LUGAL\n${typed}`);
    const [item] = completeEntry(file, position, new WordGlosses());
    expect(item && applyEdits(file, [item.textEdit]).split('\n').at(-1)).toBe(expected);
  });
});

describe('a hint', () => {
  function editor(body: string) {
    let file = parse(HEAD + body);
    const hints = new LemmaHints(file, new WordGlosses());
    const apply = (edit) => {
      file = reparse(file, edit);
      hints.changed(file);
    };
    return {
      hints,
      apply,
      file: () => file,
      /** Replaces a piece of the text, and gives the entries that then have a hint. */
      type(old: string, newText: string) {
        const line = file.rows.findLastIndex((row) => row.includes(old));
        const character = file.rows[line].indexOf(old);
        apply({ range: { start: { line, character }, end: { line, character: character + old.length } }, newText });
        return hints.problems().map(({ range }) => shown(file, range));
      },
    };
  }
  const BODY = '1. a-na LUGAL x\n#lem: ana[to]PRP; šarru[king]N; u';

  test('marks an entry whose word has become another, until either is mended', () => {
    const { type } = editor(BODY);
    expect(type('LUGAL', 'DUMU')).toEqual(['šarru[king]N']);
    expect(type(' x', ' ina')).toEqual(['šarru[king]N', 'u']);
    expect(type('1. ', '0. ki\n1. ')).toEqual(['šarru[king]N', 'u']);
    expect(type('; u', '; ina[in]PRP')).toEqual(['šarru[king]N']);
    expect(type('DUMU', 'LUGAL')).toEqual([]);
  });

  test('outlasts the word’s being deleted and typed anew, and has a fix', () => {
    const { type, hints, apply, file } = editor(BODY);
    expect(type('LUGAL', '')).toEqual([]);
    expect(type('a-na ', 'a-na DUMU')).toEqual(['šarru[king]N']);
    apply(hints.problems()[0].fixes()[0].edits[0]);
    expect(file().rows.at(-1)).toBe('#lem: ana[to]PRP; māru[son]N; u');
    expect(hints.problems()).toEqual([]);
  });

  test('is not raised by damage marks or another spelling of the lemma', () => {
    const { type } = editor(BODY);
    expect(type('a-na L', '[a]-na# L')).toEqual([]);
    expect(type('LUGAL', 'MAN')).toEqual([]);
  });

  test('marks a guess, also in a file that has just been opened, and accepts it', () => {
    const { hints, apply, file } = editor('1. a-na ṭup-pi₂-ku-nu-ma\n#lem: ana[to]PRP; ṭuppu[tablet]N|X +.');
    expect(hints.problems()).toMatchObject([{ code: 'guessed-lemma' }]);
    apply(hints.problems()[0].fixes()[0].edits[0]);
    expect(file().rows.at(-1)).toBe('#lem: ana[to]PRP; ṭuppu[tablet]N +.');
    expect(hints.problems()).toEqual([]);
  });
});
