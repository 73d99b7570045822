import { expect, test } from 'vitest';
import { ownTranslations } from '../../server/src/atf/alignment';
import { check } from '../../server/src/atf/checks/check';
import { applyEdits } from '../../server/src/atf/edits';
import { parse } from '../../server/src/atf/parse';
import type { AtfFile } from '../../server/src/atf/tree';
import { filesAt, readText } from '../../server/src/features/atf-files';
import { draftsFor, untranslated } from '../../server/src/features/drafting';
import type { Translation } from '../../server/src/translation/types';
import { sourceOfUnit } from '../../server/src/translation/units';

const english = async (units) => units.map(() => ({ english: '[To] the "king" ... #1 @home' }) as Translation);
const faultsIn = (file: AtfFile) => check(file).filter(({ severity }) => severity !== 'hint').length;

/** The scholar's own translations, each with the line that it starts at. */
const ownIn = (file: AtfFile) =>
  file.texts.flatMap((text) =>
    ownTranslations(text).flatMap(({ draft, prose, lines }) =>
      draft ? [] : `${sourceOfUnit({ text, lines: lines.slice(0, 1) })} ${prose}`,
    ),
  );

test.each(['line', 'passage'] as const)(
  "in real files, drafts by %s add no problem, keep the scholar's own, and leave no line out",
  async (by) => {
    const faults: string[] = [];
    let drafted = 0;
    for (const path of await filesAt('../shared/atf')) {
      const before = parse(await readText(path).catch(() => ''));
      const edits = await draftsFor(before, before.texts, by, english);
      drafted += edits.length;
      const after = parse(applyEdits(before, edits));
      if (faultsIn(after) > faultsIn(before)) faults.push(`${path}: new problems`);
      if (ownIn(after).join() !== ownIn(before).join()) faults.push(`${path}: own translations`);
      if (after.texts.some((text) => untranslated(text, by).length > 0)) faults.push(`${path}: lines left`);
    }
    expect(drafted).toBeGreaterThan(10_000);
    expect(faults).toEqual([]);
  },
);
