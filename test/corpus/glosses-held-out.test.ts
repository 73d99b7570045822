import { expect, test } from 'vitest';
import { WordGlosses } from '../../server/src/features/word-glosses';
import { edition, leaveOut, sameGuideWord, sameMeaning, share } from './lemmatised';

test('the first gloss in SAA17_03 is mostly the editor’s, with SAA 17 left out of the table', () => {
  leaveOut('saao-saa17');
  const { bare, wordsIn } = edition('SAA17_03.atf');
  const glosses = new WordGlosses();
  const words = wordsIn(bare).map(({ editors, text, line, index }) => ({
    editors,
    ours: glosses.ofText(text).of(line, index, true)[0],
  }));
  expect(words.length).toBeGreaterThan(2000);
  share('the same guide word, to the letter', words, ({ ours, editors }) => sameGuideWord(ours, editors));
  share('the same meaning, and no guess', words, ({ ours, editors }) => sameMeaning(ours, editors) && !ours.guess);
  expect(share('the same meaning', words, ({ ours, editors }) => sameMeaning(ours, editors))).toBeGreaterThan(0.85);
});
