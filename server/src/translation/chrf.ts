/** chrF (Popović 2015) with sacreBLEU's defaults: character n-grams up to six, recall weighted twice. */

const CHARACTER_ORDER = 6;
const BETA_SQUARED = 4;
const PUNCTUATION = /[!-/:-@[-`{-~]/;

function gramsOf(items: readonly string[], order: number, joiner: string): Map<string, number> {
  const grams = new Map<string, number>();
  for (let at = 0; at + order <= items.length; at++) {
    const gram = items.slice(at, at + order).join(joiner);
    grams.set(gram, (grams.get(gram) ?? 0) + 1);
  }
  return grams;
}

/** The n-grams of one order that are said, wanted and matched. */
export function countsAt(said: readonly string[], wanted: readonly string[], order: number, joiner: string): number[] {
  const reference = gramsOf(wanted, order, joiner);
  let matches = 0;
  for (const [gram, count] of gramsOf(said, order, joiner)) matches += Math.min(count, reference.get(gram) ?? 0);
  const total = (items: readonly string[]): number => Math.max(0, items.length - order + 1);
  return [reference.size > 0 ? total(said) : 0, total(wanted), matches];
}

/** One punctuation mark is split from a word's end, or else from its start. */
function wordsOf(text: string): string[] {
  return (text.match(/\S+/g) ?? []).flatMap((word) => {
    if (word.length === 1) return [word];
    if (PUNCTUATION.test(word.at(-1)!)) return [word.slice(0, -1), word.at(-1)!];
    return PUNCTUATION.test(word[0]!) ? [word[0]!, word.slice(1)] : [word];
  });
}

/** For each order, the n-grams said, wanted and matched. A corpus's are the sums. `wordOrder` 2 gives chrF++. */
export function chrfCounts(english: string, reference: string, wordOrder = 0): number[] {
  const [said, wanted] = [english, reference].map((text) => [...text.replace(/\s+/g, '')]) as [string[], string[]];
  const counts: number[] = [];
  for (let order = 1; order <= CHARACTER_ORDER; order++) counts.push(...countsAt(said, wanted, order, ''));
  for (let order = 1; order <= wordOrder; order++)
    counts.push(...countsAt(wordsOf(english), wordsOf(reference), order, ' '));
  return counts;
}

/** From 0 to 100. */
export function chrfOf(counts: readonly number[]): number {
  let precision = 0;
  let recall = 0;
  let orders = 0;
  for (let at = 0; at < counts.length; at += 3) {
    const [said, wanted, matches] = counts.slice(at, at + 3) as [number, number, number];
    if (said === 0 || wanted === 0) continue;
    precision += matches / said;
    recall += matches / wanted;
    orders++;
  }
  if (precision + recall === 0) return 0;
  return (100 * (1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall) / orders;
}

const EDITORIAL = /[[\]⸢⸣]|@\?|\?@|@"|"@|@|\^[\p{L}\p{N}_]+\^|\((?:[ivx]+ |[or]\.? )?\d+[ʹ´′']*\)/gu;

/** English without restoration brackets, markup or line markers, and with one mark for any gap, for scoring. */
export function comparable(english: string): string {
  return english
    .normalize('NFC')
    .replace(/<(?:big_)?gap>|…/g, '...')
    .replace(/@i\{([^{}]*)\}/g, '$1')
    .replace(EDITORIAL, '')
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/\.(?: ?\.){2,}/g, '…')
    .replace(/…(?: ?…)+/g, '…')
    .trim();
}
