import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { check } from '../../server/src/atf/checks/check';
import { applyEdits } from '../../server/src/atf/edits';
import { parse } from '../../server/src/atf/parse';
import { entriesOf, glossOfEntry, isGuessed, reusable } from '../../server/src/features/lemmas/entries';
import { lemmatise } from '../../server/src/features/lemmas/lemmatise';
import { WordGlosses } from '../../server/src/features/word-glosses';
import { installed } from '../../server/src/folders';
import { signCheck } from '../../server/src/lexicon/sign-check';
import { edition, leaveOut, sameGuideWord, share } from './lemmatised';

beforeAll(() => leaveOut('saao-saa19'));

const lemmatised = (file) => parse(applyEdits(file, lemmatise(file, new WordGlosses()).edits));
const errorsOf = (file) =>
  check(file, { signs: signCheck })
    .filter(({ severity }) => severity === 'error')
    .map(({ code, range }) => `${code}: ${file.rows[range.start.line]}`);

test('SAA19_13 mostly gets the editor’s guide word and part of speech, with SAA 19 left out of the table', () => {
  const { bare, wordsIn } = edition('SAA19_13.atf');
  const result = lemmatised(bare);
  const words = wordsIn(result).map(({ editors, written, text, line, index }) => {
    const entry = entriesOf(text, line).get(line.content.words[index]).text;
    const ours = glossOfEntry(entry.replace(/\|X$/, ''), 'file');
    // A short entry may give only the part of speech in context, as in `gabbīšu[whole]'AJ`, and then counts as wrong.
    const right = editors
      ? sameGuideWord(ours, editors) && ours.partOfSpeech === editors.partOfSpeech
      : entry === reusable(written);
    return { lemma: editors !== undefined, right, guess: isGuessed(entry) };
  });
  const lemmas = words.filter(({ lemma }) => lemma);
  expect(lemmas.length).toBeGreaterThan(800);
  share('words with a lemma', lemmas, ({ right }) => right);
  share('words with a lemma, a guess counting as wrong', lemmas, ({ right, guess }) => right && !guess);
  share(
    'guesses',
    lemmas.filter(({ guess }) => guess),
    ({ right }) => right,
  );
  expect(share('all words, a guess counting as wrong', words, ({ right, guess }) => right && !guess)).toBeGreaterThan(
    0.85,
  );
  expect(errorsOf(result)).toEqual([]);
});

test.each([
  'cdli/sumerian/tablet_chunk_09.atf',
  'cdli/old-babylonian/AbB-primary.atf',
  'cdli/archaic/P000001.atf',
  'oracc/adart1/AD-346.atf',
  'oracc/ccpo/cccp_3_8_1_B.atf',
  'oracc/pyoracc/5-fm-erimh-p.atf',
  'oracc/pyoracc/cmawro-01-01.atf',
  'oracc/pyoracc/SAA06_08.atf',
])('lemmatising %s adds no error, and doing it again adds nothing', (name) => {
  const rows = readFileSync(installed('../shared/atf', name), 'utf8').split(/\r?\n/).slice(0, 1500);
  const bare = parse(rows.join('\n').replace(/^#lem:.*(\n[ \t]+\S.*)*\n/gm, ''));
  const result = lemmatised(bare);
  const before = new Set(errorsOf(bare));
  expect(result.rows.length).toBeGreaterThan(bare.rows.length);
  expect(errorsOf(result).filter((error) => !before.has(error))).toEqual([]);
  expect(lemmatise(result, new WordGlosses()).edits).toEqual([]);
});
