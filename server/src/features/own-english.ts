import { ownTranslations } from '../atf/alignment';
import type { AtfText, TextLine } from '../atf/tree';
import type { Unit } from '../translation/types';

export type OwnEnglish = ReturnType<typeof ownTranslations>[number];

const byLine = new WeakMap<AtfText, ReadonlyMap<TextLine, OwnEnglish>>();

/** The English in a text itself, machine drafts included. */
export function ownEnglishOf(text: AtfText): OwnEnglish[] {
  return ownTranslations(text).filter(
    ({ language, prose, lines }) => /^en(?:-|$)/.test(language) && prose.trim() && lines.length > 0,
  );
}

/** The English that covers a line. The scholar's comes before a draft. */
export function ownEnglishAt(text: AtfText, line: TextLine): OwnEnglish | undefined {
  let covered = byLine.get(text);
  if (!covered) {
    const found = new Map<TextLine, OwnEnglish>();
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
