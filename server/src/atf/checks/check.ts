import { CODES, type Code, type Rule } from '../codes';
import type { AtfFile, AtfText, Fix, Inline, Problem, Range, TextLine } from '../tree';
import { checkContent, type SignCheck } from './content';
import { quoted, Report, spanOfWord, whole } from './report';
import { TextChecker } from './text';

export type { SignCheck };

export interface CheckOptions {
  readonly signs?: SignCheck | undefined;
  /** Codes not to report. */
  readonly disabled?: readonly string[] | undefined;
}

/** Problems, as they were found when their text or line stood at a row. */
interface Found {
  readonly row: number;
  readonly problems: readonly Problem[];
}

/** All that problems depend on besides their lines. */
interface Conditions {
  readonly signs: SignCheck | undefined;
  readonly setting: string;
}

interface LinesFound extends Conditions {
  readonly contents: readonly Inline[];
  readonly found: (Found | undefined)[];
}

/** Below this, checking all of a text's lines again costs less than remembering each. */
const LONG_TEXT = 300;
const ofTexts = new WeakMap<object, Found & Conditions>();
/** By the first and by the last line of a long text, one of which outlasts most edits. */
const ofLines = new WeakMap<Inline, LinesFound>();

function moved(problem: Problem, by: number): Problem {
  if (by === 0) return problem;
  const move = ({ start, end }: Range): Range => ({
    start: { line: start.line + by, character: start.character },
    end: { line: end.line + by, character: end.character },
  });
  const { fixes } = problem;
  const range = move(problem.range);
  if (!fixes) return { ...problem, range };
  const movedFixes = (): Fix[] =>
    fixes().map(({ title, edits }) => ({ title, edits: edits.map((edit) => ({ ...edit, range: move(edit.range) })) }));
  return { ...problem, range, fixes: movedFixes };
}

/** An edit leaves a run of lines alone at each end of a text, so a line is looked for at its place from both ends. */
function rememberingLines(report: Report, signs: SignCheck | undefined): (line: TextLine) => void {
  const { dialect, language, options, project, id } = report.header;
  const setting = [dialect, language, project, id === undefined, ...options].join();
  const contents: Inline[] = [];
  for (const line of report.text.lines) if (line.kind === 'text') contents.push(line.content);
  const ends = contents.length ? [contents[0]!, contents.at(-1)!] : [];
  const old = ends.map((end) => ofLines.get(end)).find((each) => each?.setting === setting && each.signs === signs);
  const added = contents.length - (old?.contents.length ?? 0);
  const found: LinesFound['found'] = [];
  for (const end of ends) ofLines.set(end, { contents, found, signs, setting });
  return (line) => {
    const at = old?.contents[found.length] === line.content ? found.length : found.length - added;
    if (old?.contents[at] === line.content) {
      const known = old.found[at];
      if (known) for (const problem of known.problems) report.problems.push(moved(problem, line.row - known.row));
      found.push(known);
      return;
    }
    const before = report.problems.length;
    checkContent(line, report, signs);
    found.push(
      report.problems.length > before ? { row: line.row, problems: report.problems.slice(before) } : undefined,
    );
  };
}

/** The first of several problems with one cause stands for them all, and its fix mends them all. */
function merged(group: readonly Problem[], report: Report): Problem {
  const first = group.find((problem) => problem.severity === 'error') ?? group[0]!;
  const more = group.length - 1;
  const message = more ? `${first.message} The text has ${more} more like it.` : first.message;
  // A fix in the header is made anew: it does not move with the line.
  const option = /^needs-(.*)/.exec(first.code)?.[1];
  if (!first.fixes) return { ...first, message };
  if (option) return { ...first, message, fixes: report.using(option) };
  if (!more) return first;
  const all = (): Fix => ({
    title: `Mend all ${group.length} in this text`,
    edits: group.flatMap((problem) => problem.fixes?.()[0]?.edits ?? []),
  });
  return { ...first, message, fixes: () => [all(), ...first.fixes!()] };
}

function byPlace(a: Problem, b: Problem): number {
  return a.range.start.line - b.range.start.line || a.range.start.character - b.range.start.character;
}

function checkText(text: AtfText, eol: string, signs: SignCheck | undefined): Problem[] {
  const report = new Report(text, eol);
  const long = text.lines.length > LONG_TEXT;
  new TextChecker(report, long ? rememberingLines(report, signs) : (line) => checkContent(line, report, signs)).run();
  if (report.problems.length === 0) return report.problems;
  const problems: Problem[] = [];
  const groups = new Map<string, Problem[]>();
  for (const problem of report.problems) {
    if (!(CODES[problem.code as Code] as Rule | undefined)?.once) problems.push(problem);
    else if (groups.has(problem.code)) groups.get(problem.code)!.push(problem);
    else groups.set(problem.code, [problem]);
  }
  for (const group of groups.values()) problems.push(merged(group, report));
  return problems.sort(byPlace);
}

/** What a text cannot know of itself: that it is a preamble, or that its ID is taken. */
function placeProblems(text: AtfText, file: AtfFile, ids: Map<string, number>): Problem[] | undefined {
  const { id, project } = text.header;
  const first = text.lines[0]!;
  if (first.kind === 'id') {
    const earlier = id === undefined ? undefined : ids.get(id);
    if (earlier === undefined) {
      if (id) ids.set(id, first.row);
      return undefined;
    }
    const report = new Report(text, file.eol);
    report.add(
      first,
      spanOfWord(first, id!),
      'repeated-id',
      `The text at line ${earlier + 1} has the ID ${quoted(id!)} too.`,
    );
    return report.problems;
  }
  if (file.texts.length === 1 && !project) return undefined;
  const line = text.lines.find(
    ({ kind, source }) => kind !== 'blank' && !/^\ufeff?#(?:basket:|#file|#line)/.test(source),
  );
  const report = new Report({ ...text, header: file.texts.at(-1)!.header }, file.eol);
  const comment = line?.kind === 'comment' && report.header.dialect !== 'oracc';
  if (line)
    report.add(
      line,
      whole(line),
      'before-first-text',
      'A text starts with a line such as "&X000001 = Name", and nothing stands above the first.',
      undefined,
      comment ? 'warning' : undefined,
    );
  return report.problems;
}

/** A file's problems, in order. Texts and lines that an edit left alone are not checked again. */
export function check(file: AtfFile, { signs, disabled = [] }: CheckOptions = {}): Problem[] {
  const problems: Problem[] = [];
  const ids = new Map<string, number>();
  for (const text of file.texts) {
    for (const problem of placeProblems(text, file, ids) ?? []) problems.push(problem);
    if (file.texts.length > 1 && text.lines[0]!.kind !== 'id') continue;
    let found = ofTexts.get(text.revision);
    if (!found || found.signs !== signs || found.setting !== file.eol) {
      found = { row: text.firstRow, problems: checkText(text, file.eol, signs), signs, setting: file.eol };
      ofTexts.set(text.revision, found);
    }
    for (const problem of found.problems) problems.push(moved(problem, text.firstRow - found.row));
  }
  const off = new Set(disabled);
  return off.size ? problems.filter(({ code }) => !off.has(code)) : problems;
}
