/** Tiny models in the published models' formats, which cannot be downloaded here, learn a few lines by heart. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { knownModel, T5_BASE } from '../../server/src/translation/models/catalogue';
import { folderOf } from '../../server/src/translation/models/store';
import { emebal, jsonLines, scratchFolder } from '../cli/run';
import { train } from './train';

const HITTITE = [
  ['nu {URU}ḫa-at-tu-ši pa-it', 'He went to Ḫattuša.'],
  ['nu {URU}ne-e-ša ú-it', 'He came to Neša.'],
  ['nu wa-a-tar e-ku-ut', 'He drank water.'],
  ['LUGAL-uš e-ša', 'The king sits down.'],
];
const OLD_ASSYRIAN = [
  ['ṣú-ba-tí-a dí-in', 'Sell my cloths.'],
  ['a-na kà-ni-iš al-kà', 'Go to Kaneš.'],
  ['ṭup-pì [...] le-qé', 'Take my tablet ...'],
];

const atfOf = (language, pairs, translated) =>
  `&X000001 = Test\n#atf: lang ${language}\n` +
  pairs.map(([line, english], at) => `${at + 1}. ${line}\n${translated ? `#tr.en: ${english}\n` : ''}`).join('');

function memorise(language, pairs, out, ...flags) {
  const folder = scratchFolder({ 'lines.atf': atfOf(language, pairs, true) });
  const places = [folder, '--out', out, '--pairs', join(folder, 'pairs')];
  const recipe = '--scratch --shape 64,1,1 --epochs 200 --step-tokens 100 --rate 0.005 --dropout 0 --subword-dropout 0';
  for (const step of [['--prepare-only'], []]) {
    const run = train(...places, ...recipe.split(' '), ...flags, ...step);
    expect(run.status, run.stderr).toBe(0);
  }
}

async function translate(language, pairs, ...flags) {
  const input = atfOf(language, pairs, false);
  const { code, stdout, stderr } = await emebal(['translate', '-', '--format', 'json', ...flags], { input });
  expect(code, stderr).toBe(0);
  return jsonLines(stdout);
}

it('sends Hittite to the T5-base once it is installed, through its prompt and escapes', async () => {
  vi.stubEnv('EMEBAL_HOME', scratchFolder());
  expect((await translate('hit', HITTITE))[0].translation).toBeNull();
  const [folder, { prompt }] = [folderOf(T5_BASE), knownModel(T5_BASE)];
  memorise('hit', HITTITE, folder, '--input-format', 't5base', '--prompt', prompt, '--vocabulary', '200');
  const generation = join(folder, 'generation_config.json');
  const published = { early_stopping: true, no_repeat_ngram_size: 3, repetition_penalty: 1.2, max_new_tokens: 256 };
  writeFileSync(generation, JSON.stringify({ ...JSON.parse(readFileSync(generation, 'utf8')), ...published }));

  const results = await translate('hit', HITTITE);
  expect(results.map(({ translation }) => translation)).toEqual(HITTITE.map(([, english]) => english));
  expect(results[0].parts[0].input.startsWith(prompt)).toBe(true);
  expect(results[0].parts[0].output).toBe('He went to H&bbattus&cva.');
});

it('runs a ByT5 from a folder', async () => {
  const folder = join(scratchFolder(), 'byt5');
  memorise('akk', OLD_ASSYRIAN, folder, '--input-format', 'byt5', '--vocabulary', 'bytes');
  const results = await translate('akk', OLD_ASSYRIAN, '--model', folder);
  expect(results.map(({ translation }) => translation)).toEqual([
    'Sell my cloths.',
    'Go to Kaneš.',
    'Take my tablet [...]',
  ]);
  expect(results[2].parts[0].input).toContain('<gap>');
});
