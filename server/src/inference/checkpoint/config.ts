import * as z from 'zod/mini';
import { ModelError } from '../../errors';
import { count, fieldsOf } from './fields';
import { readJson } from './files';

const ACTIVATIONS = ['relu', 'gelu', 'gelu_new', 'silu'] as const;

export interface Architecture {
  readonly vocabulary: number;
  readonly width: number;
  readonly heads: number;
  readonly headWidth: number;
  readonly hiddenWidth: number;
  readonly encoderLayers: number;
  readonly decoderLayers: number;
  readonly buckets: number;
  readonly maxDistance: number;
  readonly epsilon: number;
  readonly activation: (typeof ACTIVATIONS)[number];
  readonly gated: boolean;
  /** Whether the embeddings may serve as the head. */
  readonly tied: boolean;
  /** The first T5 divides the decoder's output by the root of its width; v1.1 does not. */
  readonly scalesOutput: boolean;
}

const Config = z.object({
  vocab_size: z._default(count, 32128),
  d_model: z._default(count, 512),
  d_kv: z._default(count, 64),
  d_ff: z._default(count, 2048),
  num_layers: z._default(count, 6),
  num_decoder_layers: z.optional(count),
  num_heads: z._default(count, 8),
  relative_attention_num_buckets: z._default(count, 32),
  relative_attention_max_distance: z._default(count, 128),
  layer_norm_epsilon: z._default(z.number(), 1e-6),
  feed_forward_proj: z._default(z.string(), 'relu'),
  dense_act_fn: z.optional(z.string()),
  tie_word_embeddings: z._default(z.boolean(), true),
  scale_decoder_outputs: z.optional(z.boolean()),
});

export function readArchitecture(folder: string): Architecture {
  const json = readJson(folder, 'config.json');
  if (json.model_type !== 't5')
    throw new ModelError(
      `The model in ${folder} is of type ${JSON.stringify(json.model_type ?? 'unknown')}. Emebal runs T5, T5 v1.1, Flan-T5 and ByT5.`,
    );
  const config = fieldsOf(Config, json, folder, 'config.json');
  const kind = config.feed_forward_proj;
  const name = config.dense_act_fn ?? (kind === 'gated-gelu' ? 'gelu_new' : kind.replace('gated-', ''));
  const activation = ACTIVATIONS.find((known) => known === name);
  if (!activation) throw new ModelError(`The model in ${folder} uses the activation "${name}", which Emebal lacks.`);
  return {
    vocabulary: config.vocab_size,
    width: config.d_model,
    heads: config.num_heads,
    headWidth: config.d_kv,
    hiddenWidth: config.d_ff,
    encoderLayers: config.num_layers,
    decoderLayers: config.num_decoder_layers ?? config.num_layers,
    buckets: config.relative_attention_num_buckets,
    maxDistance: config.relative_attention_max_distance,
    epsilon: config.layer_norm_epsilon,
    activation,
    gated: kind.startsWith('gated-'),
    tied: config.tie_word_embeddings,
    // transformers 5 writes `tie_word_embeddings: true` for every T5 and keeps the old meaning in a field of its own.
    scalesOutput: config.scale_decoder_outputs ?? config.tie_word_embeddings,
  };
}
