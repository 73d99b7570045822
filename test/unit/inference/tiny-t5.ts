/** Tiny T5 checkpoints with seeded random weights, and T5 written out plainly to check the engine against. */
import { scratchFolder } from '../../cli/run';

export const PIECES = ['<pad>', '</s>', '<unk>', '▁', ...'abcdefghij', ...[...'abcdefghij'].map((c) => `▁${c}`)];

const CONFIG = {
  model_type: 't5',
  vocab_size: PIECES.length,
  d_model: 32,
  d_kv: 16,
  d_ff: 48,
  num_heads: 3,
  num_layers: 2,
  num_decoder_layers: 2,
  relative_attention_num_buckets: 8,
  relative_attention_max_distance: 20,
  feed_forward_proj: 'relu',
  tie_word_embeddings: true,
};

export const TOKENIZER = {
  added_tokens: PIECES.slice(0, 3).map((content, id) => ({ id, content, special: true, normalized: false })),
  normalizer: null,
  pre_tokenizer: { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always', split: true },
  decoder: { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always', split: true },
  post_processor: {
    type: 'TemplateProcessing',
    single: [{ Sequence: { id: 'A', type_id: 0 } }, { SpecialToken: { id: '</s>', type_id: 0 } }],
  },
  model: { type: 'Unigram', unk_id: 2, vocab: PIECES.map((piece) => [piece, -1]) },
};

export function seeded(seed: number) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Lines of one to `longest` characters. */
export function linesOf(count: number, longest = 40) {
  const random = seeded(7);
  const letter = () => 'abcdefghij  '[Math.floor(random() * 12)];
  return Array.from({ length: count }, () => `a${Array.from({ length: random() * longest }, letter).join('')}`.trim());
}

/** The weights are multiples of 1/128 below 2, which every format holds exactly. */
function weightsOf(config, ownHead: boolean) {
  const random = seeded(1);
  const { d_model: width, d_ff: hidden, num_heads: heads, vocab_size: vocabulary } = config;
  const inner = heads * config.d_kv;
  const weights = new Map<string, { shape: number[]; values: Float32Array }>();
  const add = (name, shape, spread, centre = 0) => {
    const reach = spread * (name.includes('block') ? Math.min(1, Math.sqrt(48 / (shape[1] ?? 1))) : 1);
    const draw = () => Math.round(128 * (centre + reach * (2 * random() - 1))) / 128;
    weights.set(`${name}.weight`, { shape, values: Float32Array.from({ length: shape[0] * (shape[1] ?? 1) }, draw) });
  };
  add('shared', [vocabulary, width], 1);
  if (ownHead) add('lm_head', [vocabulary, width], 0.6);
  for (const stack of ['encoder', 'decoder']) {
    add(`${stack}.final_layer_norm`, [width], 0.3, 1.5);
    add(`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias`, [8, heads], 1.5);
    const attentions = stack === 'encoder' ? ['SelfAttention'] : ['SelfAttention', 'EncDecAttention'];
    for (let block = 0; block < 2; block++)
      for (const [index, kind] of [...attentions, 'DenseReluDense'].entries()) {
        const layer = `${stack}.block.${block}.layer.${index}`;
        add(`${layer}.layer_norm`, [width], 0.3, 1);
        if (kind === 'DenseReluDense') {
          for (const up of config.feed_forward_proj.startsWith('gated') ? ['wi_0', 'wi_1'] : ['wi'])
            add(`${layer}.${kind}.${up}`, [hidden, width], 0.3);
          add(`${layer}.${kind}.wo`, [width, hidden], 0.4);
        } else {
          for (const projection of 'qkv') add(`${layer}.${kind}.${projection}`, [inner, width], 0.22);
          add(`${layer}.${kind}.o`, [width, inner], 0.8);
        }
      }
  }
  return weights;
}

function encoded(values: Float32Array, dtype: string) {
  const bits = new Uint32Array(values.buffer);
  const half = (b) => ((b >>> 16) & 0x8000) | (b << 1 ? ((((b >>> 23) & 255) - 112) << 10) | ((b >>> 13) & 1023) : 0);
  return Buffer.from(
    (dtype === 'F32' ? values : Uint16Array.from(bits, dtype === 'F16' ? half : (b) => b >>> 16)).buffer,
  );
}

function safetensors(tensors, dtype: string) {
  const data = tensors.map(([, { values }]) => encoded(values, dtype));
  const header = { __metadata__: { format: 'pt' } };
  let end = 0;
  for (const [index, [name, { shape }]] of tensors.entries()) {
    header[name] = { dtype, shape, data_offsets: [end, end + data[index].length] };
    end += data[index].length;
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...data]);
}

export function tinyT5({
  config: changes = {},
  generation = {},
  dtype = 'F32',
  shards = 1,
  ownHead = false,
  files = {},
} = {}) {
  const config = { ...CONFIG, ...changes };
  const weights = weightsOf(config, ownHead);
  const shardOf = (index) => (shards > 1 ? `model-${index % shards}.safetensors` : 'model.safetensors');
  const json = {
    'config.json': config,
    'generation_config.json': { max_new_tokens: 12, ...generation },
    'tokenizer.json': TOKENIZER,
    ...(shards > 1 && {
      'model.safetensors.index.json': {
        weight_map: Object.fromEntries([...weights.keys()].map((name, index) => [name, shardOf(index)])),
      },
    }),
    ...files,
  };
  const shard = (number) => [...weights].filter((_, index) => index % shards === number);
  const folder = scratchFolder({
    ...Object.fromEntries(Object.entries(json).map(([name, value]) => [name, JSON.stringify(value)])),
    ...Object.fromEntries(Array.from({ length: shards }, (_, n) => [shardOf(n), safetensors(shard(n), dtype)])),
  });
  return { folder, config, weights };
}

/** The log-probabilities of the token after `target`, with no cache, batch or graph. */
export function plainT5({ config, weights }, source: number[], target: number[], scalesOutput = true): number[] {
  const { d_model: width, d_kv: size, num_heads: heads } = config;
  const values = (name) => weights.get(`${name}.weight`).values;
  const dot = (a, b, at = 0) => a.reduce((sum, x, i) => sum + x * b[at + i], 0);
  const linear = (name, row) =>
    Array.from({ length: values(name).length / row.length }, (_, o) => dot(row, values(name), o * row.length));
  const norm = (name, row) => row.map((x, i) => (x * values(name)[i]) / Math.sqrt(dot(row, row) / width + 1e-6));
  const logSoftmax = (scores) => {
    const total = Math.log(scores.reduce((sum, x) => sum + Math.exp(x), 0));
    return scores.map((x) => x - total);
  };
  const bucket = (distance, count) =>
    distance < count / 2
      ? distance
      : Math.min(
          count - 1,
          count / 2 + Math.floor((Math.log(distance / (count / 2)) / Math.log(40 / count)) * (count / 2)),
        );
  const attention = (name, queries, others, bias) => {
    const [keys, given] = ['k', 'v'].map((part) => others.map((row) => linear(`${name}.${part}`, row)));
    return queries.map((row, i) => {
      const query = linear(`${name}.q`, row);
      const context = Array.from({ length: heads }, (_, h) => {
        const scores = keys.map((key, j) => dot(query.slice(h * size, (h + 1) * size), key, h * size) + bias(h, i, j));
        const shares = logSoftmax(scores).map(Math.exp);
        return Array.from({ length: size }, (_, d) =>
          dot(
            shares,
            given.map((value) => value[h * size + d]),
          ),
        );
      });
      return linear(`${name}.o`, context.flat());
    });
  };
  const activation = {
    relu: (x) => Math.max(0, x),
    // The normal distribution, by the midpoint rule.
    gelu: (x) => {
      const density = (_, i) => Math.exp(-(((i + 0.5) * x) ** 2) / 2e4) / Math.sqrt(2 * Math.PI);
      return x * (0.5 + (Array.from({ length: 100 }, density).reduce((a, b) => a + b) * x) / 100);
    },
    'gated-gelu': (x) => 0.5 * x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3))),
    'gated-silu': (x) => x / (1 + Math.exp(-x)),
  }[config.feed_forward_proj];
  const feedForward = (name, row) => {
    if (!config.feed_forward_proj.startsWith('gated'))
      return linear(`${name}.wo`, linear(`${name}.wi`, row).map(activation));
    const gate = linear(`${name}.wi_0`, row).map(activation);
    return linear(
      `${name}.wo`,
      linear(`${name}.wi_1`, row).map((x, i) => x * gate[i]),
    );
  };
  const run = (stack, tokens, memory?) => {
    const table = values(`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias`);
    const bias = memory
      ? (h, i, j) => (j > i ? -Infinity : table[bucket(i - j, 8) * heads + h])
      : (h, i, j) => table[((j > i ? 4 : 0) + bucket(Math.abs(i - j), 4)) * heads + h];
    const sublayers = [
      (name, rows) => attention(`${name}.SelfAttention`, rows, rows, bias),
      ...(memory ? [(name, rows) => attention(`${name}.EncDecAttention`, rows, memory, () => 0)] : []),
      (name, rows) => rows.map((row) => feedForward(`${name}.DenseReluDense`, row)),
    ];
    let rows = tokens.map((token) => [...values('shared').subarray(token * width, (token + 1) * width)]);
    for (let block = 0; block < 2; block++)
      for (const [index, sublayer] of sublayers.entries()) {
        const name = `${stack}.block.${block}.layer.${index}`;
        const change = sublayer(
          name,
          rows.map((row) => norm(`${name}.layer_norm`, row)),
        );
        rows = rows.map((row, i) => row.map((x, d) => x + change[i][d]));
      }
    return rows.map((row) => norm(`${stack}.final_layer_norm`, row));
  };
  const last = run('decoder', [0, ...target], run('encoder', source)).at(-1);
  const head = weights.has('lm_head.weight') ? 'lm_head' : 'shared';
  return logSoftmax(linear(head, last).map((logit) => (scalesOutput ? logit / Math.sqrt(width) : logit)));
}
