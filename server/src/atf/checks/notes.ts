import { sourceOf } from '../positions';
import type { Line, Span } from '../tree';
import type { Report } from './report';

const MARK = /\^([\p{L}\d,]{1,20})\^/gu;

/** Note marks, and the notes that they must pair off with: those of one line, or of one translation. */
export class Notes {
  private readonly marks = new Map<string, [Line, Span]>();
  private readonly notes = new Map<string, [Line, Span]>();
  private unmarked: [Line, Span] | undefined;

  constructor(
    private readonly report: Report,
    private readonly atMost?: 'warning',
  ) {}

  mark(line: Line, span: Span): void {
    const written = sourceOf(line, span);
    if (written.includes(','))
      this.report.add(line, span, 'note-mark', 'ORACC takes one note to a mark.', undefined, 'warning');
    for (const name of written.slice(1, -1).split(',')) {
      if (this.marks.get(name)?.[0] === line)
        this.report.add(line, span, 'note-mark', `The mark ^${name}^ is used twice.`);
      this.marks.set(name, [line, span]);
    }
  }

  marksIn(line: Line, from: number): void {
    for (const { 0: written, index } of line.source.matchAll(MARK))
      if (index >= from) this.mark(line, { start: index, end: index + written.length });
  }

  /** A note whose text starts at an offset. Gives whether it has a mark. */
  note(line: Line, start: number): boolean {
    const name = /^\^([\p{L}\d]{1,20})\^/u.exec(line.source.slice(start, start + 22))?.[1];
    if (name) this.notes.set(name, [line, { start, end: start + name.length + 2 }]);
    else this.unmarked ??= [line, { start: 0, end: start }];
    return name !== undefined;
  }

  settle(): void {
    const { marks, notes, report, unmarked } = this;
    this.unmarked = undefined;
    if (marks.size + notes.size === 0) return;
    const loneMarks = [...marks].filter(([name]) => !notes.has(name));
    const loneNotes = [...notes].filter(([name]) => !marks.has(name));
    for (const [name, [line, span]] of loneMarks)
      report.add(line, span, 'note-mark', `The mark ^${name}^ has no note.`, undefined, this.atMost);
    // A mark and a note that differ are one slip.
    for (const [name, [line, span]] of loneNotes.slice(loneMarks.length))
      report.add(line, span, 'note-mark', `The note ^${name}^ has no mark.`);
    if (unmarked?.[0].kind === 'protocol' && notes.size && !loneMarks.length) {
      report.add(unmarked[0], unmarked[1], 'note-mark', 'A line’s notes either all have marks or none has.');
    }
    marks.clear();
    notes.clear();
  }
}

const MARKUP = /@[a-zA-Z]*\{|[{}]|\^[\p{L}\d,]{1,20}\^|\^|[?"]@|@(?=\s|$)/gu;

/** Markup may run over the rows of a paragraph, so this gives the spans still open after a line. */
export function checkMarkup(line: Line, from: number, report: Report, open = 0): number {
  if (!/[@^}]/.test(line.source)) return open + (line.source.includes('{') ? 1 : 0);
  let depth = open;
  for (const { 0: found, index: start } of line.source.matchAll(MARKUP)) {
    if (start < from) continue;
    const stray =
      found === '}'
        ? depth-- === 0
        : found === '@' || (found === '^' && depth === 0 && report.header.dialect === 'oracc');
    if (found.endsWith('{')) depth++;
    if (!stray) continue;
    const meaning =
      found === '}'
        ? 'closes no @i{…} or the like'
        : found === '^'
          ? 'starts no note mark such as ^1^'
          : 'starts no markup such as @i{…}';
    report.add(
      line,
      { start, end: start + 1 },
      'bad-markup',
      `This ${found} ${meaning}.`,
      undefined,
      line.kind === 'protocol' ? 'warning' : undefined,
    );
    return 0;
  }
  return depth;
}
