import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { reading, readJson } from './files';
import { convertSentencePiece, SENTENCEPIECE } from './sentencepiece';
import type { Codec, Decoded } from './tokenizer';

/** The tokenizer that `tokenizer.json` describes, or failing that SentencePiece's own file. */
export function pieceTokenizer(folder: string, config: Record<string, unknown>): Codec {
  const has = (file: string) => existsSync(join(folder, file));
  const file = has(SENTENCEPIECE) && !has('tokenizer.json') ? SENTENCEPIECE : 'tokenizer.json';
  const json = file === SENTENCEPIECE ? convertSentencePiece(folder, config) : readJson(folder, file);
  const tokenizer = reading(folder, file, () => new Tokenizer(json, config));
  const tidy = config.clean_up_tokenization_spaces === true;
  const decoder = json.decoder as { type: string; replacement?: string; prepend_scheme?: string } | null;
  const added = tokenizer.get_added_tokens_decoder();
  // A model may have more rows than its tokenizer has pieces.
  const pieceOf = (id: number) => (added.get(id)?.special ? '' : (tokenizer.id_to_token(id) ?? ''));
  const spaced: string[] = [];

  const joinPieces = (tokens: readonly number[]): Decoded => {
    const space = decoder?.replacement ?? '▁';
    let first = decoder?.prepend_scheme !== 'never';
    let text = '';
    const ends = tokens.map((id) => {
      spaced[id] ??= pieceOf(id).replaceAll(space, ' ');
      text += first ? pieceOf(id).replaceAll(space, '') : spaced[id];
      first &&= spaced[id] === '';
      return text.length;
    });
    return { text, ends };
  };

  const decodePrefixes = (tokens: readonly number[]): Decoded => {
    const decode = (length: number) => {
      const ids = tokens.slice(0, length).filter(pieceOf);
      return ids.length ? tokenizer.decode(ids, { clean_up_tokenization_spaces: tidy }) : '';
    };
    const text = decode(tokens.length);
    let end = 0;
    const ends = tokens.map((_, index) => {
      end = Math.min(text.length, Math.max(end, decode(index + 1).length));
      return end;
    });
    return { text, ends };
  };

  return {
    encode: (text) => tokenizer.encode(text).ids,
    decode: decoder?.type === 'Metaspace' && !tidy ? joinPieces : decodePrefixes,
  };
}
