/**
 * A step's best tokens, chosen on the device. They come back as one tensor, since each takes a wait of its own. A beam's
 * row has the best logits of each block of the vocabulary, their places in their blocks, and the highest probability.
 */
import type { Ranking } from '../network/network';
import type { Graph, Value } from './graph';
import { MASKED } from './layers';

/** WebGPU sorts a row of up to this many in one pass. A whole vocabulary would take about a hundred. */
const LONGEST_BLOCK = 2048;

function blocksOf(vocabulary: number): { blocks: number; size: number } {
  const blocks = Math.ceil(vocabulary / LONGEST_BLOCK);
  return { blocks, size: Math.ceil(vocabulary / blocks) };
}

/** How many to keep of each block, so that the `count` best of all are among them. */
export function keptOf(vocabulary: number, count: number): number {
  return Math.min(count, blocksOf(vocabulary).size);
}

/** The graph takes `count`, which is what `keptOf` gives, and gives `best`. */
export function outputBest(graph: Graph, logits: Value, vocabulary: number): void {
  const { blocks, size } = blocksOf(vocabulary);
  const missing = blocks * size - vocabulary;
  const padded = missing
    ? graph.op('Pad', [logits, graph.constant('int64', [0, 0, 0, missing]), graph.constant('float32', [MASKED], [])])
    : logits;
  const [highest, places] = graph.ops(
    'TopK',
    [graph.reshape(padded, 0, blocks, size), graph.input('count', 'int64')],
    2,
  );
  // A cast from int64 would run on the CPU.
  const numbers = graph.constant(
    'float32',
    Array.from({ length: size }, (_, place) => place),
  );
  const parts = [highest!, graph.op('Gather', [numbers, places!])].map((part) => graph.reshape(part, 0, -1));
  graph.output(
    'best',
    'float32',
    graph.op('Concat', [...parts, graph.rowMax(graph.op('Softmax', [logits]))], { axis: 1 }),
  );
}

export function rankingsIn(best: Float32Array, vocabulary: number, count: number): Ranking[] {
  const { blocks, size } = blocksOf(vocabulary);
  const kept = keptOf(vocabulary, count);
  const length = blocks * kept;
  const rankings: Ranking[] = [];
  for (let start = 0; start < best.length; start += 2 * length + 1) {
    const logits = best.subarray(start, start + length);
    const tokens = logits.map((_, at) => Math.floor(at / kept) * size + best[start + length + at]!);
    const highest = logits.reduce((a, b) => Math.max(a, b));
    rankings.push({ tokens, logits, normaliser: highest - Math.log(best[start + 2 * length]!) });
  }
  return rankings;
}
