import { compile } from '../../../server/src/inference/compile';
import type { Result, Setup } from '../../../server/src/inference/protocol';
import { loadRuntime } from '../../../server/src/inference/runtime';
import { Batch } from '../../../server/src/inference/search/batch';

/** Loads a model into this process, and gives a function that translates with it. */
export async function translatorOf(folder: string, setup: Partial<Setup> = {}, threads = 1) {
  const runtime = await loadRuntime();
  const compiled = await compile(runtime, { folder, device: 'cpu', precision: 'float32', ...setup }, threads);
  const batch = await Batch.open(runtime, compiled);
  return async (inputs: readonly string[]) => {
    const results: Result[] = [];
    batch.add(inputs.map((input, index) => [index, input]));
    while (batch.busy) for (const [index, result] of await batch.advance()) results[index] = result;
    return results;
  };
}
