import { lemmaLineOf, takesLemmas } from '../../atf/alignment';
import { lemmaEntries } from '../../atf/lines/lemmas';
import { memoised } from '../../atf/memo';
import { spell } from '../../atf/spelling';
import type { AtfText, LemmaEntry, LemmaLine, Span, TextLine, Word } from '../../atf/tree';
import { type Gloss, isName, isPlaceholder, type Origin, type Sense } from '../../lexicon/gloss';
import { piecesOf, signsRead } from '../../lexicon/spelling-key';

/** A line of transliteration with its `#lem:` line. */
export interface Lemmatised {
  readonly line: TextLine;
  readonly lemmas: LemmaLine;
}

/** The words of a line that have a `#lem:` entry. */
export function lemmatisable({ content }: Pick<TextLine, 'content'>): Word[] {
  return content.words.filter((word) => word.lemmatisable);
}

/** Each word with its entry. If their numbers differ, nothing says which goes with which, and there are none. */
export function aligned({ line, lemmas }: Lemmatised): [Word, LemmaEntry][] {
  const words = lemmatisable(line);
  return words.length === lemmas.entries.length ? words.map((word, at) => [word, lemmas.entries[at]!]) : [];
}

export function entriesOf(text: AtfText, line: TextLine): Map<Word, LemmaEntry> {
  const lemmas = lemmaLineOf(text, line);
  return new Map(lemmas && aligned({ line, lemmas }));
}

/** The lemmatised lines of a text, or of a run of its lines. */
export function lemmatisedIn(text: AtfText, from = 0, to = text.lines.length): Lemmatised[] {
  const found: Lemmatised[] = [];
  let line: TextLine | undefined;
  for (let at = from; at < to; at++) {
    const each = text.lines[at]!;
    if (each.kind === 'text' && takesLemmas(each)) line = each;
    else if (each.kind === 'lemmas' && line) found.push({ line, lemmas: each });
    if (each.kind === 'lemmas' || each.kind === 'tag' || each.kind === 'state') line = undefined;
  }
  return found;
}

const keyOfForm = memoised((form) => piecesOf(form).join('-'));

/** A word as the scholar reads it, whatever its damage or convention. */
export function readingKey(word: Word): string {
  return keyOfForm(spell(signsRead(word)));
}

/** Where an entry stands, less the sentence boundaries and syntax hints around it. */
export function withoutHints({ text, start }: Pick<LemmaEntry, 'text' | 'start'>): Span {
  const from = /^[-+]\.\s+/.exec(text)?.[0].length ?? 0;
  // A guide word may hold blanks, and so may one that is still being typed.
  const last = text.lastIndexOf('[') > text.lastIndexOf(']') ? text.length : Math.max(from, text.lastIndexOf(']'));
  const blank = text.slice(last).search(/\s/);
  return { start: start + from, end: start + (blank < 0 ? text.length : last + blank) };
}

/** An entry less what belongs to one place: its hints, and the sense of a phrase. */
export const reusable = memoised((text) => {
  const { start, end } = withoutHints({ text, start: 0 });
  return text
    .slice(start, end)
    .normalize()
    .replace(/\+=[^\]]*|^!/g, '')
    .replace(/\s+/g, ' ');
});

/** Ends a guessed entry: in ORACC's notation for rival analyses, the word is either that or unknown. */
export const OR_UNKNOWN = '|X';

export function isGuessed(entry: string): boolean {
  return entry.includes(OR_UNKNOWN) && reusable(entry).endsWith(OR_UNKNOWN);
}

/** What an entry says. `u`, `n`, `X` and a guess say nothing. */
export function glossOfEntry(written: string, origin: Origin, count = 0, share = 1): Gloss | undefined {
  if (isGuessed(written)) return undefined;
  const entry = reusable(written);
  const senses = (lemmaEntries(entry.split('|')[0]!, 0)[0]?.lemmas ?? []).map(
    ({ citation, guideWord, sense = '', partOfSpeech }): Sense => ({ citation, guideWord, sense, partOfSpeech }),
  );
  const tag = /^[A-Z]N(?![\p{L}[])/u.exec(entry)?.[0];
  const [first = tag && isName(tag) && { citation: '', guideWord: '1', sense: '', partOfSpeech: tag }, ...followers] =
    senses;
  return first
    ? { ...first, count, share, origin, guess: false, entry, ...(followers.length > 0 && { followers }) }
    : undefined;
}

const DEFINITION = /^\(?to\b|^an? |,/;

function written({ citation, guideWord, sense, partOfSpeech }: Sense): string | undefined {
  if (!citation) return isName(partOfSpeech) ? partOfSpeech : undefined;
  if (!partOfSpeech || !guideWord) return undefined;
  // ORACC's short form has the sense in the brackets. Sumerian senses are whole definitions, which editors never write.
  return `${citation}[${sense && !isName(partOfSpeech) && !DEFINITION.test(sense) ? sense : guideWord}]${partOfSpeech}`;
}

/** A gloss as a `#lem:` entry, unless it lacks a part that one needs. */
export function entryOfGloss(gloss: Gloss): string | undefined {
  if (gloss.entry || gloss.foreign) return gloss.entry;
  const parts = [gloss, ...(gloss.followers ?? [])].map(written);
  return parts.includes(undefined) ? undefined : parts.join('&');
}

/** ORACC's short entries cite an inflected form or a sense (`šarri[king]N`), so either may show the lemma. */
export function sameLemma(a: Sense, b: Sense): boolean {
  if (isName(a.partOfSpeech) || isName(b.partOfSpeech))
    return (
      isName(a.partOfSpeech) && isName(b.partOfSpeech) && (a.citation === b.citation || !a.citation || !b.citation)
    );
  if (a.partOfSpeech && b.partOfSpeech && a.partOfSpeech[0] !== b.partOfSpeech[0]) return false;
  const meanings = [a.guideWord, a.sense].filter((meaning) => !isPlaceholder(meaning));
  return meanings.includes(b.guideWord) || meanings.includes(b.sense) || (a.citation === b.citation && !b.guideWord);
}
