import { lastRowOf } from '../atf/positions';
import type { AtfText, TagLine } from '../atf/tree';

/** The rows that an `@` line governs. */
export interface Section {
  readonly tag: TagLine;
  lastRow: number;
  readonly sections: Section[];
}

/** A tag closes the open sections of its own rank and above. */
const RANKS: Partial<Record<TagLine['level'], number>> = {
  object: 1,
  surface: 2,
  column: 3,
  discourse: 4,
  fragment: 4,
  heading: 4,
  division: 5,
};
/** Only `@end` closes a `@div` or a translation. */
const ENCLOSING = 0;
/** Deeper `@div`s become siblings, so that no client has to walk an endless tree. */
const MAX_DEPTH = 32;

export function lastContentRow(text: AtfText): number {
  const last = text.lines.findLast((line) => line.kind !== 'blank');
  return last ? lastRowOf(last) : text.firstRow;
}

export function sectionsOf(text: AtfText): readonly Section[] {
  const sections: Section[] = [];
  const open: { section: Section; rank: number }[] = [];
  const closeFrom = (depth: number, lastRow: number): void => {
    if (depth >= 0) for (const { section } of open.splice(depth)) section.lastRow = lastRow;
  };
  let previous = text.lines[0];
  for (const line of text.lines) {
    if (line.kind === 'tag') {
      const before = previous ? lastRowOf(previous) : line.row;
      const rank = line.name === 'translation' || line.name === 'div' ? ENCLOSING : RANKS[line.level];
      if (line.name === 'end') {
        const name = line.argument.startsWith('translation') ? 'translation' : 'div';
        closeFrom(
          open.findLastIndex(({ section }) => section.tag.name === name),
          line.row,
        );
      } else if (rank !== undefined) {
        if (line.name === 'translation') closeFrom(0, before);
        else if (rank !== ENCLOSING) closeFrom(open.findLastIndex((outer) => outer.rank < rank) + 1, before);
        closeFrom(MAX_DEPTH, before);
        const section = { tag: line, lastRow: line.row, sections: [] };
        (open.at(-1)?.section.sections ?? sections).push(section);
        open.push({ section, rank });
      }
    }
    if (line.kind !== 'blank') previous = line;
  }
  closeFrom(0, lastContentRow(text));
  return sections;
}
