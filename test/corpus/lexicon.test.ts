import { describe, expect, test } from 'vitest';
import { asEdited, isSetAside, kindOfPair, readPairs } from '../../models/lexicon/words/pairs';
import { parse } from '../../server/src/atf/parse';
import { glossesOf } from '../../server/src/lexicon/glosses';
import { languageOf, profileOf } from '../../server/src/lexicon/profile';
import { isLegible, isNumeral, signsRead } from '../../server/src/lexicon/spelling-key';
import { share } from './lemmatised';

/** Each text as numbered lines with no header. */
function tabletsOf(pairs, spelt = (line) => line) {
  const texts = new Map();
  for (const pair of pairs) {
    const key = [pair.text, pair.collection, pair.lang].join();
    if (!texts.get(key)?.push(pair)) texts.set(key, [pair]);
  }
  return [...texts.values()].map((own) => {
    const lines = own.flatMap((pair) => pair.lines).map((line, at) => `${at + 1}. ${spelt(line)}`);
    return { ...own[0], size: lines.length, text: parse(lines.join('\n')).texts[0] };
  });
}

const tablets = tabletsOf(readPairs('test'));
const long = tablets.filter(({ size }) => size >= 5);

describe('with no header', () => {
  test('the language of a test tablet of five lines or more is recognised', () => {
    expect(share('language', long, ({ text, lang }) => languageOf(text).language === lang)).toBeGreaterThan(0.98);
  });

  test('Hittite texts that the classifier has not seen are recognised', () => {
    const pairs = readPairs('train').filter(isSetAside);
    const hittite = ({ text }) => languageOf(text).language === 'hit';
    share('Hittite, in the treebank’s own notation', tabletsOf(pairs), hittite);
    expect(share('Hittite', tabletsOf(pairs, asEdited), hittite)).toBeGreaterThan(0.9);
  });

  test('the period and the genre are mostly the catalogue’s', () => {
    const catalogued = long.filter(kindOfPair);
    for (const key of ['period', 'genre'])
      expect(share(key, catalogued, (each) => profileOf(each.text)[key] === kindOfPair(each)[key])).toBeGreaterThan(
        0.8,
      );
  });
});

test.each([
  ['Neo-Assyrian', /^na-/, 0.9],
  ['Sumerian', /^sumerian$/, 0.9],
  ['Old Assyrian', /^old-assyrian/, 0.85],
])('most legible words of the %s test tablets have a gloss that is no guess', (name, domains, least) => {
  const best = tablets
    .filter(({ domain }) => domains.test(domain))
    .flatMap(({ text }) => {
      const profile = profileOf(text);
      return text.lines
        .flatMap((line) => (line.kind === 'text' ? line.content.words : []))
        .filter((word) => isLegible(signsRead(word)) && !isNumeral(signsRead(word)))
        .map((word) => glossesOf(word, profile)[0]);
    });
  expect(share(name, best, (gloss) => gloss && !gloss.guess)).toBeGreaterThan(least);
});
