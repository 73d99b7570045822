import { describe, expect, test } from 'vitest';
import { completeWord } from '../../../server/src/features/word-completion';
import { WordGlosses } from '../../../server/src/features/word-glosses';
import { wordHover } from '../../../server/src/features/word-hover';
import { CDLI, marked, ORACC, workspaceOf } from './marked';

const LETTER = `${ORACC}#key: period=Neo-Assyrian\n#key: genre=letter\n`;

function markdown(fixture: string, glosses = new WordGlosses()) {
  const { file, position } = marked(fixture);
  return wordHover(file, position, glosses)?.markdown;
}
const hover = (fixture: string, glosses?) => markdown(fixture, glosses)?.replaceAll('\\', '');
const headline = (fixture: string, glosses?) => hover(fixture, glosses).split('  \n')[0].split('\n')[0];

describe('the hover on a word', () => {
  test('gives its lemma, its signs and the kind of text', () => {
    const shown = hover(`${LETTER}1. a-na ⸢LU‸GAL⸣`);
    expect(shown).toMatch(/^\*\*šarru\*\* “king” · noun · attested [\d,]+ times/);
    expect(shown).toContain('LUGAL is a logographic writing of Akkadian *šarru*');
    expect(shown).toMatch(/𒈗 LUGAL {2}\n\*\*LUGAL\*\*: also šar₃.* · MZL266/);
    expect(shown).toContain('Neo-Assyrian (from the file) · letter (from the file)');
  });

  test('says what is guessed or set', () => {
    expect(hover('1. 3(disz) u‸du niga\n2. szu ba-ti')).toContain('Sumerian (guessed) · Ur III (inferred)');
    const chosen = new WordGlosses(undefined, () => ({ period: 'Late Babylonian', genre: 'astronomical' }));
    expect(hover(`${ORACC}1. Š‸E`, chosen)).toMatch(/^\*\*Addaru.*astronomical \(from your settings\)/s);
    expect(headline(`${LETTER}1. ṭup-pi₂-ku-nu-m‸a`)).toContain('a guess');
    expect(headline('#atf: lang hit\n1. pa-iz-z‸i')).toContain('model-labelled');
    expect(headline(`${LETTER}1. zu-qa-zu-q‸a`)).toContain('No edition');
  });

  test('explains determinatives, numerals and verbs', () => {
    expect(hover(`${LETTER}1. {m}{d}PA-zu-zu-b‸a`)).toContain('{m} marks a man’s name; {d} marks a god');
    expect(headline(`${CDLI}1. 3(ge‸sz2) 2(u) udu`)).toBe('**200**');
    expect(hover('#atf: lang ob\n1. at,-t,ar-d‸am')).toMatch(/^\*\*ṭarādu.*an analysis.*Analysis: \*aṭṭardam/s);
  });

  test('weighs the words around it', () => {
    expect(headline(`${LETTER}1. ina UGU š‸a\n2. iš-pur-an-ni`)).toContain('relative pronoun');
    expect(headline(`${LETTER}1. DUMU š‸a LUGAL`)).toContain('“of”');
    expect(headline(`${ORACC}#key: genre=legal\n1. ina IG‸I {m}ab-ba`)).toContain('pān');
  });

  test('reads a ditto as its expansion', () => {
    expect(headline(`${LETTER}1. MI‸N<(i-qab-bi)>`)).toContain('qabû');
  });

  test.each(['1. [x ‸x]', '1. [.‸..]', '1‸. a-na', '# a-‸na', '@obv‸erse'])('is absent at %s', (line) => {
    expect(hover(ORACC + line)).toBeUndefined();
  });

  test('shows a user’s text as text', () => {
    const shown = markdown(`${ORACC}1. a-‸na\n#lem: ana[<img src=x> *bold* $(zap) https://a.b]PRP`);
    expect(shown).toContain('\\<img src=x\\> \\*bold\\* \\$(zap) https:');
  });
});

describe('the scholar’s own lemmas', () => {
  const GLOSSARY =
    '\ufeff@lang akk\r\n@entry malku [prince] N\r\n@form LUGAL $malku\r\n@form zu-qa $zuqa\r\n@end entry\r\n';

  test('come first: the line’s, the workspace’s texts’, its glossaries’, then the tables’', () => {
    const { workspace, open } = workspaceOf({});
    const glosses = new WordGlosses(workspace);
    const first = (lemmas = '') => headline(`${ORACC}1. LU‸GAL\n${lemmas}`, glosses);
    expect(first()).toContain('šarru');
    workspace.glossaries.set('akk.glo', GLOSSARY);
    expect(first()).toMatch(/malku.*from your glossary/);
    open('b.atf', `${ORACC}1. _lugal#_ [LUGAL]\n#lem: rubû[ruler]N; rubû[ruler]N +.`);
    expect(first()).toMatch(/rubû.*2 times in your texts/);
    expect(first('#lem: bēlu[lord]N')).toMatch(/bēlu.*#lem/);
    expect(first('#lem: X')).toContain('rubû');
    open('b.atf', `${ORACC}1. LUGAL`);
    workspace.glossaries.clear();
    expect(first()).toContain('šarru');
  });

  test('get their lemma and count from the tables where the entry is a short one', () => {
    expect(headline(`${LETTER}1. LU‸GAL\n#lem: šarri[king]N`)).toMatch(/šarri.*lemma \*šarru\*.*attested/);
  });

  test('are not trusted where words and entries do not pair off', () => {
    expect(headline(`${LETTER}1. a-‸na LUGAL\n#lem: šarri[king]N`)).toMatch(/^\*\*ana/);
  });
});

describe('completion of a word', () => {
  function completed(fixture: string) {
    const { file, position } = marked(fixture);
    return completeWord(file, position, new WordGlosses()).map(({ textEdit: { range, newText }, labelDetails }) => {
      const row = file.rows[position.line];
      return [row.slice(3, range.start.character) + newText + row.slice(range.end.character), labelDetails.description];
    });
  }

  test('goes by frequency and language, with the meaning', () => {
    expect(completed(`${LETTER}1. a-n‸`)[0]).toEqual(['a-na', 'to']);
    expect(completed(`${LETTER}1. {d}‸`)).toContainEqual(['{d}AMAR.UTU', 'Marduk']);
    expect(completed(`${CDLI}1. dub-‸`)[0]).toEqual(['dub-sar', 'scribe']);
  });

  test('spells as the text does, and leaves what is typed alone', () => {
    const forms = (fixture) => completed(fixture).map(([form]) => form);
    expect(forms('&P900001 = A\n#atf: lang akk\n1. [qi2]-b‸')).toContain('[qi2]-bi2-ma');
    expect(forms('&P900001 = A\n#atf: lang akk\n1. _e2-g‸_')[0]).toBe('_e2-gal_');
    expect(forms('#atf: lang oa\n1. ṭup-pá-‸')).toContain('ṭup-pá-am');
    for (const form of forms(`${LETTER}1. a-‸`)) expect(form).toMatch(/^a-[^A-Z]*$/);
  });

  test.each(['1. ‸', '1. a‸', '1. a-n‸a-ku', '1. x-n‸', '1. {d‸}', '1. a-na ‸', '# a-n‸'])(
    'offers nothing at %s',
    (line) => {
      expect(completed(LETTER + line)).toEqual([]);
    },
  );
});
