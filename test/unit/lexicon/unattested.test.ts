import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { glossesOf } from '../../../server/src/lexicon/glosses';
import { weighedGuesses } from '../../../server/src/lexicon/unattested';
import { wordsOf } from './words';

const OLD = { language: 'akk', guessed: false, period: 'Old Babylonian', genre: 'letter' } as const;
const weighed = (word) => weighedGuesses(word, OLD, glossesOf(word, OLD));
const best = (written: string) => weighed(wordsOf(written, 'akk')[0])[0];

test.each([
  ['sza-al-ma-ta', 'šalmu'],
  ['ka-ni-ik', 'kanīku'],
  ['asz-sza-su2', 'aššatu'],
  ['hu-ul-qi2-im', 'hulqu'],
  ['ta-ra-asz-szi', 'rašû'],
  ['u2-ka-an-nu-szu-ma', 'kânu'],
  ['tup-pa-ka', 'ṭuppu'],
  ['_e2_-be-li2-ku-nu', 'bītu'],
  ['MU.114.KAM', 'šattu'],
])('%s is guessed to be %s', (written, citation) => {
  expect(best(written)).toMatchObject({ citation, guess: true });
});

test('a lone syllable, a place and a foreign word are no verbs or nouns', () => {
  expect(best('ri')?.origin).not.toBe('analysis');
  expect(best('{uru}ka-ni-ik').partOfSpeech).toBe('GN');
  expect(best('hello')).toBeUndefined();
});

test('whatever a word holds, all that is offered for it is a guess or attested', async () => {
  const sign = fc.constantFrom(...'a ma szu {d} {m} {ki} ... x 3 LUGAL |KAxA| <<ba>> šarri ia'.split(' '));
  const property = fc.property(fc.array(sign, { minLength: 1, maxLength: 5 }), (signs) => {
    for (const word of wordsOf(signs.join('-'), 'akk'))
      if (glossesOf(word, OLD).every(({ guess }) => guess))
        expect(weighed(word).filter(({ guess }) => !guess)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
