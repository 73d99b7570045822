import { byteTokenizer } from './byte-tokenizer';
import { readJson, readJsonIfThere } from './files';
import { pieceTokenizer } from './piece-tokenizer';

export interface Decoded {
  readonly text: string;
  /** Where in `text` each token ends. */
  readonly ends: number[];
}

export interface Codec {
  /** With the end token. */
  encode(text: string): number[];
  /** Without special tokens. */
  decode(tokens: readonly number[]): Decoded;
}

export interface Tokenizer extends Codec {
  /** The most tokens that the model can read. */
  readonly inputLimit: number;
  /** The most tokens to write, if the model does not say. */
  readonly outputLimit: number;
}

/** Attention needs memory by the square of the length. */
const LONGEST_INPUT = 2048;

export function readTokenizer(folder: string): Tokenizer {
  const config = readJsonIfThere(folder, 'tokenizer_config.json') ?? {};
  const bytes = (config.tokenizer_class ?? readJson(folder, 'config.json').tokenizer_class) === 'ByT5Tokenizer';
  const stated = config.model_max_length;
  // transformers writes 1e30 for "unknown". The defaults are the lengths that T5 and ByT5 were trained on.
  const known = typeof stated === 'number' && stated > 0 && stated < 1e9;
  return {
    ...(bytes ? byteTokenizer(folder, config) : pieceTokenizer(folder, config)),
    inputLimit: known ? Math.min(stated, LONGEST_INPUT) : bytes ? 1024 : 512,
    outputLimit: bytes ? 1024 : 256,
  };
}
