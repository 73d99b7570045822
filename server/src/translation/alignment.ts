import { baseLanguage } from '../atf/languages';
import type { Span, Word } from '../atf/tree';
import type { Gloss } from '../lexicon/gloss';
import { glossesOf } from '../lexicon/glosses';
import type { Profile } from '../lexicon/profile';
import { isLost } from './damage';
import { ENGLISH_WORD, type Wordings, wordingsOf } from './wordings';

/** A source word and what the lexicon says of it. */
export interface GlossedWord {
  readonly word: Word;
  readonly glosses: readonly Gloss[];
  readonly wordings: Wordings;
}

export function glossed(words: readonly Word[], profile: Profile): GlossedWord[] {
  const language = baseLanguage(profile.language);
  return words.map((word) => ({ word, glosses: glossesOf(word, profile), wordings: wordingsOf(word, language) }));
}

export interface EnglishWord extends Span {
  /** An article, a preposition, a pronoun or an auxiliary. */
  readonly minor: boolean;
  /** The source word that it most likely renders. */
  source: GlossedWord | undefined;
  /** Whether a gloss, a spelling or a numeral shows that, and not just its place. */
  anchored: boolean;
}

const MINOR = new Set(
  `a an the of to in on at by for from with into and or but as that which who whom is are was were be been am has have
  had do does did will shall may should would let i me my we us our you your he him his she her it its they them their
  this these those there so s`.split(/\s+/),
);
const GLOSSES_CONSULTED = 4;
const STEM = 4;
/** The share of a spelling's translations that must have an English word, for the two to be tied. */
const USUAL = 0.2;

function stemOf(word: string): string {
  const bare = /^[a-z]*$/.test(word) ? word : word.normalize('NFD').replace(/[^a-zŋ]/g, '');
  return (bare.length > 3 && bare.endsWith('s') ? bare.slice(0, -1) : bare).slice(0, STEM);
}

const glossStems = new WeakMap<Gloss, readonly string[]>();

function stemsOfGloss(gloss: Gloss): readonly string[] {
  let stems = glossStems.get(gloss);
  if (!stems) {
    const words = `${gloss.guideWord} ${gloss.sense ?? ''}`.toLowerCase().match(/\p{L}+/gu) ?? [];
    const major = words.filter((word) => !MINOR.has(word));
    const citation = gloss.citation.toLowerCase();
    stems = [...(major.length > 0 ? major : words), ...(citation.length >= STEM ? [citation] : [])].map(stemOf);
    glossStems.set(gloss, stems);
  }
  return stems;
}

/** A name that no list has is known by its spelling. */
function stemsOf({ word, glosses }: GlossedWord): readonly string[] {
  if (word.signs[0]?.kind === 'number') return ['#'];
  const stems = glosses.slice(0, GLOSSES_CONSULTED).flatMap(stemsOfGloss);
  const read = word.signs.filter((sign) => sign.role !== 'determinative' && !isLost(sign));
  const spelt = read.length > 1 ? read.map((sign) => sign.reading.toLowerCase()).join('') : '';
  if (spelt.length >= STEM) stems.push(stemOf(spelt.replace(/([aeiu])[₀-₉]*\1/g, '$1')));
  return stems;
}

function nearest(candidates: readonly number[], place: number): number {
  return candidates.reduce((best, at) => (Math.abs(at - place) < Math.abs(best - place) ? at : best));
}

/**
 * Ties each English word to a source word: by the lexicon or editors' usage where they allow, else to the nearest one that nothing
 * else accounts for. Minor words go with the word that they lead up to.
 */
export function align(english: string, source: readonly GlossedWord[]): EnglishWord[] {
  const legible = source.filter(({ word }) => !word.signs.every(isLost));
  const byStem = new Map<string, number[]>();
  for (const [at, each] of legible.entries())
    for (const stem of stemsOf(each)) byStem.set(stem, [...(byStem.get(stem) ?? []), at]);

  const found = [...english.matchAll(ENGLISH_WORD)];
  const placeOf = (index: number): number => ((index + 0.5) / found.length) * legible.length - 0.5;
  const used = new Set<number>();
  const tie = (word: EnglishWord, candidates: readonly number[], index: number): void => {
    const free = candidates.filter((at) => !used.has(at));
    const at = nearest(free.length > 0 ? free : candidates, placeOf(index));
    word.source = legible[at];
    used.add(at);
  };

  const words = found.map(({ 0: text, index: start }, index) => {
    const lower = text.toLowerCase();
    const minor = MINOR.has(lower);
    const word: EnglishWord = { start, end: start + text.length, minor, source: undefined, anchored: false };
    const matches = byStem.get(/^\d/.test(lower) ? '#' : stemOf(lower)) ?? [];
    // English has many an "of" and "to" that no source word stands for.
    const candidates = minor ? matches.filter((at) => !used.has(at) && Math.abs(at - placeOf(index)) < 3) : matches;
    word.anchored = candidates.length > 0;
    if (word.anchored) tie(word, candidates, index);
    return word;
  });
  if (legible.length === 0) return words;

  const all = [...legible.keys()];
  for (const [index, word] of words.entries()) {
    if (word.source || word.minor) continue;
    const shares = all.map((at) => (used.has(at) ? 0 : (legible[at]!.wordings.get(found[index]![0]) ?? 0)));
    const most = Math.max(...shares);
    if (most > USUAL) tie(word, [shares.indexOf(most)], index);
  }
  const allMinor = words.every((word) => word.minor);
  for (const [index, word] of words.entries()) if (!word.source && (allMinor || !word.minor)) tie(word, all, index);
  let next = words.findLast((word) => word.source)?.source;
  for (const word of words.toReversed()) next = word.source ??= next;
  return words;
}
