import { type OwnTranslation, ownTranslations } from '../atf/alignment';
import type { AtfText, TextLine } from '../atf/tree';
import type { Unit } from '../translation/types';

const byLine = new WeakMap<AtfText, ReadonlyMap<TextLine, OwnTranslation>>();

/** The English in a text itself, machine drafts included. */
export function ownEnglishOf(text: AtfText): OwnTranslation[] {
  return ownTranslations(text).filter(({ language, lines }) => /^en(?:-|$)/.test(language) && lines.length > 0);
}

/** The English that covers a line. The scholar's comes before a draft. */
export function ownEnglishAt(text: AtfText, line: TextLine): OwnTranslation | undefined {
  let covered = byLine.get(text);
  if (!covered) {
    const found = new Map<TextLine, OwnTranslation>();
    for (const own of ownEnglishOf(text))
      for (const each of own.lines) if (found.get(each)?.draft !== false) found.set(each, own);
    covered = found;
    byLine.set(text, covered);
  }
  return covered.get(line);
}

/** Whether the scholar has translated all of a unit. */
export function isScholars({ text, lines }: Unit): boolean {
  return lines.every((line) => ownEnglishAt(text, line)?.draft === false);
}

/** Whether it is the scholar's and says something. CDLI marks an untranslated line with `xxx`. */
export function isWorded({ draft, prose }: OwnTranslation): boolean {
  return !draft && /\p{L}/u.test(prose.replace(/\bx+\b/g, ''));
}
