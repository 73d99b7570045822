import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ModelError } from '../../../server/src/errors';
import { isDoubtful } from '../../../server/src/translation/shades';
import { Translator } from '../../../server/src/translation/translator';
import { CHOICE, hypothesis, linesOf, scripted, tablet, translated } from './scripted';

const english = async (line: string, said: string, language?: string) =>
  (await translated(line, [said], language)).english;

describe('what gets no English', () => {
  test.each([
    ['[...]', 'Nothing legible'],
    ['x x [x x]', 'Nothing legible'],
    ['[x x] ma [x x]', 'scraps'],
    ['[...]-šu-nu x [...]', 'scraps'],
    ['[x x] {lu₂}x [x]', 'scraps'],
    ['($ blank space $)', 'no signs'],
  ])('%s', async (line, reason) => {
    expect(await translated(line, ['the king'])).toMatchObject({
      english: null,
      reason: expect.stringContaining(reason),
      parts: [],
    });
  });

  test.each(['[x x] LUGAL [x x]', '[...] a-na [...]', '[x] 5 [x]', 'ma'])('but %s goes to the model', async (line) => {
    expect((await translated(line, ['something'])).parts).toHaveLength(1);
  });

  test('a language that the model was not trained on', async () => {
    expect(await translated('a-ta-na', ['king'], 'uga')).toMatchObject({ english: null, untrained: true, parts: [] });
    expect(await translated('nu LUGAL-uš', ['king'], 'hit')).toMatchObject({ english: null, downloadable: true });
  });

  test('English that is all gap', async () => {
    expect(await translated('ta-ri-ma-ki', ['…'])).toMatchObject({ english: null, parts: [{ output: '…' }] });
  });
});

