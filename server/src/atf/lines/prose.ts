import type { Span, TranslationBlock, TranslationLine } from '../tree';
import { rest, skipBlanks } from './scan';

/** One label, or the two of a range. */
export function labelSpans(source: string, start: number, end: number): Span[] {
  const spans: Span[] = [];
  let at = start;
  for (const part of source.slice(start, end).split(/(?<=\s)[-–=](?=\s)/, 2)) {
    const from = skipBlanks(part);
    if (spans.length && source[at - 1] === '=') break;
    if (from < part.length) spans.push({ start: at + from, end: at + part.trimEnd().length });
    at += part.length + 1;
  }
  return spans;
}

export function prose(
  row: number,
  source: string,
  block: TranslationBlock,
  labels: Span[],
  body: number,
): TranslationLine {
  return { kind: 'translation', row, source, language: block.language, block, labels, body: rest(source, body) };
}
