import { setImmediate } from 'node:timers/promises';

const BATCH = 64;

/** How many items are under way at once. The engine sorts them by length: more is faster, but the first comes later. */
export const WINDOWS = { wide: 768, narrow: 256 } as const;

/** Does some work for each item, keeping the model busy across texts and files, and yields batches in their order. */
export async function* inOrder<T, R>(
  items: AsyncIterable<T> | Iterable<T>,
  work: (item: T) => Promise<R>,
  window: number = WINDOWS.wide,
): AsyncIterable<(readonly [T, R])[]> {
  const running: Promise<(readonly [T, R])[]>[] = [];
  let batch: T[] = [];
  const start = (): void => {
    const results = Promise.all(batch.map(async (item) => [item, await work(item)] as const));
    // A failure is thrown when its turn comes.
    results.catch(() => {});
    running.push(results);
    batch = [];
  };
  for await (const item of items) {
    if (batch.push(item) < BATCH) continue;
    start();
    await setImmediate();
    if (running.length * BATCH > window) yield await running.shift()!;
  }
  start();
  for (const results of running) yield await results;
}
