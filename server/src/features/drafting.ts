import { draftEdits } from '../atf/drafts';
import type { AtfFile, AtfText, Edit } from '../atf/tree';
import type { Grouping, Translation, Unit } from '../translation/types';
import { unitsOf } from '../translation/units';
import { ownEnglishAt } from './own-english';

export type Translate = (units: readonly Unit[]) => Promise<readonly Translation[]>;

/**
 * The units that a draft may be written for: ATF translates main lines only. Of a passage that the scholar has begun,
 * the other lines go singly.
 */
export function draftable(units: readonly Unit[]): Unit[] {
  return units.flatMap((unit) => {
    const { text, lines } = unit;
    const free = lines.filter((line) => line.stream === 'main' && ownEnglishAt(text, line)?.draft !== false);
    return free.length === lines.length ? unit : free.map((line) => ({ text, lines: [line] }));
  });
}

/** Writes English, one for each unit, into a file as machine drafts. */
export function editsFor(
  file: AtfFile,
  units: readonly Unit[],
  english: readonly (string | null)[],
  replaceDrafts = false,
): Edit[] {
  const byText = new Map<AtfText, { lines: Unit['lines']; english: string }[]>();
  for (const [at, { text, lines }] of units.entries()) {
    if (!byText.has(text)) byText.set(text, []);
    if (english[at]) byText.get(text)!.push({ lines, english: english[at] });
  }
  return [...byText].flatMap(([text, drafts]) =>
    drafts.length > 0 ? draftEdits(file, text, drafts, { replaceDrafts }) : [],
  );
}

/** The units that have no English in the file yet. A draft that is there stays, since it may have been worked on. */
export function untranslated(text: AtfText, by: Grouping): Unit[] {
  return draftable(unitsOf(text, by)).filter(({ lines }) => !lines.some((line) => ownEnglishAt(text, line)));
}

/** Drafts for all of some texts that has no English yet. */
export async function draftsFor(
  file: AtfFile,
  texts: readonly AtfText[],
  by: Grouping,
  translate: Translate,
): Promise<Edit[]> {
  const units = texts.flatMap((text) => untranslated(text, by));
  const translations = await translate(units);
  return editsFor(
    file,
    units,
    translations.map(({ english }) => english),
  );
}
