import { isBlank } from '../inline/blanks';
import type { InlineContext } from '../inline/inline';
import type { Header, Span, TranslationBlock } from '../tree';

/** Where a line stands: all that its reading depends on. */
export interface Place {
  readonly header: Header;
  readonly context: InlineContext;
  readonly block: TranslationBlock | undefined;
}

/** The offset of the first character at or after another that is no blank and no byte-order mark. */
export function skipBlanks(source: string, from = 0): number {
  let at = from;
  while (at < source.length && (isBlank(source.charCodeAt(at)) || source.charCodeAt(at) === 0xfeff)) at++;
  return at;
}

export function rest(source: string, from: number): Span {
  const start = skipBlanks(source, from);
  return { start, end: Math.max(start, source.trimEnd().length) };
}

export function matchAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}
