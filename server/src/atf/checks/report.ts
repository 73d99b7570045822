import { CODES, type Code, type Rule } from '../codes';
import { usingEdit } from '../convert-header';
import { skipBlanks } from '../lines/scan';
import { nearest } from '../nearest';
import { rangeOf, sourceOf } from '../positions';
import type { AtfText, Fault, Fix, Header, Line, Problem, Repair, Severity, Span } from '../tree';

function severityOf(code: Code, { dialect }: Header): Severity | 'off' {
  const rule: Rule = CODES[code];
  return rule[dialect] ?? (dialect === 'free' && rule.severity === 'error' ? 'warning' : rule.severity);
}

/** The line without the blanks around it. */
export function whole({ source }: Pick<Line, 'source'>): Span {
  const start = skipBlanks(source);
  return { start, end: Math.max(start, source.trimEnd().length) };
}

/** Where a word first stands in a line, at or after an offset. */
export function spanOfWord({ source }: Pick<Line, 'source'>, word: string, from = 0): Span {
  const start = source.indexOf(word, from);
  return start < 0 || !word ? whole({ source }) : { start, end: start + word.length };
}

export function replacement({ start, end }: Span, text: string, title = `Change to ${text}`): Repair {
  return { title, start, end, text };
}

export function insertion(at: number, text: string, title = `Insert ${text}`): Repair {
  return { title, start: at, end: at, text };
}

/** The user's own text in a message, cut to a length that can be read. */
export function quoted(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40).replace(/[\ud800-\udbff]$/, '')}…` : text}"`;
}

/** Collects the problems of one text. */
export class Report {
  readonly problems: Problem[] = [];
  readonly header: Header;

  constructor(
    readonly text: AtfText,
    readonly eol: string,
  ) {
    this.header = text.header;
  }

  add(
    line: Line,
    span: Span,
    code: Code,
    message: string,
    repair?: Repair | (() => readonly Fix[]),
    atMost?: Severity,
  ): void {
    const usual = severityOf(code, this.header);
    if (usual === 'off') return;
    const problem = {
      code,
      severity: usual === 'hint' ? usual : (atMost ?? usual),
      message,
      range: rangeOf(line, span),
    };
    if (!repair) this.problems.push(problem);
    else if (typeof repair === 'function') this.problems.push({ ...problem, fixes: repair });
    else this.problems.push({ ...problem, fixes: () => [fixOf(line, repair)] });
  }

  fault(line: Line, fault: Fault, atMost?: Severity): void {
    this.add(line, fault, fault.code, fault.message, fault.repair, atMost ?? (fault.doubtful ? 'warning' : undefined));
  }

  /** Reports a word that is not among the known ones, and offers the nearest. */
  misspelt(line: Line, span: Span, code: Code, what: string, known: Iterable<string>): void {
    const written = sourceOf(line, span);
    const meant = nearest(written, known);
    const message = `${quoted(written)} is not ${what}.${meant ? ` Did you mean "${meant}"?` : ''}`;
    this.add(line, span, code, message, meant === undefined ? undefined : replacement(span, meant));
  }

  /** A fix that adds `#atf: use …` lines to the header. */
  using(...options: string[]): () => Fix[] {
    const title = `Add ${options.map((option) => `#atf: use ${option}`).join(' and ')}`;
    return () => [{ title, edits: [usingEdit(this.text, options, this.eol)] }];
  }
}

function fixOf(line: Line, repair: Repair): Fix {
  return { title: repair.title, edits: [{ range: rangeOf(line, repair), newText: repair.text }] };
}
