import { isDraftOf } from '../atf/drafts';
import { rowsOf, textAt } from '../atf/positions';
import type { AtfFile, Edit, Range } from '../atf/tree';
import type { Grouping } from '../translation/types';
import { unitsIn } from '../translation/units';
import { draftable, draftsFor, editsFor, type Translate } from './drafting';
import { isScholars, ownEnglishAt } from './own-english';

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
  if (units.length === 0) {
    const own = selected.some(isScholars);
    return {
      message: own ? 'A draft never replaces your own translation.' : 'Only a main line can have a translation.',
    };
  }
  const translations = await translate(units);
  const first = translations[0]!;
  const offered = units.length === 1 && first.english !== null ? [first.english, ...first.alternatives] : [];
  // A link may be older than its line.
  if (wording !== undefined && !offered.includes(wording))
    return { message: 'The line has changed since that English was offered.' };
  // A draft that is no longer word for word the machine's may hold the scholar's corrections.
  const { text, lines } = units[0]!;
  const untouched = lines.every((line) => offered.some((each) => isDraftOf(ownEnglishAt(text, line)?.prose, each)));
  const english = translations.map((translation) => wording ?? translation.english);
  const edits = editsFor(file, units, english, untouched);
  if (edits.length > 0) return { edits };
  return {
    message: first.english === null ? first.reason : 'There is a draft here already. Delete it to get a new one.',
  };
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
