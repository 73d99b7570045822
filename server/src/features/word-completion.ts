import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { conventionOf } from '../atf/convert-detect';
import { spelt } from '../atf/convert-sign';
import { lineAt, lineIndexAt, offsetOf, rangeOf, textAt } from '../atf/positions';
import type { AtfFile, Header, Position, Sign } from '../atf/tree';
import { attestedGlosses, likelihoodOf } from '../lexicon/attested';
import { meaningOf } from '../lexicon/gloss';
import { languageOfWord } from '../lexicon/glosses';
import { isLegible, isLogogram, piecesOf, piecesOfSigns, spellingKey } from '../lexicon/spelling-key';
import { type Spelling, wordTable } from '../lexicon/word-table';
import type { WordGlosses } from './word-glosses';

const MAX_ITEMS = 12;
const NEARBY_LINES = 10;
const TOKEN = /\{[^}]*\}|[^-.+:{}]+/g;

interface Typed {
  /** The pieces before the sign that is being typed. */
  readonly done: readonly string[];
  /** What there is of that sign. */
  readonly sign: Sign | undefined;
  /** Whether a joiner stands before it. */
  readonly joined: boolean;
  /** It stands between underscores, where CDLI writes logograms in small letters. */
  readonly underscored: boolean;
}

/** The rest of a form from the sign that is being typed, as this text would spell it. Undefined if it cannot. */
function restOf(form: string, typed: Typed, header: Header, language: string): string | undefined {
  const tokens = [...form.matchAll(TOKEN)];
  const next = tokens[typed.done.length];
  const pieces = piecesOf(form);
  if (!next || tokens.length < 2 || tokens.length !== pieces.length || /[|ₓ]/.test(form)) return undefined;
  if (typed.done.some((piece, at) => isLogogram(piece) !== isLogogram(pieces[at]!))) return undefined;
  if (typed.done.length > 0 && typed.joined !== /[-.+:]/.test(form[next.index - 1]!)) return undefined;
  const start = typed.sign?.reading.toLowerCase().replaceAll('ŋ', 'g') ?? '';
  if (!next[0].toLowerCase().replaceAll('ŋ', 'g').startsWith(start)) return undefined;
  if (typed.sign?.kind === 'name' && !/^\p{Lu}/u.test(next[0])) return undefined;

  let rest = form.slice(next.index);
  if (!header.options.has('dashes')) rest = rest.replaceAll('--', '-');
  // The State Archives of Assyria have habits of their own.
  rest = header.project?.startsWith('saa')
    ? rest.replaceAll('.MEŠ', '-MEŠ').replace('{m}', '{1}')
    : rest.replace('{1}', '{m}');
  if (language === 'sux' && rest.includes('.')) return undefined;
  if (header.dialect !== 'cdli' && !typed.underscored) return rest;
  const spoken = rest.replace(/\{[^}]*\}/g, '');
  // CDLI's numbers need units, and its logograms underscores, which a completion cannot open or close.
  if (/\d(?![\d(/])/.test(spoken) || (typed.underscored ? /\p{Ll}/u : /\p{Lu}/u).test(spoken)) return undefined;
  return rest.toLowerCase().replaceAll('.', '-').replace('{m}', '{diš}');
}

function candidates(language: 'akk' | 'sux', { done, sign }: Typed): Spelling[] {
  const stem = done.length > 0 ? `${spellingKey(done)}-` : '';
  const start = sign?.reading.toLowerCase().replaceAll('ŋ', 'g') ?? '';
  const variant = spellingKey([start]);
  const prefixes = variant.startsWith(start) ? [start] : [start, `${variant}-`, `${variant}\t`];
  return prefixes.flatMap((prefix) => wordTable(language).commonestFrom(stem + prefix));
}

/** Whole words that start as the one at the cursor does, likeliest first for this kind of text. */
export function completeWord(file: AtfFile, position: Position, source: WordGlosses): CompletionItem[] {
  const text = textAt(file, position.line);
  const line = lineAt(text, position.line);
  if (line.kind !== 'text') return [];
  const offset = offsetOf(line, position);
  const word = line.content.words.findLast(({ start }) => start < offset);
  const last = word?.signs.at(-1);
  if (!word || !last || last.end > offset || !isLegible(word.signs) || last.kind === 'letters') return [];
  const after = line.source.slice(last.end, offset);
  const inSign = after === '';
  const braced = last.role === 'determinative' || last.role === 'complement';
  if (inSign ? braced || /[[\]⸢⸣(]/.test(line.source.slice(last.start, offset)) : !/^[#?!*\]⸣]*\}?[-.]?$/.test(after))
    return [];
  if (!inSign && !/[-.}]$/.test(after)) return [];

  const { profile } = source.ofText(text);
  const language = languageOfWord(word, profile);
  if (language !== 'akk' && language !== 'sux') return [];
  const typed: Typed = {
    done: piecesOfSigns(inSign ? word.signs.slice(0, -1) : word.signs),
    sign: inSign ? last : undefined,
    joined: inSign ? last.joiner !== '' : /[-.]$/.test(after),
    underscored: line.source.slice(0, offset).split('_').length % 2 === 0,
  };
  if (typed.done.length === 0 && (last.reading.length < 2 || last.kind === 'number')) return [];

  const at = lineIndexAt(text, line.row);
  const nearby = text.lines
    .slice(Math.max(0, at - NEARBY_LINES), at + NEARBY_LINES)
    .filter(({ kind }) => kind === 'text');
  const convention = conventionOf(text.header, nearby.map((each) => each.source).join(' '));
  const span = { start: inSign ? last.start : offset, end: offset };
  const written = line.source.slice(span.start, offset);
  const items = new Map<string, CompletionItem>();
  const ranked = candidates(language, typed).map((each) => ({ ...each, likelihood: likelihoodOf(each, profile) }));
  for (const { form } of ranked.sort((a, b) => b.likelihood - a.likelihood)) {
    const rest = restOf(form, typed, text.header, language);
    const newText = rest?.replace(/[^-.+:{}()]+/g, (reading) => spelt(reading, convention, text.header));
    if (!newText || newText === written || items.has(newText)) continue;
    const gloss = attestedGlosses(language, piecesOf(form), profile)[0]!;
    items.set(newText, {
      label: line.source.slice(word.start, span.start).replace(/[[\]⸢⸣#?!*_]/g, '') + newText,
      labelDetails: { description: meaningOf(gloss) },
      detail: `${gloss.citation} ${gloss.partOfSpeech}`.trim(),
      kind: CompletionItemKind.Text,
      sortText: `7${String(items.size).padStart(2, '0')}`,
      filterText: written + newText,
      textEdit: { range: rangeOf(line, span), newText },
    });
    if (items.size === MAX_ITEMS) break;
  }
  return [...items.values()];
}
