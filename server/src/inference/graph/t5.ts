import { Graph, type Value } from './graph';
import { type Blueprint, Layers } from './layers';

/**
 * Reads a batch of lines. Its output has a row for each token: the keys and values that every decoder layer's
 * cross-attention will see.
 *
 * - `tokens` [rows], the lines one after another
 * - `spread` [lines, 1, length], where each token's queries, keys and values start
 * - `collect` [rows, heads], the way back
 * - `buckets` [length, length] and `mask` [lines, 1, 1, length]
 */
export function encoderGraph(blueprint: Blueprint): Uint8Array {
  const { encoderLayers, decoderLayers } = blueprint.architecture;
  const graph = new Graph();
  const layers = new Layers(graph, blueprint);
  const spread = graph.input('spread', 'int32');
  const collect = graph.input('collect', 'int32');
  const parts = [0, 1, 2].map((part) => layers.headsOf(spread, part));
  const bias = graph.op('Add', [layers.positionBias('encoder'), graph.input('mask', 'float32')]);

  let rows = layers.embeddings();
  for (let index = 0; index < encoderLayers; index++) {
    const layer = `encoder.block.${index}.layer`;
    const attention = `${layer}.0.SelfAttention`;
    const projected = layers.vectors(
      layers.project(layers.norm(rows, `${layer}.0.layer_norm`), named(attention, 'qkv')),
    );
    const [queries, keys, values] = parts.map((part) => graph.op('Gather', [projected, part]));
    const context = layers.vectors(layers.attend(queries!, keys!, values!, bias));
    rows = layers.merge(rows, graph.op('Gather', [context, collect]), attention);
    rows = layers.feedForward(rows, `${layer}.1`);
  }

  const crossed = Array.from({ length: decoderLayers }, (_, index) =>
    named(`decoder.block.${index}.layer.1.EncDecAttention`, 'kv'),
  );
  graph.output('memory', 'float32', layers.project(layers.norm(rows, 'encoder.final_layer_norm'), crossed.flat()));
  return graph.bytes();
}

/**
 * Takes one step for beams that are all equally long. It gives each beam's best tokens with their logits, the
 * probability of the very best, and a row of new keys and values. No cache is reordered: beams point into a store.
 *
 * - `tokens` [beams], and `count`, how many candidates are wanted
 * - `past`, the store of the beams' keys and values; `ancestors` [beams, 1, steps], where each beam's rows start in it
 * - `buckets` [1, 1 + steps], the beam's new token first
 * - `source`, the store of the encoder's rows; `words` [lines, 1, length], where each line's rows start in it
 * - `spread` [lines, 1, beams of a line], `collect` [beams, heads] and `mask` [lines, 1, 1, length]
 */
export function decoderGraph(blueprint: Blueprint): Uint8Array {
  const { decoderLayers, heads, headWidth } = blueprint.architecture;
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
  const bias = layers.positionBias('decoder');
  const ownAndOlder = graph.input('sizes', 'int64');
  const memory: Value[] = [];

  const selfAttention = (rows: Value, layer: string, index: number) => {
    const attention = `${layer}.SelfAttention`;
    const projected = layers.project(layers.norm(rows, `${layer}.layer_norm`), named(attention, 'qkv'));
    const parts = graph.split(projected, 1, inner, inner, inner);
    memory.push(parts[1]!, parts[2]!);
    const [query, key, value] = parts.map((part) => graph.reshape(part, -1, heads, 1, headWidth));
    // The new token is scored apart, since joining its key to the others would copy them all once more.
    const scores = graph.op('Concat', [layers.scores(query!, key!), layers.scores(query!, past(2 * index))], {
      axis: 3,
    });
    const shares = graph.op('Softmax', [graph.op('Add', [scores, bias])]);
    const [own, older] = graph.ops('Split', [shares, ownAndOlder], 2, { axis: 3 });
    const context = graph.op('Add', [
      graph.op('Mul', [value!, own!]),
      graph.op('MatMul', [older!, past(2 * index + 1)]),
    ]);
    return layers.merge(rows, context, attention);
  };

  // The beams of a line are the queries of one product with that line's keys.
  const crossAttention = (rows: Value, layer: string, index: number) => {
    const attention = `${layer}.EncDecAttention`;
    const projected = layers.project(layers.norm(rows, `${layer}.layer_norm`), named(attention, 'q'));
    const queries = graph.op('Gather', [layers.vectors(projected), spread]);
    const context = layers.vectors(layers.attend(queries, source(2 * index), source(2 * index + 1), mask));
    return layers.merge(rows, graph.op('Gather', [context, collect]), attention);
  };

  let rows = layers.embeddings();
  for (let index = 0; index < decoderLayers; index++) {
    const layer = `decoder.block.${index}.layer`;
    rows = selfAttention(rows, `${layer}.0`, index);
    rows = crossAttention(rows, `${layer}.1`, index);
    rows = layers.feedForward(rows, `${layer}.2`);
  }

  const logits = layers.logits(rows);
  const [best, candidates] = graph.ops('TopK', [logits, graph.input('count', 'int64')], 2);
  graph.output('memory', 'float32', graph.op('Concat', memory, { axis: 1 }));
  graph.output('logits', 'float32', best!);
  graph.output('candidates', 'int32', graph.op('Cast', [candidates!], { to: 6 }));
  graph.output('peak', 'float32', graph.rowMax(graph.op('Softmax', [logits])));
  return graph.bytes();
}

function named(attention: string, projections: string): string[] {
  return Array.from(projections, (letter) => `${attention}.${letter}`);
}
