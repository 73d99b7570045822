/** The English words that editors use where a spelling stands: a second opinion, which owes nothing to any model. */
import { memoised } from '../atf/memo';
import { spell } from '../atf/spelling';
import type { Word } from '../atf/tree';
import { rowsNamed } from '../lexicon/sorted-rows';
import { isLegible, isNumeral, piecesOf, spellingKey } from '../lexicon/spelling-key';

/** For each English word, the share of the spelling's translations that owe it to this spelling, largest first. */
export type Wordings = ReadonlyMap<string, number>;

export const ENGLISH_WORD = /[\p{L}\p{M}\p{N}]+(?:[/,.](?<=\d.)\d+|[-'’][\p{L}\p{M}\p{N}]+)*/gu;

const NONE: Wordings = new Map();

function formOf({ signs }: Word, language: string): string | undefined {
  return isLegible(signs) && !isNumeral(signs) ? `${language} ${spell(signs)}` : undefined;
}

function keyOf(form: string): string {
  const blank = form.indexOf(' ') + 1;
  return form.slice(0, blank) + spellingKey(piecesOf(form.slice(blank)));
}

/** A word's row in the table. A numeral, or a word with a lost sign, has none. */
export function wordingKeyOf(word: Word, language: string): string | undefined {
  const form = formOf(word, language);
  return form && keyOf(form);
}

const lookUp = memoised((form): Wordings => {
  const [, ...cells] = rowsNamed('wordings').withKey(keyOf(form))[0] ?? [];
  return cells.length === 0 ? NONE : new Map(cells.map((cell) => [cell.slice(1), (Number(cell[0]) + 0.5) / 10]));
}, 10_000);

/** `language` is a base language. */
export function wordingsOf(word: Word, language: string): Wordings {
  const form = formOf(word, language);
  return form ? lookUp(form) : NONE;
}

/** The wordings of several words together. An English word that is due twice may pass 1. */
export function pooled(all: readonly Wordings[]): Wordings {
  const shares = new Map<string, number>();
  for (const wordings of all) for (const [word, share] of wordings) shares.set(word, share + (shares.get(word) ?? 0));
  return shares;
}
