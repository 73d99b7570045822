import { type AddedToken, addedTokens } from './added-tokens';
import type { Codec } from './tokenizer';

const SPECIAL = ['<pad>', '</s>', '<unk>'];
const END = 1;

/** ByT5: a token is a byte of UTF-8, numbered after the three special tokens, or one that was added. */
export function byteTokenizer(folder: string, config: Record<string, unknown>): Codec {
  const added = new Map<number, AddedToken>(
    SPECIAL.map((content, id) => [id, { content, special: true, lstrip: true, rstrip: true }]),
  );
  for (const [id, token] of addedTokens(folder, config)) added.set(id, token);

  const longestFirst = [...added].sort(([, a], [, b]) => b.content.length - a.content.length);
  const ids = new Map(longestFirst.map(([id, { content }]) => [content, id]));
  const splitter = new RegExp(`(${[...ids.keys()].map((text) => text.replace(/\W/g, '\\$&')).join('|')})`);

  return {
    encode(text) {
      const parts = text.split(splitter);
      const tokenAt = (index: number) => added.get(ids.get(parts[index] ?? '') ?? -1);
      const tokens = parts.flatMap((part, index) => {
        if (index % 2) return ids.get(part)!;
        const start = tokenAt(index - 1)?.rstrip ? part.trimStart() : part;
        const plain = tokenAt(index + 1)?.lstrip ? start.trimEnd() : start;
        return Array.from(Buffer.from(plain), (byte) => byte + SPECIAL.length);
      });
      return tokens.at(-1) === END ? tokens : [...tokens, END];
    },
    decode(tokens) {
      const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
      let text = '';
      const ends = tokens.map((id) => {
        const token = added.get(id);
        const byte = id - SPECIAL.length;
        // transformers skips the first three whatever the config says of them.
        const bytes = token
          ? Buffer.from(token.special || byte < 0 ? '' : token.content)
          : Buffer.from(byte < 256 ? [byte] : []);
        // transformers drops bytes that make no character.
        text += decoder.decode(bytes, { stream: true }).replaceAll('\ufffd', '');
        return text.length;
      });
      return { text, ends };
    },
  };
}
