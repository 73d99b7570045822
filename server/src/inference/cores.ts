import { availableParallelism } from 'node:os';

/** Each thread takes memory of its own, and those past a laptop's fast cores would hold the others up. */
const MOST_CORES = 4;

/** How many cores to use. `EMEBAL_THREADS` stands for the machine's number. */
export function cores(): number {
  return Math.min(MOST_CORES, Math.max(1, Math.floor(Number(process.env.EMEBAL_THREADS)) || availableParallelism()));
}
