import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { lineAt, offsetOf, rangeOf, spanAt, textAt } from '../../atf/positions';
import { spell } from '../../atf/spelling';
import type { AtfFile, Position } from '../../atf/tree';
import type { WordGlosses } from '../word-glosses';
import { groundsOf } from './describe';
import { entryOfGloss, lemmatisable, withoutHints } from './entries';
import { lineOfLemmas } from './navigation';

const MAX_ITEMS = 20;
const CODES = new Map([
  ['u', 'cannot be lemmatised'],
  ['n', 'a number'],
  ['X', 'unknown'],
]);

/** The entries that the word could have, in a `#lem:` line. */
export function completeEntry(file: AtfFile, position: Position, source: WordGlosses): CompletionItem[] {
  const text = textAt(file, position.line);
  const lemmas = lineAt(text, position.line);
  const offset = offsetOf(lemmas, position);
  const colon = lemmas.source.indexOf(':');
  if (lemmas.kind !== 'lemmas' || offset <= colon) return [];
  const entry = spanAt(lemmas.entries, offset);
  const before = lemmas.source.slice(0, offset).trimEnd();
  if (!entry && before.length > colon + 1 && !before.endsWith(';')) return [];
  const place = entry ? lemmas.entries.indexOf(entry) : lemmas.entries.filter(({ end }) => end < offset).length;
  const line = lineOfLemmas(text, lemmas);
  const word = line && lemmatisable(line)[place];
  const span = entry ? withoutHints(entry) : { start: offset, end: offset };
  const range = rangeOf(lemmas, span);
  if (!word || offset < span.start || offset > span.end || range.start.line !== range.end.line) return [];

  const offered = new Map<string, string>();
  for (const gloss of source.ofText(text).suggested(line, line.content.words.indexOf(word), true).slice(0, MAX_ITEMS)) {
    const written = entryOfGloss(gloss);
    if (written && !offered.has(written)) offered.set(written, groundsOf(gloss));
  }
  const typed = lemmas.source.slice(span.start, offset);
  // In an entry that is already whole, every other is an answer, however it starts.
  const whole = entry !== undefined && (entry.lemmas.length > 0 || /^([unX]|[A-Z]N)$/.test(typed));
  const blank = /[:;]$/.test(lemmas.source.slice(0, span.start)) ? ' ' : '';
  return [...offered, ...CODES].map(([label, description], rank) => ({
    label,
    labelDetails: { description },
    detail: spell(word.signs),
    kind: CompletionItemKind.Value,
    sortText: `0${String(rank).padStart(2, '0')}`,
    // So that `sarru` finds `šarru`.
    filterText: whole || plainly(label).startsWith(plainly(typed)) ? typed + label : label,
    textEdit: { range, newText: blank + label },
  }));
}

function plainly(entry: string): string {
  return entry
    .normalize('NFD')
    .replace(/\p{M}|^\+/gu, '')
    .toLowerCase()
    .replaceAll('sz', 's');
}
