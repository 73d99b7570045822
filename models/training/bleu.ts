/** Corpus BLEU with sacreBLEU's defaults: the `13a` tokeniser, four orders, exponential smoothing. */

import { countsAt } from '../../server/src/translation/chrf';

const ORDERS = 4;

function tokensOf(text: string): string[] {
  const plain = text
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
  const spaced = ` ${plain} `
    .replace(/[{-~[-` -&(-+:-@/]/g, ' $& ')
    .replace(/([^0-9])([.,])/gu, '$1 $2 ')
    .replace(/([.,])([^0-9])/gu, ' $1 $2')
    .replace(/([0-9])-/g, '$1 - ');
  return spaced.match(/\S+/g) ?? [];
}

/** For each order, the n-grams said, wanted and matched. A corpus's are the sums. */
export function bleuCounts(english: string, reference: string): number[] {
  const [said, wanted] = [tokensOf(english), tokensOf(reference)];
  return Array.from({ length: ORDERS }, (_, order) =>
    countsAt(said, wanted, order + 1, ' ').with(0, Math.max(0, said.length - order)),
  ).flat();
}

/** From 0 to 100. */
export function bleuOf(counts: readonly number[]): number {
  const [length, wantedLength, matchedWords] = counts as [number, number, number];
  if (!matchedWords) return 0;
  let logPrecision = 0;
  let smoothing = 1;
  for (let at = 0; at < counts.length; at += 3) {
    const [said, , matches] = counts.slice(at, at + 3) as [number, number, number];
    if (said === 0) return 0;
    if (matches === 0) smoothing /= 2;
    logPrecision += Math.log((matches || smoothing) / said);
  }
  return 100 * Math.exp(logPrecision / ORDERS + Math.min(0, 1 - wantedLength / length));
}
