/** Reads a project's own translated ATF as material for fine-tuning. */
import { ownTranslations } from '../../server/src/atf/alignment';
import { documentsOf } from '../../server/src/cli/inputs';
import type { Tablet } from './corpus';
import type { Material } from './prepare';

const HELD_OUT = 10;

/** Machine drafts are left out. Every tenth text is kept back, to show whether the training helped. */
export async function projectMaterial(paths: readonly string[]): Promise<Material> {
  const tablets: Tablet[] = [];
  for await (const { name, file } of documentsOf(paths)) {
    for (const text of file.texts) {
      const segments = ownTranslations(text)
        .filter(({ draft, language, lines }) => !draft && language === 'en' && lines.length > 0)
        .map(({ lines, prose }) => ({ lines, english: prose }));
      if (segments.length > 0)
        tablets.push({ id: text.header.id ?? name, domain: 'project', collection: name, text, segments });
    }
  }
  const isHeld = (at: number): boolean => at % HELD_OUT === HELD_OUT - 1;
  return { train: tablets.filter((_, at) => !isHeld(at)), dev: tablets.filter((_, at) => isHeld(at)) };
}
