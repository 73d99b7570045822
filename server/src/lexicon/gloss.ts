/** A lemma in one of its senses. */
export interface Sense {
  /** Empty for a name that its edition tagged and did not spell out. */
  readonly citation: string;
  /** `1` for most names, as in ORACC; empty where no meaning is known. */
  readonly guideWord: string;
  /** The meaning in context. Empty where it is the guide word. */
  readonly sense: string;
  readonly partOfSpeech: string;
}

export type Origin = 'file' | 'workspace' | 'glossary' | 'table' | 'model-labelled' | 'analysis' | 'determinative';

export interface Gloss extends Sense {
  /** How often this spelling has this lemma. 0 is a word list. */
  readonly count: number;
  /** Its part of the spelling's likelihood in this kind of text, from 0 to 1. */
  readonly share: number;
  readonly origin: Origin;
  /** The spelling is not attested. */
  readonly guess: boolean;
  /** What a guess or a borrowed gloss rests on: `from šar-ri, with the ending -šu-nu`. */
  readonly basis?: string;
  /** The further words of a writing that holds several: `kiṣru` after `rabû` in `GAL--ki-ṣir`. */
  readonly followers?: readonly Sense[];
  /** The lemma is another language's, so it has no place in a `#lem:` line. */
  readonly foreign?: boolean;
  /** A `#lem:` entry for this spelling as the scholar writes it. */
  readonly entry?: string;
}

const NAMES = new Map([
  ['AN', 'agricultural name'],
  ['CN', 'celestial name'],
  ['DN', 'divine name'],
  ['EN', 'name of a people'],
  ['FN', 'field name'],
  ['GN', 'place name'],
  ['LN', 'family name'],
  ['MN', 'month name'],
  ['ON', 'object name'],
  ['PN', 'personal name'],
  ['QN', 'name of a city quarter'],
  ['RN', 'royal name'],
  ['SN', 'settlement name'],
  ['TN', 'temple name'],
  ['WN', 'watercourse name'],
  ['YN', 'year name'],
]);

const WORDS = new Map([
  ['N', 'noun'],
  ['V', 'verb'],
  ['V/i', 'intransitive verb'],
  ['V/t', 'transitive verb'],
  ['AJ', 'adjective'],
  ['AV', 'adverb'],
  ['NU', 'number word'],
  ['DP', 'demonstrative pronoun'],
  ['IP', 'independent pronoun'],
  ['PP', 'possessive pronoun'],
  ['QP', 'interrogative pronoun'],
  ['RP', 'reflexive pronoun'],
  ['XP', 'indefinite pronoun'],
  ['REL', 'relative pronoun'],
  ['DET', 'determinative pronoun'],
  ['CNJ', 'conjunction'],
  ['J', 'interjection'],
  ['MOD', 'particle'],
  ['PRP', 'preposition'],
  ['POSP', 'postposition'],
  ['SBJ', 'subjunction'],
]);

export function isName(partOfSpeech: string): boolean {
  return NAMES.has(partOfSpeech);
}

export function describePartOfSpeech(tag: string): string {
  return NAMES.get(tag) ?? WORDS.get(tag) ?? tag;
}

/** Editions fill the guide word of a name with `1`, `00` or `00/00`. */
export function isPlaceholder(guideWord: string): boolean {
  return /^[\d/]*$/.test(guideWord);
}

/** Guide words that name a lemma by a meaning that it seldom has (model-labelled). */
const USUAL_SENSES = new Map([
  ['itud moon', 'month'],
  ['warhu moon', 'month'],
  ['muhhu skull', 'top'],
  ['teŋ approach', 'approach, receive'],
]);

/** The meaning in context, if it is not the guide word. */
export function senseOf({ citation, guideWord, sense }: Sense): string {
  return sense || (USUAL_SENSES.get(`${citation} ${guideWord}`) ?? '');
}

/** A few words of English, as for an interlinear gloss. */
export function meaningOf(gloss: Sense & Pick<Gloss, 'followers'>): string {
  const meaning = [senseOf(gloss), gloss.guideWord].find((each) => !isPlaceholder(each));
  const own = isName(gloss.partOfSpeech)
    ? /^\p{Lu}[^,]*/u.exec(meaning ?? '')?.[0] || gloss.citation || describePartOfSpeech(gloss.partOfSpeech)
    : (meaning ?? gloss.citation);
  return [own, ...(gloss.followers ?? []).map(meaningOf)].join(' + ');
}

/** What tells one lemma from another. */
export function lemmaKey({ citation, guideWord, partOfSpeech }: Sense): string {
  return isName(partOfSpeech) ? `${citation}\t${partOfSpeech}` : `${citation}\t${guideWord}\t${partOfSpeech[0]}`;
}
