/** Which of a checkpoint's tensors does what. */
import type { Architecture } from '../checkpoint/config';
import type { Tensors } from '../checkpoint/safetensors';
import { embeddingName, type Matrix, matrixOf } from './matrices';

/** The gains of T5's layer norm, by which a row is multiplied once it is divided by its root mean square. */
export interface Norm {
  readonly name: string;
  gains(): Float32Array;
}

/** A norm, a product, attention or an activation, and a product that is added to the stream. */
export interface Sublayer<N = Norm, M = Matrix> {
  readonly norm: N;
  readonly first: M;
  readonly second: M;
}

export interface Parts<N = Norm, M = Matrix, F = Sublayer> {
  readonly encoder: readonly { readonly own: Sublayer<N, M>; readonly feedForward: F }[];
  /** From the encoder's last rows to each decoder layer's keys and values. */
  readonly source: { readonly norm: N; readonly layers: readonly M[] };
  readonly decoder: readonly {
    readonly own: Sublayer<N, M>;
    readonly cross: Sublayer<N, M>;
    readonly feedForward: F;
  }[];
  readonly head: { readonly norm: N; readonly matrix: M };
}

export type Stack = 'encoder' | 'decoder';

export function partsOf(tensors: Tensors, architecture: Architecture): Parts {
  const { vocabulary, width, hiddenWidth, heads, headWidth, gated, tied, scalesOutput } = architecture;
  const inner = heads * headWidth;
  const normOf = (name: string, factor = 1): Norm => {
    const read = tensors.open(`${name}.weight`, width);
    return { name, gains: () => read().map((gain) => gain * factor) };
  };
  const joined = (prefix: string, names: readonly string[], outputsEach: number, inputs: number) =>
    matrixOf(
      tensors,
      names.map((name) => `${prefix}.${name}.weight`),
      outputsEach,
      inputs,
    );
  const attention = (layer: string, kind: string, projections: string): Sublayer => ({
    norm: normOf(`${layer}.layer_norm`),
    first: joined(`${layer}.${kind}`, [...projections], inner, width),
    second: joined(`${layer}.${kind}`, ['o'], width, inner),
  });
  const feedForward = (layer: string): Sublayer => ({
    norm: normOf(`${layer}.layer_norm`),
    first: joined(`${layer}.DenseReluDense`, gated ? ['wi_0', 'wi_1'] : ['wi'], hiddenWidth, width),
    second: joined(`${layer}.DenseReluDense`, ['wo'], width, hiddenWidth),
  });
  const layers = (stack: Stack) =>
    Array.from({ length: architecture[`${stack}Layers`] }, (_, index) => `${stack}.block.${index}.layer`);
  const head = !tied || tensors.has('lm_head.weight') ? 'lm_head.weight' : embeddingName(tensors);
  return {
    encoder: layers('encoder').map((layer) => ({
      own: attention(`${layer}.0`, 'SelfAttention', 'qkv'),
      feedForward: feedForward(`${layer}.1`),
    })),
    source: {
      norm: normOf('encoder.final_layer_norm'),
      layers: layers('decoder').map((layer) => joined(`${layer}.1.EncDecAttention`, ['k', 'v'], inner, width)),
    },
    decoder: layers('decoder').map((layer) => ({
      own: attention(`${layer}.0`, 'SelfAttention', 'qkv'),
      cross: attention(`${layer}.1`, 'EncDecAttention', 'q'),
      feedForward: feedForward(`${layer}.2`),
    })),
    head: {
      norm: normOf('decoder.final_layer_norm', scalesOutput ? width ** -0.5 : 1),
      matrix: matrixOf(tensors, [head], vocabulary, width),
    },
  };
}

/** The same parts in another form. */
export function mapParts<N, M, F, N2, M2, F2>(
  { encoder, source, decoder, head }: Parts<N, M, F>,
  to: { norm(norm: N): N2; matrix(matrix: M): M2; feedForward(layer: F): F2 },
): Parts<N2, M2, F2> {
  const attention = ({ norm, first, second }: Sublayer<N, M>) => ({
    norm: to.norm(norm),
    first: to.matrix(first),
    second: to.matrix(second),
  });
  const layer = ({ own, feedForward }: (typeof encoder)[number]) => ({
    own: attention(own),
    feedForward: to.feedForward(feedForward),
  });
  return {
    encoder: encoder.map(layer),
    source: { norm: to.norm(source.norm), layers: source.layers.map(to.matrix) },
    decoder: decoder.map((each) => ({ ...layer(each), cross: attention(each.cross) })),
    head: { norm: to.norm(head.norm), matrix: to.matrix(head.matrix) },
  };
}

/** A row of the heads' biases for each bucket of distance. */
export function positionBiases(tensors: Tensors, { buckets, heads }: Architecture, stack: Stack): Float32Array {
  return tensors.open(`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`, buckets, heads)();
}
