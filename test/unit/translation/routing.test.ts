import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { parse } from '../../../server/src/atf/parse';
import { readSettings } from '../../../server/src/lsp/settings';
import { formatNamed } from '../../../server/src/translation/formats/named';
import { T5_BASE } from '../../../server/src/translation/models/catalogue';
import { routeOf } from '../../../server/src/translation/models/routing';
import { folderOf } from '../../../server/src/translation/models/store';
import { scratchFolder } from '../../cli/run';

function stretch(language, content) {
  const line = parse(`&X1 = T\n#atf: lang ${language}\n1. ${content}`).texts[0].lines.at(-1);
  return { language, lines: [line.content.words] };
}

describe('published formats', () => {
  test.each([
    ['ascii', 'sux', '3(ŋeš₂) ⸢ŋuruš⸣ [u₄] 2(diš)-še₃?', '3(gesz2) gurusz u4 2(disz)-sze3'],
    ['ascii', 'akk', '{1}{d}PA—ŠEŠ-ir ṭup-pí [x ...]', '{m}{d}PA-SZESZ-ir t,up-pi2 x ...'],
    ['unicode', 'akk', 'sza2 _e2-gal_#', 'ša₂ E₂-GAL'],
    ['t5base', 'akk', 'ša₂ {d}UTU', 'sza2 &obd&cbUTU'],
    ['t5base', 'hit', '{LÚ}SANGA ḫal-z[a-i] {d}IM', '&obLU&ac&cbSANGA h&bbal-za-i &obd&cbIM'],
    ['byt5', 'akk', 'KU₃.BABBAR-pi₂ [x x ...] bi₄-il₅', 'KÙ.BABBAR-pí <gap> bi4-il5'],
  ])('%s spells %s %s', (name, language, content, input) => {
    expect(formatNamed(name, '').input(stretch(language, content))).toBe(input);
  });

  test('output turns back into English', () => {
    expect(formatNamed('t5base', '').english('to S&cvamas&cv')).toBe('to Šamaš');
    expect(formatNamed('byt5', '').english('<big_gap> tin <gap>')).toBe('... tin ...');
  });
});

describe('routing', () => {
  beforeEach(() => vi.stubEnv('EMEBAL_HOME', scratchFolder()));
  afterEach(() => vi.unstubAllEnvs());

  const route = (language, model = {}) => routeOf(readSettings({ model }).settings.model, language);
  const inputFor = (language, model) => route(language, model).format.input(stretch(language, 'ša₂'));

  test('the bundled model takes Sumerian and Akkadian in any dialect, and nothing else', () => {
    for (const language of ['sux', 'sux-x-emesal', 'akk-x-oldass']) expect(route(language).name).toBe('compact');
    expect(route('uga-040').reason).toBe('The model was not trained on Ugaritic.');
    for (const language of ['elx', 'xhu', 'xlu', 'xht', 'qpc']) expect(route(language).reason).toMatch('not trained');
  });

  test('Hittite goes to the T5-base once that is installed', () => {
    expect(route('hit')).toEqual({ reason: expect.stringContaining(T5_BASE), downloadable: true });
    mkdirSync(folderOf(T5_BASE), { recursive: true });
    expect(route('akk').name).toBe('compact');
    const other = { name: scratchFolder(), prompt: 'mine: ', inputFormat: 'unicode' };
    expect(inputFor('hit', other)).toBe('translate Akkadian to English: s&cva&ac');
  });

  test('a model for one language is used for it alone', () => {
    const model = { byLanguage: { uga: scratchFolder() }, prompt: 'ug:' };
    expect(inputFor('uga', model)).toMatch(/^ug: /);
    expect(inputFor('akk', model)).toBe(inputFor('akk', {}));
  });

  test('a folder is known by what it holds, unless the user says', () => {
    const bytes = scratchFolder({ 'tokenizer_config.json': '{"tokenizer_class": "ByT5Tokenizer"}' });
    const clone = join(scratchFolder({ 'atf-to-english-t5base/config.json': '{}' }), 'atf-to-english-t5base');
    expect(inputFor('akk', { name: bytes })).toBe('šá');
    expect(inputFor('akk', { name: clone })).toBe('translate Akkadian to English: sza2');
    expect(inputFor('akk', { name: scratchFolder() })).toBe('sza2');
    expect(inputFor('akk', { name: scratchFolder({ 'training.json': '{}' }) })).toBe(inputFor('akk', {}));
    expect(inputFor('akk', { name: bytes, inputFormat: 'unicode', prompt: 'x: ' })).toBe('x: ša₂');
  });

  test('a missing model is named, with the way to get it', () => {
    expect(() => route('akk', { name: 'scribe/tiny' })).toThrow('emebal download scribe/tiny');
    expect(() => route('akk', { name: join(scratchFolder(), 'gone') })).toThrow(/no model folder at .*gone/);
  });
});
