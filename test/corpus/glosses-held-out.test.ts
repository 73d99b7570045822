import { expect, test } from 'vitest';
import { WordGlosses } from '../../server/src/features/word-glosses';
import { edition, glossaryOf, leaveOut, sameGuideWord, share } from './lemmatised';

test('the first guide word in SAA17_03 is mostly the editor’s, with SAA 17 left out of the table', () => {
  leaveOut('saao-saa17');
  const { bare, wordsIn } = edition('SAA17_03.atf');
  const guideWordsOf = glossaryOf('saao-saa17');
  const glosses = new WordGlosses();
  const words = wordsIn(bare)
    .filter(({ editors }) => editors)
    .map(({ editors, text, line, index }) => {
      const [ours] = glosses.ofText(text).of(line, index, true);
      return { editors, ours, right: guideWordsOf(line.content.words[index], editors).includes(ours?.guideWord) };
    });
  expect(words.length).toBeGreaterThan(2000);
  share('the word in the editor’s brackets, be it a sense', words, ({ ours, editors }) => sameGuideWord(ours, editors));
  share('the editor’s guide word, and no guess', words, ({ ours, right }) => right && !ours.guess);
  expect(share('the editor’s guide word', words, ({ right }) => right)).toBeGreaterThan(0.85);
});
