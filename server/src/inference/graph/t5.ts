import { outputBest } from './best-tokens';
import { Graph, type Value } from './graph';
import { type Blueprint, Layers } from './layers';

/** T5 as two whole graphs in float32, for a GPU. */
export interface GraphPlan {
  readonly kind: 'graphs';
  readonly encoder: Uint8Array;
  readonly decoder: Uint8Array;
}

export function planGraphs(blueprint: Blueprint): GraphPlan {
  return { kind: 'graphs', encoder: encoderGraph(blueprint), decoder: decoderGraph(blueprint) };
}

/**
 * Reads a batch of lines. Its output has a row for each token: the keys and values that every decoder layer's
 * cross-attention will see.
 *
 * - `rows` [tokens, width], the embeddings of the lines one after another
 * - `spread` [lines, 1, length], where each token's queries, keys and values start
 * - `collect` [tokens, heads], the way back
 * - `buckets` [length, length] and `mask` [lines, 1, 1, length]
 */
function encoderGraph(blueprint: Blueprint): Uint8Array {
  const { encoder, source } = blueprint.parts;
  const graph = new Graph();
  const layers = new Layers(graph, blueprint);
  const spread = graph.input('spread', 'int32');
  const collect = graph.input('collect', 'int32');
  const parts = [0, 1, 2].map((part) => layers.headsOf(spread, part));
  const bias = graph.op('Add', [layers.positionBias('encoder'), graph.input('mask', 'float32')]);

  const attend = (projected: Value) => {
    const vectors = layers.vectors(projected);
    const [queries, keys, values] = parts.map((part) => graph.op('Gather', [vectors, part]));
    const context = layers.vectors(layers.attend(queries!, keys!, values!, bias));
    return layers.joinHeads(graph.op('Gather', [context, collect]));
  };

  let rows = graph.input('rows', 'float32');
  for (const { own, feedForward } of encoder)
    rows = layers.feedForward(layers.sublayer(rows, own, attend), feedForward);
  const normal = layers.normalise(rows, source.norm);
  const memory = source.layers.map((matrix) => layers.linear(normal, matrix));
  graph.output('memory', 'float32', graph.op('Concat', memory, { axis: 1 }));
  return graph.finish();
}

/**
 * One step for a batch of beams. For each it gives its `best` tokens, and a row of new keys and values as `memory`.
 *
 * - `rows` [beams, width], the embeddings of their last tokens
 * - `past`, the store of the beams' keys and values; `ancestors` [beams, 1, steps], where each beam's rows start in it
 * - `buckets` [1, 1 + steps] and `pastMask` [beams, 1, 1, 1 + steps], the new token first
 * - `source`, the store of the encoder's rows; `words` [lines, 1, length], where each line's rows start in it
 * - `spread` [lines, 1, beams of a line], `collect` [beams, heads] and `mask` [lines, 1, 1, length]
 */
function decoderGraph(blueprint: Blueprint): Uint8Array {
  const { heads, headWidth, vocabulary } = blueprint.architecture;
  const { decoder, head } = blueprint.parts;
  const inner = heads * headWidth;
  const graph = new Graph();
  const layers = new Layers(graph, blueprint);
  const stored = (store: string, starts: string) => {
    const vectors = layers.vectors(graph.input(store, 'float32'));
    graph.input(starts, 'int32');
    return (part: number) => graph.op('Gather', [vectors, layers.headsOf(starts, part)]);
  };
  const past = stored('past', 'ancestors');
  const source = stored('source', 'words');
  const spread = layers.headsOf(graph.input('spread', 'int32'), 0);
  const collect = graph.input('collect', 'int32');
  const mask = graph.input('mask', 'float32');
  const bias = graph.op('Add', [layers.positionBias('decoder'), graph.input('pastMask', 'float32')]);
  const memory: Value[] = [];

  // With one query, a column is the same as a row, so the keys need not be transposed.
  const own = (projected: Value, layer: number) => {
    const [query, ...newest] = graph.split(projected, 1, inner, inner, inner);
    memory.push(...newest);
    const [keys, values] = newest.map((part, at) =>
      graph.op('Concat', [graph.reshape(part, -1, heads, 1, headWidth), past(2 * layer + at)], { axis: 2 }),
    );
    const scores = graph.op('MatMul', [keys!, graph.reshape(query!, -1, heads, headWidth, 1)]);
    return layers.joinHeads(layers.weigh(graph.reshape(scores, 0, heads, 1, -1), values!, bias));
  };

  // The beams of a line are the queries of one product with that line's keys.
  const cross = (projected: Value, layer: number) => {
    const queries = graph.op('Gather', [layers.vectors(projected), spread]);
    const context = layers.vectors(layers.attend(queries, source(2 * layer), source(2 * layer + 1), mask));
    return layers.joinHeads(graph.op('Gather', [context, collect]));
  };

  let rows = graph.input('rows', 'float32');
  for (const [index, layer] of decoder.entries()) {
    rows = layers.sublayer(rows, layer.own, (projected) => own(projected, index));
    rows = layers.sublayer(rows, layer.cross, (projected) => cross(projected, index));
    rows = layers.feedForward(rows, layer.feedForward);
  }
  const logits = layers.linear(layers.normalise(rows, head.norm), head.matrix);
  outputBest(graph, logits, vocabulary);
  graph.output('memory', 'float32', graph.op('Concat', memory, { axis: 1 }));
  return graph.finish();
}
