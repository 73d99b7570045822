/** How well confidence puts lines in the order of their true scores. */

/** Ties share the mean of their ranks. */
function ranksOf(values: readonly number[]): number[] {
  const order = [...values.keys()].sort((a, b) => values[a]! - values[b]!);
  const ranks = new Array<number>(values.length);
  for (let first = 0, last = 0; first < order.length; first = ++last) {
    while (values[order[last + 1]!] === values[order[first]!]) last++;
    for (let at = first; at <= last; at++) ranks[order[at]!] = (first + last) / 2;
  }
  return ranks;
}

export function spearman(predicted: readonly number[], actual: readonly number[]): number {
  const middle = (predicted.length - 1) / 2;
  const [xs, ys] = [ranksOf(predicted), ranksOf(actual)];
  const dot = (a: number[], b: number[]): number => a.reduce((sum, x, at) => sum + (x - middle) * (b[at]! - middle), 0);
  return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys));
}

/** The chance that a line that is not bad gets a higher confidence than one that is. */
export function auroc(predicted: readonly number[], bad: readonly boolean[]): number {
  const good = ranksOf(predicted).filter((_, at) => !bad[at]);
  const wins = good.reduce((sum, rank) => sum + rank, 0) - (good.length * (good.length - 1)) / 2;
  return wins / (good.length * (bad.length - good.length));
}