describe('what is not on the clay', () => {
  test.each([
    ['a-na LUGAL EN-ia', 'To [ the king], my lord', 'To the king, my lord'],
    ['a-na LUGAL# ⸢EN⸣-ia', 'To the king, [ my lord', 'To the king, my lord'],
    ['[a-na LUGAL EN-ia]', 'To [ the king], my lord', '[To the king, my lord]'],
    ['[a-na LUGAL] EN-ia', 'To the king], my lord', '[To the king], my lord'],
    ['a-na LUGAL [EN-ia]', 'To the king, my lord', 'To the king, [my lord]'],
    ['[a-na] LUGAL [EN-ia]', '[ To] the king, my lord', '[To] the king, my [lord]'],
    ['[x x x] EN-ia', '[ To the king], my lord', '[...], my lord'],
    ['[x x] LUGAL EN-ia', '[… the king], my lord', '[...] the king, my lord'],
    ['[x x] LUGAL [x x]', 'the king', '[...] the king [...]'],
    ['LUGAL [x x]', 'the king …', 'the king [...]'],
    ['LUGAL x x', 'the king […]', 'the king ...'],
    ['a-na <LUGAL> EN-ia', 'To the king, my lord', 'To ⟨the king⟩, my lord'],
    ['a-na LUGAL? EN-ia', 'To the king, my lord', 'To the king(?), my lord'],
    ['a-na LUGAL EN-<ia>', 'To the king, my lord', 'To the king, my lord'],
    ['2 UDU MIN', '2 sheep', '2 sheep ditto'],
  ])('%s', async (line, said, shown) => {
    expect(await english(line, said)).toBe(shown);
  });

  test('removed words never reach the model', async () => {
    expect((await translated('a-na <<DUMU>> LUGAL', ['To the king'])).parts[0].input).not.toContain('DUMU');
  });

  test('brackets are flat and balanced whatever the model says', async () => {
    const word = fc.constantFrom(
      'a-na',
      'LUGAL',
      '[EN-ia]',
      '[...]',
      'x',
      '<DUMU>',
      '[E₂?]',
      'MIN',
      'ša-[x]',
      'ṭup-[pi]',
    );
    const token = fc.constantFrom('[', ']', 'king', 'the', 'lord,', '…', 'son', '[…]', 'house]', '[to');
    const property = fc.asyncProperty(
      fc.array(word, { minLength: 1, maxLength: 6 }),
      fc.array(token, { minLength: 1, maxLength: 9 }),
      async (words, tokens) => {
        const shown = (await english(words.join(' '), tokens.join(' '))) ?? '';
        expect(shown).toMatch(words.join('').includes('[') ? /^[^[\]]*(\[[^[\]]+\][^[\]]*)*$/ : /^[^[\]]*$/);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describe('a formula that the line only starts', () => {
  test('is left open after a preposition', async () => {
    expect(await english('lu-u DI-mu a-na', 'Good health to the king!')).toBe('Good health to');
    expect(await english('a-na', 'something else')).toBe('something else');
  });
});

describe('loops and length', () => {
  test('a hypothesis that loops gives way to one that does not', async () => {
    const result = await translated('LUGAL dan-nu', ['strong king, strong king, strong king', 'strong king']);
    expect(result).toMatchObject({ english: 'strong king', alternatives: [] });
    expect(result.parts[0].output).toBe('strong king, strong king, strong king');
  });

  test('with no other, the repeats are cut and it says so', async () => {
    const result = await translated('LUGAL dan-nu', ['the king of the land of the land of the land, the strong']);
    expect(result).toMatchObject({ english: 'the king of the land, the strong', shade: 'poor' });
    expect(result.reasons.join()).toContain('repeated itself');
  });

  test('what the source repeats may be repeated', async () => {
    expect(await english('LUGAL LUGAL LUGAL', 'king, king, king')).toBe('king, king, king');
    expect(await english('LUGAL LUGAL LUGAL', 'king, king, king, king, king')).toBe('king, king, king');
  });

  test('English that does not end is marked as cut short', async () => {
    const result = await translated('LUGAL dan-nu', [hypothesis('the strong', -0.05, false)]);
    expect(result).toMatchObject({ english: 'the strong ...', shade: 'poor' });
    expect(result.reasons.join()).toContain('cut short');
  });

  test('a line that is too long for the model is split between words, and none is lost', async () => {
    const words = Array.from({ length: 150 }, (_, at) => ['a-na', 'LUGAL', 'EN-ia', 'ṭup-pi', 'DUMU'][at % 5]);
    const { parts } = await translated(words.join(' '), (input) =>
      input.length > 100 ? [] : [`${input.length} words`],
    );
    expect(parts.every(({ input }) => input.length <= 100)).toBe(true);
    expect(parts.map(({ input }) => input.replace('akk: ', '')).join(' ')).toBe(words.join(' '));
  });

  test('one word that is too long gets a reason', async () => {
    expect(await translated('a-na-ku', [])).toMatchObject({ english: null, reason: expect.stringContaining('longer') });
  });
});

describe('names, numbers and negation', () => {
  test('the hypothesis with the right number wins', async () => {
    const result = await translated('3(u) 7(diš) udu', ['47 sheep', '37 sheep'], 'sux');
    expect(result).toMatchObject({ english: '37 sheep', doubts: [], parts: [{ output: '47 sheep' }] });
  });

  test('a wrong number is put right', async () => {
    expect(await english('4(geš₂) 3(u) 7(diš) udu', '147 sheep', 'sux')).toBe('277 sheep');
  });

  test('a number that the source lacks is marked, and lowers the confidence', async () => {
    const [wrong, right] = await Promise.all([
      translated('udu niga', ['12 fattened sheep'], 'sux'),
      translated('udu niga', ['fattened sheep'], 'sux'),
    ]);
    expect(wrong.doubts).toEqual([{ start: 0, end: 2, kind: 'number' }]);
    expect(wrong.confidence).toBeLessThan(right.confidence);
  });

  test('a lost "not" is doubtful', async () => {
    expect(isDoubtful((await translated('LUGAL la il-li-ka', ['The king came.'])).shade)).toBe(true);
  });
});

describe('confidence', () => {
  test('an unlikely word is marked where it stands in the English', async () => {
    const { english, doubts, reasons } = await translated('[a-na] LUGAL EN-ia', ['[ To] the ~ruler, my lord']);
    expect(doubts.map(({ start, end }) => english.slice(start, end))).toEqual(['ruler']);
    expect(reasons).toContain('two of five signs restored');
  });

  test.each(['the quick brown fox jumps over', 'qwrt-zxv plgh-mnb', 'Das ist kein Akkadisch'])(
    '%s never looks confident, however sure the model is',
    async (line) => {
      expect((await translated(line, [hypothesis('the king of the land', -0.001)])).shade).toBe('poor');
    },
  );

  test('nor does English that leaves much out', async () => {
    const { shade, reasons } = await translated('a-na LUGAL EN-ia ARAD-ka lu DI-mu a-na LUGAL', ['king']);
    expect([isDoubtful(shade), reasons.join()]).toEqual([true, expect.stringContaining('left out')]);
  });

  test('nor does an Old Babylonian letter', async () => {
    const source = tablet(['a-na a-wi-lim qi₂-bi₂-ma', 'um-ma a-hu-ka-a-ma', 'ṭup-pi₂ ta-am-ma-ru'], 'akk-x-oldbab');
    const translator = new Translator(
      CHOICE,
      scripted(() => [hypothesis('Speak to the man', -0.001)]),
    );
    const [{ shade, reasons }] = await translator.translate(linesOf(source));
    expect(isDoubtful(shade)).toBe(true);
    expect(reasons.join()).toContain('Old Babylonian letter');
  });

  test('alternatives are distinct in their words, and marked like the English', async () => {
    const { alternatives } = await translated('[a-na LUGAL]', [
      'To the king',
      'to the king,',
      'To the',
      'For the king',
    ]);
    expect(alternatives).toEqual(['[For the king]']);
  });
});

describe('around the engine', () => {
  test('repeated lines are translated once', async () => {
    const engine = scripted((input) => [input]);
    await new Translator(CHOICE, engine).translate(linesOf(tablet(['a-na LUGAL', 'EN-ia', 'a-na LUGAL#'])));
    expect(engine.calls.flat()).toEqual(['akk: a-na LUGAL', 'akk: EN-ia']);
  });

  test('each language of a line is read in its own call', async () => {
    const result = await translated(
      'lugal-e %akk a-na ma-ti',
      (input) => [input.startsWith('sux') ? 'king' : 'to the land'],
      'sux',
    );
    expect(result.english).toBe('king; to the land');
    expect(result.parts.map(({ language }) => language)).toEqual(['sux', 'akk']);
  });

  test('the cache gives the same translation, with brackets worked out anew, and no call', async () => {
    const engine = { ...scripted(() => [hypothesis('a cached ~king', -0.123456789)]), cache: true };
    const units = linesOf(tablet(['LUGAL ka-ši-id-tu', 'LUGAL? ka-ši-id-tu']));
    const first = await new Translator(CHOICE, engine).translate(units);
    expect(await new Translator(CHOICE, engine).translate(units)).toEqual(first);
    expect(first[1].english).toContain('(?)');
    expect(engine.calls).toHaveLength(1);
  });

  test('a failure is not remembered', async () => {
    let broken = true;
    const translator = new Translator(
      CHOICE,
      scripted(() => (broken ? Promise.reject(new ModelError('down')) : ['king'])),
    );
    const units = linesOf(tablet('LUGAL'));
    await expect(translator.translate(units)).rejects.toThrow('down');
    broken = false;
    expect(await translator.translate(units)).toMatchObject([{ english: 'king' }]);
  });
});
