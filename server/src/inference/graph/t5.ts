import { Graph, type Value } from './graph';
import { type Blueprint, Layers } from './layers';

/**
 * Reads a batch of lines. Its output has a row for each token: the keys and values that every decoder layer's
 * cross-attention will see.
 *
 * - `rows` [tokens, width], the embeddings of the lines one after another
 * - `spread` [lines, 1, length], where each token's queries, keys and values start
 * - `collect` [tokens, heads], the way back
 * - `buckets` [length, length] and `mask` [lines, 1, 1, length]
 */
export function encoderGraph(blueprint: Blueprint): Uint8Array {
  const { encoderLayers, decoderLayers } = blueprint.architecture;
  const graph = new Graph();
  const layers = new Layers(graph, blueprint, 'encoder');
  const spread = graph.input('spread', 'int32');
  const collect = graph.input('collect', 'int32');
  const parts = [0, 1, 2].map((part) => layers.headsOf(spread, part));
  const bias = graph.op('Add', [layers.positionBias(), graph.input('mask', 'float32')]);

  let rows = graph.input('rows', 'float32');
  for (let index = 0; index < encoderLayers; index++) {
    const layer = `encoder.block.${index}.layer`;
    const attention = `${layer}.0.SelfAttention`;
    const projected = layers.vectors(layers.project(rows, `${layer}.0.layer_norm`, named(attention, 'qkv')));
    const [queries, keys, values] = parts.map((part) => graph.op('Gather', [projected, part]));
    const context = layers.vectors(layers.attend(queries!, keys!, values!, bias));
    rows = layers.merge(rows, layers.joinHeads(graph.op('Gather', [context, collect])), attention);
    rows = layers.feedForward(rows, `${layer}.1`);
  }

  const crossed = Array.from({ length: decoderLayers }, (_, index) =>
    named(`decoder.block.${index}.layer.1.EncDecAttention`, 'kv'),
  );
  graph.output('memory', 'float32', layers.project(rows, 'encoder.final_layer_norm', crossed.flat()));
  return graph.finish();
}

/** From the rows and their projections to the rows, again, and attention's result. */
type Attention = (rows: Value, projected: Value, layer: number) => [rows: Value, context: Value];

/**
 * One step for a batch of beams. It takes `rows` [beams, width] and `count`, and gives that many best tokens for each beam,
 * with their logits and the probability of the very best.
 */
function decode(graph: Graph, layers: Layers, count: number, own: Attention, cross: Attention): void {
  let rows = graph.input('rows', 'float32');
  for (let index = 0; index < count; index++) {
    const layer = `decoder.block.${index}.layer`;
    const attend = (attention: Attention, sublayer: string, name: string, projections: string) => {
      const projected = layers.project(rows, `${sublayer}.layer_norm`, named(`${sublayer}.${name}`, projections));
      return layers.merge(...attention(rows, projected, index), `${sublayer}.${name}`);
    };
    rows = attend(own, `${layer}.0`, 'SelfAttention', 'qkv');
    rows = attend(cross, `${layer}.1`, 'EncDecAttention', 'q');
    rows = layers.feedForward(rows, `${layer}.2`);
  }
  const logits = layers.logits(rows);
  const [best, candidates] = graph.ops('TopK', [logits, graph.input('count', 'int64')], 2);
  graph.output('logits', 'float32', best!);
  graph.output('candidates', 'int32', layers.tokensAt(candidates!));
  graph.output('peak', 'float32', graph.rowMax(graph.op('Softmax', [logits])));
}

/** The decoder cut at each attention. A stage gives `projected`, and `residual` if it changed the rows; the next also takes `context`. */
export function decoderStages(blueprint: Blueprint): Uint8Array[] {
  const graph = new Graph();
  const stages: Uint8Array[] = [];
  const cut: Attention = (rows, projected) => {
    if (stages.length > 0) graph.output('residual', 'float32', rows);
    graph.output('projected', 'float32', projected);
    stages.push(graph.finish());
    return [graph.input('rows', 'float32'), graph.input('context', 'float32')];
  };
  decode(graph, new Layers(graph, blueprint, 'decoder'), blueprint.architecture.decoderLayers, cut, cut);
  return [...stages, graph.finish()];
}

/**
 * The decoder with its attention. It also gives `memory`, a row of new keys and values for each beam.
 *
 * - `past`, the store of the beams' keys and values; `ancestors` [beams, 1, steps], where each beam's rows start in it
 * - `buckets` [1, 1 + steps] and `pastMask` [beams, 1, 1, 1 + steps], the new token first; `sizes`, which is (1, steps)
 * - `source`, the store of the encoder's rows; `words` [lines, 1, length], where each line's rows start in it
 * - `spread` [lines, 1, beams of a line], `collect` [beams, heads] and `mask` [lines, 1, 1, length]
 */
export function decoderGraph(blueprint: Blueprint): Uint8Array {
  const { decoderLayers, heads, headWidth } = blueprint.architecture;
  const inner = heads * headWidth;
  const graph = new Graph();
  const layers = new Layers(graph, blueprint, 'decoder');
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
  const bias = graph.op('Add', [layers.positionBias(), graph.input('pastMask', 'float32')]);
  const sizes = graph.input('sizes', 'int64');
  const memory: Value[] = [];

  // The new token is scored apart, since joining its key to the others would copy them all once more.
  const own: Attention = (rows, projected, layer) => {
    const parts = graph.split(projected, 1, inner, inner, inner);
    memory.push(parts[1]!, parts[2]!);
    const [query, key, value] = parts.map((part) => graph.reshape(part, -1, heads, 1, headWidth));
    const scores = graph.op('Concat', [layers.scores(query!, key!), layers.scores(query!, past(2 * layer))], {
      axis: 3,
    });
    const shares = graph.op('Softmax', [graph.op('Add', [scores, bias])]);
    const [newest, older] = graph.ops('Split', [shares, sizes], 2, { axis: 3 });
    const terms = [graph.op('Mul', [value!, newest!]), graph.op('MatMul', [older!, past(2 * layer + 1)])];
    return [rows, layers.joinHeads(graph.op('Add', terms))];
  };

  // The beams of a line are the queries of one product with that line's keys.
  const cross: Attention = (rows, projected, layer) => {
    const queries = graph.op('Gather', [layers.vectors(projected), spread]);
    const context = layers.vectors(layers.attend(queries, source(2 * layer), source(2 * layer + 1), mask));
    return [rows, layers.joinHeads(graph.op('Gather', [context, collect]))];
  };

  decode(graph, layers, decoderLayers, own, cross);
  graph.output('memory', 'float32', graph.op('Concat', memory, { axis: 1 }));
  return graph.finish();
}

function named(attention: string, projections: string): string[] {
  return Array.from(projections, (letter) => `${attention}.${letter}`);
}
