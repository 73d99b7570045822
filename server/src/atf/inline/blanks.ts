export function isBlank(code: number): boolean {
  if (code <= 32) return code === 32 || (code >= 9 && code <= 13);
  return code >= 0xa0 && (code === 0xa0 || (code >= 0x2000 && code <= 0x200a) || code === 0x202f || code === 0x3000);
}

/** The end of the run of non-blanks at an offset. A remark's blanks do not end it. */
export function chunkEnd(source: string, start: number): number {
  let at = start;
  for (; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === 40) {
      const next = source[at + 1];
      if (next !== '$' && next !== '#' && next !== '=') continue;
      const close = source.indexOf(next === '=' ? ')' : `${next})`, at + 2);
      if (close >= 0) at = close;
      else if (next !== '$' || !/\p{Lu}/u.test(source[at + 2] ?? '')) return source.trimEnd().length;
    } else if ((code <= 32 || code >= 0xa0) && isBlank(code)) break;
  }
  return at;
}
