import { readFileSync } from 'node:fs';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { type AddedToken, addedTokens } from './added-tokens';
import { reading } from './files';

export const SENTENCEPIECE = 'spiece.model';

const UNIGRAM = 1;
const [UNKNOWN, CONTROL, USER_DEFINED] = [2, 3, 4];
const METASPACE = { type: 'Metaspace', replacement: '▁', add_prefix_space: true };

/** A protobuf message's fields, in order. SentencePiece's are strings, messages, floats and small integers. */
function* fieldsIn(bytes: Uint8Array): Iterable<[number, Uint8Array | number]> {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag();
    if (type === WireType.LengthDelimited) yield [field, reader.bytes()];
    else yield [field, type === WireType.Bit32 ? reader.float() : Number(reader.int64())];
  }
}

/** What transformers would write as `tokenizer.json` for a T5 that was saved with only SentencePiece's own file. */
export function convertSentencePiece(folder: string, config: Record<string, unknown>): Record<string, unknown> {
  const vocab: [string, number][] = [];
  const added = new Map<number, AddedToken>();
  let unknown = 0;
  let charsmap = '';
  reading(folder, SENTENCEPIECE, (path) => {
    // The numbers are those of sentencepiece_model.proto: pieces, the trainer's settings and the normaliser's.
    for (const [field, message] of fieldsIn(readFileSync(path))) {
      const fields = new Map(field <= 3 ? fieldsIn(message as Uint8Array) : []);
      if (field === 2 && (fields.get(3) ?? UNIGRAM) !== UNIGRAM) throw new Error('it is not a unigram model');
      if (field === 3) charsmap = Buffer.from((fields.get(2) as Uint8Array) ?? []).toString('base64');
      if (field !== 1) continue;
      const [content, kind] = [Buffer.from(fields.get(1) as Uint8Array).toString(), fields.get(3)];
      if (kind === UNKNOWN) unknown = vocab.length;
      if (kind === UNKNOWN || kind === CONTROL || kind === USER_DEFINED)
        added.set(vocab.length, { content, special: kind !== USER_DEFINED });
      vocab.push([content, Number(fields.get(2) ?? 0)]);
    }
    if (vocab.length === 0) throw new Error('it holds no pieces');
  });
  for (let left = Number(config.extra_ids ?? 100); left > 0; left--)
    added.set(vocab.push([`<extra_id_${left - 1}>`, 0]) - 1, { content: `<extra_id_${left - 1}>`, special: true });
  for (const [id, token] of addedTokens(folder, config)) added.set(id, token);
  return {
    added_tokens: Array.from(added, ([id, token]) => ({ id, ...token })),
    normalizer: charsmap ? { type: 'Precompiled', precompiled_charsmap: charsmap } : null,
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, METASPACE] },
    model: { type: 'Unigram', unk_id: unknown, vocab },
    post_processor: {
      type: 'TemplateProcessing',
      single: [{ Sequence: { id: 'A', type_id: 0 } }, { SpecialToken: { id: '</s>', type_id: 0 } }],
    },
    decoder: METASPACE,
  };
}
