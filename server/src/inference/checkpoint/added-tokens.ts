import { readJsonIfThere } from './files';

export interface AddedToken {
  readonly content: string;
  readonly special?: boolean;
  readonly lstrip?: boolean;
  readonly rstrip?: boolean;
}

/** By id, as a tokenizer without a `tokenizer.json` saves them: transformers has had two places for them. */
export function addedTokens(folder: string, config: Record<string, unknown>): Map<number, AddedToken> {
  const added = new Map<number, AddedToken>();
  for (const [content, id] of Object.entries(readJsonIfThere(folder, 'added_tokens.json') ?? {}))
    added.set(Number(id), { content, special: content.startsWith('<extra_id_') });
  for (const [id, token] of Object.entries(config.added_tokens_decoder ?? {})) added.set(Number(id), token);
  return added;
}
