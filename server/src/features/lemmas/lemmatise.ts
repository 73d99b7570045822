import { endsGroup, lemmaLineOf, takesLemmas } from '../../atf/alignment';
import { lastRowOf, rangeOf } from '../../atf/positions';
import type { AtfFile, AtfText, Edit, Line, Sign, TextLine, Word } from '../../atf/tree';
import type { Gloss } from '../../lexicon/gloss';
import { nameKindOf } from '../../lexicon/glosses';
import { isLegible, isLost, isNumeral, piecesOfSigns, signsRead } from '../../lexicon/spelling-key';
import type { TextGlosses, WordGlosses } from '../word-glosses';
import { entryOfGloss, isGuessed, lemmatisable, OR_UNKNOWN } from './entries';

export interface Lemmatisation {
  readonly edits: readonly Edit[];
  readonly words: number;
  /** Words that got `X`. */
  readonly unknown: number;
  /** Words that got a lemma and `|X`. */
  readonly guessed: number;
  /** eBL keeps lemmas outside the ATF, and refuses a `#lem:` line. */
  readonly refused: boolean;
}

/** With this many attestations, a syllable is a word even beside a break. */
const WELL_KNOWN = 100;

/** A lone syllable beside a break may be the end or the start of any word. */
function isScrap(words: readonly Word[], index: number, best: Gloss | undefined): boolean {
  const { signs } = words[index]!;
  const lost = (word: Word | undefined): boolean => word?.signs.every(isLost) ?? false;
  if (signs.length > 1 || signs[0]!.kind !== 'value' || !(lost(words[index - 1]) || lost(words[index + 1])))
    return false;
  return !best || best.guess || (!best.entry && best.count < WELL_KNOWN);
}

/** `{m}`, `{uru}` and their like say what kind of name a word is. `{d}` also opens a man's name, and `{f}` a profession. */
function isMarkedName({ origin }: Gloss, signs: readonly Sign[]): boolean {
  const pieces = piecesOfSigns(signs);
  return origin === 'determinative' && nameKindOf(pieces) !== undefined && !/^\{[df]\}$/.test(pieces[0]!);
}

/** A parse, or a lone syllable taken for a logogram, is wrong too often to be written even as a guess. */
function isWorthWriting({ origin }: Gloss, signs: readonly Sign[]): boolean {
  return origin !== 'analysis' && (signs.length > 1 || signs[0]!.kind !== 'value');
}

/** The entry that a word would be given. The workspace has learned a stale entry, so that is passed over. */
export function proposalFor(glosses: TextGlosses, line: TextLine, index: number, stale?: string): string {
  const { words } = line.content;
  const signs = signsRead(words[index]!);
  if (!isLegible(signs)) return isNumeral(signs.filter((sign) => !isLost(sign))) ? 'n' : 'u';
  const best = glosses.suggested(line, index, true, stale)[0];
  if (isScrap(words, index, best)) return 'u';
  const entry = best && entryOfGloss(best);
  if (entry && (!best.guess || isMarkedName(best, signs))) return entry;
  if (entry && isWorthWriting(best, signs)) return entry + OR_UNKNOWN;
  return signs[0]!.kind === 'number' && signs[0]!.role !== 'determinative' ? 'n' : 'X';
}

/** A `#lem:` line follows its line's other streams, but for a translation with `==`, which has its own. */
function placeAfter(text: AtfText, at: number): Line | undefined {
  let last = text.lines[at]!;
  for (let next = at + 1; next < text.lines.length; next++) {
    const below = text.lines[next]!;
    // With a normalised stream, the lemmas belong to that.
    if (below.kind === 'text' && below.stream === '=.') return undefined;
    if (endsGroup(below) || (below.kind === 'text' && takesLemmas(below))) break;
    if (below.kind === 'text') last = below;
  }
  return last;
}

/** `#lem:` lines for the lines between two rows that have none, or only an empty one. */
export function lemmatise(file: AtfFile, source: WordGlosses, [first, last] = [0, Infinity]): Lemmatisation {
  const result = { edits: [] as Edit[], words: 0, unknown: 0, guessed: 0, refused: false };
  for (const text of file.texts) {
    if (text.lastRow < first || text.firstRow > last) continue;
    if (text.header.dialect === 'ebl') {
      result.refused = true;
      continue;
    }
    const glosses = source.ofText(text);
    for (const [at, line] of text.lines.entries()) {
      if (line.kind !== 'text' || !takesLemmas(line) || line.row > last) continue;
      const existing = lemmaLineOf(text, line);
      const place = existing ?? placeAfter(text, at);
      if (!place || lastRowOf(place) < first || existing?.entries.length || lemmatisable(line).length === 0) continue;
      const entries = line.content.words.flatMap((word, index) => {
        if (!word.lemmatisable) return [];
        const entry = proposalFor(glosses, line, index);
        if (entry === 'X') result.unknown++;
        else if (isGuessed(entry)) result.guessed++;
        return [entry];
      });
      result.words += entries.length;
      const { end } = rangeOf(place);
      const eol = file.breaks[end.line] ?? file.eol;
      const lead = existing ? (/\s$/.test(existing.source) ? '' : ' ') : `${eol}#lem: `;
      // Pasted lines are often indented, and one straight after a `#lem:` line would be read as part of it.
      const gap = !existing && /^\s+\S/.test(file.rows[end.line + 1] ?? '') ? eol : '';
      result.edits.push({ range: { start: end, end }, newText: lead + entries.join('; ') + gap });
    }
  }
  return result;
}

export function describeLemmatisation({ words, unknown, guessed, refused }: Lemmatisation): string {
  const ebl = 'eBL-ATF has no #lem: lines, so a text in it is left alone.';
  if (words === 0) return refused ? ebl : 'There is no line to lemmatise: entries that are there are never replaced.';
  const counts = `Lemmatised ${words} ${words === 1 ? 'word' : 'words'}: ${unknown} unknown (X), ${guessed} guessed (ending in |X).`;
  return refused ? `${counts} ${ebl}` : counts;
}
