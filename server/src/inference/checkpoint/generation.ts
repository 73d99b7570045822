import * as z from 'zod/mini';
import { ModelError } from '../../errors';
import { count, fieldsOf, natural } from './fields';
import { readJson, readJsonIfThere } from './files';
import type { Shortcuts } from './shortcuts';

const Generation = z.object({
  decoder_start_token_id: z._default(natural, 0),
  eos_token_id: z._default(z.union([natural, z.array(natural)]), 1),
  num_beams: z._default(count, 1),
  early_stopping: z._default(z.union([z.boolean(), z.literal('never')]), false),
  length_penalty: z._default(z.number(), 1),
  repetition_penalty: z._default(z.number().check(z.positive()), 1),
  no_repeat_ngram_size: z._default(natural, 0),
  max_new_tokens: z.optional(count),
  max_length: z.optional(count),
  min_new_tokens: z.optional(natural),
  min_length: z._default(natural, 0),
  bad_words_ids: z._default(z.array(z.array(natural).check(z.minLength(1))), []),
  suppress_tokens: z._default(z.array(natural), []),
  begin_suppress_tokens: z._default(z.array(natural), []),
});

/** Settings that would change the output and are not implemented, each with the value that does nothing. */
const UNSUPPORTED = {
  encoder_no_repeat_ngram_size: 0,
  encoder_repetition_penalty: 1,
  exponential_decay_length_penalty: null,
  forced_bos_token_id: null,
  forced_eos_token_id: null,
  guidance_scale: 1,
  num_beam_groups: 1,
  renormalize_logits: false,
  sequence_bias: null,
};

export interface Decoding {
  readonly start: number;
  readonly ends: readonly number[];
  readonly beams: number;
  readonly earlyStopping: boolean | 'never';
  readonly lengthPenalty: number;
  readonly repetitionPenalty: number;
  readonly noRepeatSize: number;
  /** Both limits count new tokens. */
  readonly maxTokens: number;
  readonly minTokens: number;
  /** Runs of tokens that may not be completed. */
  readonly banned: readonly (readonly number[])[];
  readonly bannedFirst: readonly number[];
  readonly shortcuts?: Shortcuts | undefined;
}

/**
 * How a model asks to be decoded. `fallbackLimit` takes the place of the 20 tokens at which `transformers` cuts a model
 * that states no limit.
 */
export function readDecoding(folder: string, fallbackLimit: number): Decoding {
  const own = readJsonIfThere(folder, 'generation_config.json');
  const [file, json] = own ? ['generation_config.json', own] : ['config.json', readJson(folder, 'config.json')];
  for (const [name, neutral] of Object.entries(UNSUPPORTED))
    if ((json[name] ?? neutral) !== neutral)
      throw new ModelError(`The model in ${folder} sets ${name} in ${file}, which Emebal does not implement.`);
  const fields = fieldsOf(Generation, json, folder, file);
  const ends = [fields.eos_token_id].flat();
  // transformers 4 wrote its default of 20 into many a config.json.
  const maxLength = !own && fields.max_length === 20 ? undefined : fields.max_length;
  return {
    start: fields.decoder_start_token_id,
    ends,
    beams: fields.num_beams,
    earlyStopping: fields.early_stopping,
    lengthPenalty: fields.length_penalty,
    repetitionPenalty: fields.repetition_penalty,
    noRepeatSize: fields.no_repeat_ngram_size,
    maxTokens: fields.max_new_tokens ?? (maxLength ? Math.max(1, maxLength - 1) : fallbackLimit),
    minTokens: fields.min_new_tokens ?? fields.min_length - 1,
    banned: [
      ...fields.bad_words_ids.filter((run) => run.length > 1 || !ends.includes(run[0]!)),
      ...fields.suppress_tokens.map((token) => [token]),
    ],
    bannedFirst: fields.begin_suppress_tokens,
  };
}
