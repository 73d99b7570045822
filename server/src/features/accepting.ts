import { rowsOf, textAt } from '../atf/positions';
import type { AtfFile, Edit, Range } from '../atf/tree';
import type { Grouping } from '../translation/types';
import { unitsIn } from '../translation/units';
import { draftable, draftsFor, editsFor, type Translate } from './drafting';

type Outcome = { readonly edits: readonly Edit[] } | { readonly message: string };

/** Accepts the units in a range. `wording` picks one of a single unit's alternatives. */
export async function acceptRange(
  file: AtfFile,
  range: Range,
  by: Grouping,
  translate: Translate,
  wording?: string,
): Promise<Outcome> {
  const selected = unitsIn(file, ...rowsOf(range), by);
  if (selected.length === 0) return { message: 'Put the cursor on a line of transliteration.' };
  const units = draftable(selected);
  if (units.length === 0) return { message: 'This has a translation of your own, which a draft never replaces.' };
  const translations = await translate(units);
  const first = translations[0]!;
  if (wording !== undefined) {
    // The link may be older than the line.
    const offered =
      units.length === 1 && first.english !== null && [first.english, ...first.alternatives].includes(wording);
    if (!offered) return { message: 'The line has changed since that English was offered.' };
  }
  const edits = editsFor(
    file,
    units,
    translations.map(({ english }) => wording ?? english),
  );
  if (edits.length > 0) return { edits };
  return { message: first.english === null ? first.reason : 'There is no place for a further draft here.' };
}

/** Accepts all that has no English yet in the text at a row. */
export async function acceptText(file: AtfFile, row: number, by: Grouping, translate: Translate): Promise<Outcome> {
  let reason = 'Every line of this text has its English already.';
  const edits = await draftsFor(file, [textAt(file, row)], by, async (units) => {
    const translations = await translate(units);
    if (translations[0]?.english === null) reason = `No line is left that can be drafted. ${translations[0].reason}`;
    return translations;
  });
  return edits.length > 0 ? { edits } : { message: reason };
}
