import { setImmediate } from 'node:timers/promises';

/** Units are started in batches, and the next few are with the model while the last one's results are used. */
const BATCH = 128;
const BATCHES_AHEAD = 24;

/** Does some work for each item, keeping the model busy across texts and files, and yields batches in their order. */
export async function* inOrder<T, R>(
  items: AsyncIterable<T> | Iterable<T>,
  work: (item: T) => Promise<R>,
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
    if (running.length > BATCHES_AHEAD) yield await running.shift()!;
  }
  start();
  for (const results of running) yield await results;
}
