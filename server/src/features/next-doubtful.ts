import { rangeOf, textAt } from '../atf/positions';
import type { AtfFile, Range } from '../atf/tree';
import { isDoubtful } from '../translation/shades';
import type { Grouping, Translation, Unit } from '../translation/types';
import { unitsOf } from '../translation/units';
import type { Translate } from './drafting';
import { isScholars } from './own-english';

const STEP = 16;

export const NO_DOUBT = 'Of the lines that you have not translated, none is doubtful.';

function needsALook(translation: Translation): boolean {
  if (translation.english === null) return false;
  return isDoubtful(translation.shade) || translation.doubts.some(({ kind }) => kind !== 'unlikely');
}

/** From the row after this one to the end of the file, and round again to it. */
function* unitsAfter(file: AtfFile, row: number, by: Grouping): Iterable<readonly Unit[]> {
  const here = textAt(file, row);
  const start = file.texts.indexOf(here);
  yield unitsOf(here, by).filter(({ lines }) => lines[0]!.row > row);
  for (let step = 1; step < file.texts.length; step++)
    yield unitsOf(file.texts[(start + step) % file.texts.length]!, by);
  yield unitsOf(here, by).filter(({ lines }) => lines[0]!.row <= row);
}

/** The next line with doubtful machine English and none of the scholar's. It translates only as far as it must. */
export async function nextDoubtful(
  file: AtfFile,
  row: number,
  by: Grouping,
  translate: Translate,
): Promise<Range | undefined> {
  for (const all of unitsAfter(file, row, by)) {
    const units = all.filter((unit) => !isScholars(unit));
    for (let at = 0; at < units.length; at += STEP) {
      const found = (await translate(units.slice(at, at + STEP))).findIndex(needsALook);
      const line = found < 0 ? undefined : units[at + found]!.lines[0]!;
      if (line) return rangeOf(line, { start: line.content.start, end: line.content.start });
    }
  }
  return undefined;
}
