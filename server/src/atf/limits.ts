/** Each is far above real use. What passes one is reported and left unread. */
export const LIMITS = {
  /** Characters in a line of transliteration or lemmas, with its continuations. */
  line: 20_000,
  /** Characters with no blank between them. */
  word: 500,
  /** Parentheses inside one qualifier. */
  nesting: 16,
} as const;
