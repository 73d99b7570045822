import { Mark, type Sign, type Word } from '../atf/tree';

/** How much of some words is on the clay, counted in signs. */
export interface Damage {
  readonly legible: number;
  /** Legible, but in square brackets. */
  readonly restored: number;
  /** Legible, but damaged, partly broken or uncertain. */
  readonly worn: number;
  /** `x` and `...`. */
  readonly lost: number;
  readonly hasBrackets: boolean;
}

export function isLost(sign: Sign): boolean {
  return sign.kind === 'gap' || sign.kind === 'unreadable';
}

/** A break widens to the whole word, unless it takes only a determinative or signs that nobody restored. */
export function isRestored(signs: readonly Sign[]): boolean {
  const read = signs.filter((sign) => !isLost(sign) && sign.role !== 'determinative');
  return (read.length > 0 ? read : signs).some((sign) => sign.marks & (Mark.Broken | Mark.PartlyBroken));
}

export function damageOf(words: readonly Word[]): Damage {
  const damage = { legible: 0, restored: 0, worn: 0, lost: 0, hasBrackets: false };
  for (const { signs } of words) {
    for (const sign of signs) {
      if (sign.marks & (Mark.Removed | Mark.Erased)) continue;
      if (sign.marks & (Mark.Broken | Mark.PartlyBroken)) damage.hasBrackets = true;
      if (isLost(sign)) {
        damage.lost++;
        continue;
      }
      damage.legible++;
      if (sign.marks & Mark.Broken) damage.restored++;
      else if (sign.marks & (Mark.PartlyBroken | Mark.Damaged | Mark.Uncertain)) damage.worn++;
    }
  }
  return damage;
}

/**
 * What editors mostly leave untranslated beside a break: a sign or two of a broken word, a lone short syllable, a bare
 * determinative, or in Sumerian a sign whose reading is not known.
 */
function isScrap(word: Word, language: string): boolean {
  const legible = word.signs.filter((sign) => !isLost(sign));
  const read = legible.filter((sign) => sign.role !== 'determinative');
  if (read.some((sign) => sign.kind === 'number' && sign.reading !== 'n')) return false;
  if (read.length === 0) return true;
  if (read.length < legible.length) return false;
  if (language === 'sux' && read.every((sign) => sign.kind !== 'value' && sign.kind !== 'letters')) return true;
  if (legible.length < word.signs.length) return read.length <= 2 && read.every((sign) => sign.kind === 'value');
  const [{ kind, reading }] = read as [Sign];
  return read.length === 1 && kind !== 'name' && kind !== 'compound' && reading.replace(/[₀-₉ₓ]/g, '').length <= 2;
}

/** Why these words give a model nothing to go on, if that is so. It would only make something up. */
export function whyIllegible(words: readonly Word[], language: string): string | undefined {
  const { legible, lost } = damageOf(words);
  if (legible === 0) return lost === 0 ? 'There are no signs to translate.' : 'Nothing legible is left.';
  const scraps = lost > 0 && words.every((word) => isScrap(word, language));
  return scraps ? 'Only scraps of words are left beside the break.' : undefined;
}
