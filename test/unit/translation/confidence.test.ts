import { expect, test } from 'vitest';
import { chrfCounts, chrfOf, comparable } from '../../../server/src/translation/chrf';
import { DEFAULT_CALIBRATION, predict } from '../../../server/src/translation/confidence/calibration';
import { fit } from '../../../server/src/translation/confidence/fitting';
import { auroc, spearman } from '../../../server/src/translation/confidence/ranking';

const profile = { language: 'akk', guessed: false, period: 'Old Assyrian', genre: 'letter' } as const;

test('chrF and chrF++ are those of sacreBLEU', () => {
  const [said, wanted] = ['To the king, my lord: 5 sheep.', 'To my lord the king (say): five sheep!'];
  expect(chrfOf(chrfCounts(said, wanted))).toBeCloseTo(39.9741, 3);
  expect(chrfOf(chrfCounts(said, wanted, 2))).toBeCloseTo(41.5966, 3);
  expect(chrfOf(chrfCounts('Ea', 'Ea'))).toBe(100);
  expect(chrfOf(chrfCounts('', 'Ea'))).toBe(0);
});

test('brackets, markup and line markers do not count in a score', () => {
  expect(comparable('[To the ki]ng (5) @i{šarru} [......] <gap> “go”')).toBe('To the king šarru … "go"');
});

test('ranks are shared in a tie', () => {
  expect(spearman([1, 2, 3, 4], [10, 20, 30, 400])).toBeCloseTo(1);
  expect(spearman([1, 2, 2, 3], [1, 2, 3, 4])).toBeCloseTo(3 / Math.sqrt(10));
  expect(auroc([0.1, 0.5, 0.5, 0.9], [true, true, false, false])).toBe(0.875);
});

test('a fit recovers the curve behind its samples, and notes their kind of text', () => {
  const truth = { ...DEFAULT_CALIBRATION, bias: -1, weights: { probability: 2, length: -0.3 } };
  const samples = Array.from({ length: 3000 }, (_, at) => {
    const signals = { probability: (at % 100) / 100, length: at % 7 };
    return { signals, profile, chrf: predict(truth, signals) };
  });
  const fitted = fit(samples, DEFAULT_CALIBRATION);
  for (const { signals, chrf } of samples.slice(0, 100)) expect(predict(fitted, signals)).toBeCloseTo(chrf, 1);
  expect(fitted.measured).toEqual(['akk, Old Assyrian, letter']);
});

test('a fit to lines that are all perfect stays finite', () => {
  const samples = Array.from({ length: 30 }, () => ({ signals: { probability: 0.1 }, profile, chrf: 1 }));
  expect(predict(fit(samples, DEFAULT_CALIBRATION), { probability: 0.1 })).toBeCloseTo(1, 1);
});
