import { baseLanguage } from '../atf/languages';
import { memoised } from '../atf/memo';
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
  /** Whether a gloss, usage, a spelling or a numeral shows that, and not just its place. */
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
/** In words of distance: what it costs to take a source word that has its English already, or one that fits badly. */
const TAKEN = 2;
const MISFIT = 6;

/** A preposition, a conjunction or the like, whose English is a minor word or none. */
export function isParticle({ glosses }: GlossedWord): boolean {
  return /^(?:MOD|CNJ|DET|PRP|REL|SBJ)$/.test(glosses[0]?.partOfSpeech ?? '');
}

export function isMinor(word: string): boolean {
  return MINOR.has(word.toLowerCase());
}

const stemOf = memoised((word) => {
  const bare = word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[^a-zŋ]/g, '');
  return (bare.length > 3 && bare.endsWith('s') ? bare.slice(0, -1) : bare).slice(0, STEM);
}, 10_000);

function stemsOfGloss({ guideWord, sense, citation }: Gloss): string[] {
  const words = `${guideWord} ${sense}`.toLowerCase().match(/\p{L}+/gu) ?? [];
  const major = words.filter((word) => !MINOR.has(word));
  return [...(major.length > 0 ? major : words), ...(citation.length >= STEM ? [citation] : [])].map(stemOf);
}

const glossStems = new WeakMap<readonly Gloss[], readonly string[]>();
const FIGURES = ['#'];

/** A word that no list has, which is mostly a name, is known by its spelling. */
function stemsOf({ word, glosses }: GlossedWord): readonly string[] {
  if (word.signs[0]!.kind === 'number' && word.signs[0]!.role !== 'determinative') return FIGURES;
  if (glosses[0]?.citation) {
    const stems = glossStems.get(glosses) ?? glosses.slice(0, GLOSSES_CONSULTED).flatMap(stemsOfGloss);
    glossStems.set(glosses, stems);
    return stems;
  }
  const read = word.signs.filter((sign) => sign.role !== 'determinative' && !isLost(sign));
  const spelt = read.map((sign) => sign.reading).join('');
  return spelt.length >= STEM ? [stemOf(spelt.replace(/([aeiu])[₀-₉]*\1/g, '$1'))] : [];
}

/**
 * Ties each English word to a source word: by the lexicon or editors' usage where they allow, else to one that nothing
 * else accounts for, near those of its neighbours. Minor words go with the word that they lead up to.
 */
export function align(english: string, source: readonly GlossedWord[]): EnglishWord[] {
  const legible = source.filter(({ word }) => !word.signs.every(isLost));
  const stems = legible.map(stemsOf);
  const found = [...english.matchAll(ENGLISH_WORD)];
  const ties = new Array<number | undefined>(found.length);
  const used = new Uint8Array(legible.length);

  /** Between the places of the nearest words that are tied already. */
  function placeOf(index: number): number {
    let [before, after] = [index - 1, index + 1];
    while (before >= 0 && ties[before] === undefined) before--;
    while (after < found.length && ties[after] === undefined) after++;
    const [from, to] = [ties[before] ?? -0.5, ties[after] ?? legible.length - 0.5];
    return from + ((to - from) * (index - before)) / (after - before);
  }

  /** Ties a word to the nearest of the source words that it fits, or a better fit a little further off. */
  function tie(index: number, fitOf: (at: number) => number, reach = Infinity): boolean {
    const place = placeOf(index);
    let least = reach;
    for (let at = 0; at < legible.length; at++) {
      const fit = fitOf(at);
      const cost = fit > 0 ? Math.abs(at - place) + TAKEN * used[at]! + MISFIT * (1 - fit) : Infinity;
      if (cost < least) [least, ties[index]] = [cost, at];
    }
    if (ties[index] !== undefined) used[ties[index]] = 1;
    return ties[index] !== undefined;
  }

  const fitter = (text: string): ((at: number) => number) => {
    const stem = text[0]! <= '9' ? FIGURES[0]! : stemOf(text);
    return (at) => {
      if (stem && stems[at]!.includes(stem)) return 1;
      const share = legible[at]!.wordings.get(text) ?? 0;
      return share > USUAL ? share : 0;
    };
  };
  const words = found.map(({ 0: text, index: start }, index): EnglishWord => {
    const minor = isMinor(text);
    return { start, end: start + text.length, minor, source: undefined, anchored: !minor && tie(index, fitter(text)) };
  });
  // English has many an "of" and "to" that no source word stands for, so these must find theirs close by.
  for (const [index, word] of words.entries())
    if (word.minor) word.anchored = tie(index, fitter(found[index]![0]), TAKEN);
  const allMinor = words.every((word) => word.minor);
  for (const [index, word] of words.entries()) if (!word.anchored && (allMinor || !word.minor)) tie(index, () => 1);

  let next = ties.findLast((at) => at !== undefined);
  for (let index = words.length - 1; index >= 0; index--) {
    next = ties[index] ?? next;
    words[index]!.source = legible[next ?? -1];
  }
  return words;
}
