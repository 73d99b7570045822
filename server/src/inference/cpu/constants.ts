import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Compiled } from '../compile';
import type { Place } from '../graph/graph';
import { mapParts, type Parts } from '../graph/parts';
import type { CpuPlan, FeedForward, Product } from './plan';
import type { Workspace } from './workspace';

/** The model's parts, with an address for each norm's gains and each product's column scales. */
export type Loaded = Parts<number, Product<number>, FeedForward<number>>;

export function loadConstants(compiled: Compiled, plan: CpuPlan, workspace: Workspace): Loaded {
  const file = openSync(join(compiled.weights, compiled.embeddings.location), 'r');
  const load = ({ offset, length }: Place) => {
    const address = workspace.allocate(length);
    readSync(file, workspace.bytes, address, length, offset);
    return address;
  };
  const matrix = ({ index, scales }: Product<Place>) => ({ index, scales: scales && load(scales) });
  try {
    return mapParts(plan.parts, {
      norm: load,
      matrix,
      feedForward: ({ norm, products }) => ({ norm: load(norm), products: products.map(matrix) }),
    });
  } finally {
    closeSync(file);
  }
}
