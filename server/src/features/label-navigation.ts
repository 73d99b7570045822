import { labelReferences, ownTranslations } from '../atf/alignment';
import { lineAt, offsetOf, rangeOf, spanAt, textAt } from '../atf/positions';
import type { AtfFile, Position, Range, Word } from '../atf/tree';

/** From a translation to the lines that it translates, and from a line's number to its translations. */
export function counterpartsOf(file: AtfFile, position: Position): Range[] {
  const text = textAt(file, position.line);
  const line = lineAt(text, position.line);
  if (line.kind === 'text') {
    if (offsetOf(line, position) >= line.content.start) return [];
    const covering = ownTranslations(text).filter(({ lines }) => lines.includes(line));
    const named = labelReferences(text).filter(({ target }) => target === line);
    const translations = new Set([...covering.map(({ source }) => source[0]!), ...named.map((each) => each.line)]);
    return [...translations].map((translation) => rangeOf(translation));
  }
  if (line.kind !== 'translation') return [];
  const span = spanAt(line.labels, offsetOf(line, position));
  const target = span && labelReferences(text).find((reference) => reference.span === span)?.target;
  if (target) return [rangeOf(target)];
  const lines = ownTranslations(text).find(({ source }) => source.includes(line))?.lines;
  return lines?.[0] ? [{ start: rangeOf(lines[0]).start, end: rangeOf(lines.at(-1)!).end }] : [];
}

export function wordAt(file: AtfFile, position: Position): Word | undefined {
  const line = lineAt(textAt(file, position.line), position.line);
  return line.kind === 'text' ? spanAt(line.content.words, offsetOf(line, position)) : undefined;
}
