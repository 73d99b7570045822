import { takesLemmas } from '../alignment';
import { labelIndexOf } from '../label-index';
import { sourceOf } from '../positions';
import type { Line, StateLine, TextLine } from '../tree';
import { checkLemmas } from './lemmas';
import { checkMarkup, Notes } from './notes';
import { LineSequence } from './numbering';
import { checkComment, checkId, checkInterlinear, checkLink, Protocols } from './protocols';
import { insertion, type Report, replacement, whole } from './report';
import { checkState, isStrictState } from './states';
import { Structure } from './structure';
import { Blocks, checkLabels } from './translations';

const GLUED_ID = /(?!^)&[PQX]\d{6}\s*=/;

/** One pass over a text's lines, which hands each to the checks for its kind. */
export class TextChecker {
  private readonly protocols: Protocols;
  private readonly structure: Structure;
  private readonly sequence: LineSequence;
  private readonly notes: Notes;
  private blocks: Blocks | undefined;
  private inBlock = false;
  /** The line that a `#lem:` or `#tr` here would belong to. */
  private owner: TextLine | undefined;
  private lemmatised = false;
  private hasLabels = false;
  private inComment = false;
  private inNote = false;
  private states = 0;
  private breaks = 0;
  private readonly seals: StateLine[] = [];

  constructor(
    private readonly report: Report,
    private readonly checkContent: (line: TextLine) => void,
  ) {
    this.protocols = new Protocols(report);
    this.structure = new Structure(report);
    this.sequence = new LineSequence(report);
    this.notes = new Notes(report);
  }

  run(): void {
    const { report } = this;
    let previous: Line | undefined;
    for (const line of report.text.lines) {
      if (line.kind === 'text') {
        // A line that starts with its number and has no fault cannot be misplaced.
        if (line.number?.start !== 0 || line.content.faults.length) this.isMisplaced(line, previous);
        this.textLine(line);
      } else if (line.kind !== 'blank' && !this.isMisplaced(line, previous)) this.check(line, previous);
      if (line.kind !== 'comment') this.inNote = line.kind === 'protocol' && line.name === 'note';
      this.inComment = line.kind === 'comment' && !this.inNote;
      previous = line;
    }
    this.notes.settle();
    this.sequence.end();
    this.structure.end();
    this.protocols.end();
    this.blocks?.end();
    if (this.hasLabels) checkLabels(report);
    if (this.breaks > 4) this.checkPrimes();
    for (const line of this.seals) {
      const seal = /^seal\s+(\d+)$/.exec(sourceOf(line, line.body))?.[1];
      if (seal && !this.structure.seals.has(seal))
        report.add(line, line.body, 'missing-seal', `The text has no "@seal ${seal}".`);
    }
  }

  /** Reports a line that is indented, or has the next text's & line run into it. Gives true when that is all there is to say. */
  private isMisplaced(line: Line, previous: Line | undefined): boolean {
    const { source } = line;
    if (
      source.charCodeAt(0) <= 32 &&
      !this.inBlock &&
      line.kind !== 'comment' &&
      line.kind !== 'unknown' &&
      !/^\s+\S/.test(previous?.source ?? '')
    ) {
      const span = { start: 0, end: whole(line).start };
      const message = 'An indented line continues the one above, and this one cannot.';
      this.report.add(line, span, 'stray-indent', message, replacement(span, '', 'Remove the indent'));
    }
    const glued = line.kind !== 'id' && line.kind !== 'comment' && source.includes('&') && GLUED_ID.exec(source);
    if (!glued) return false;
    const span = { start: glued.index, end: glued.index + 8 };
    this.report.add(
      line,
      span,
      'misplaced-id',
      'A new text starts on a line of its own.',
      insertion(span.start, this.report.eol, 'Start a new line'),
    );
    return true;
  }

  private check(line: Line, previous: Line | undefined): void {
    const { report } = this;

    if (line.kind === 'tag') this.inBlock = line.block !== undefined;
    if (this.inBlock) {
      this.blocks ??= new Blocks(report, () => this.states);
      this.blocks.next(line);
    }
    if (
      this.inComment &&
      this.owner &&
      (line.kind === 'lemmas' || line.kind === 'protocol' || line.kind === 'translation')
    ) {
      report.add(
        line,
        { start: 0, end: line.source.indexOf(':') + 1 },
        'protocol-in-comment',
        'ORACC may read a protocol straight after a comment as part of it.',
      );
    }
    switch (line.kind) {
      case 'id':
        checkId(line, report);
        break;
      case 'tag':
        this.structure.next(line, this.protocols.inBody);
        this.interrupt();
        if (line.level === 'heading') checkMarkup(line, 3, report);
        break;
      case 'state':
        if (!line.block) this.stateLine(line);
        break;
      case 'protocol':
        this.protocols.next(line);
        if (line.name === 'note' && !this.inBlock) {
          this.notes.note(line, line.body.start);
          checkMarkup(line, line.body.start, report);
        }
        break;
      case 'lemmas':
        checkLemmas(line, this.owner, this.lemmatised, report);
        this.lemmatised = true;
        break;
      case 'translation':
        this.hasLabels ||= line.labels.length > 0;
        if (line.block) break;
        checkInterlinear(line, report);
        if (line.language !== 'ts' && report.header.dialect !== 'cdli') checkMarkup(line, line.body.start, report);
        break;
      case 'comment':
        if (!this.inNote) checkComment(line, report);
        break;
      case 'link':
        checkLink(line, this.protocols.symbols, report);
        break;
      default:
        if (previous?.kind !== 'unknown') checkUnknown(line, report);
        this.owner = undefined;
    }
  }

  private textLine(line: TextLine): void {
    if (line.stream === 'main') this.notes.settle();
    this.protocols.inBody = true;
    if (takesLemmas(line)) {
      this.owner = line;
      this.lemmatised = false;
    }
    this.sequence.next(line);
    this.checkContent(line);
    if (!line.source.includes('^')) return;
    for (const symbol of line.content.symbols) if (symbol.kind === 'note') this.notes.mark(line, symbol);
  }

  private stateLine(line: StateLine): void {
    this.interrupt();
    this.states++;
    if (line.reports === 'break') this.breaks++;
    if (line.reports === 'seal') this.seals.push(line);
    if (line.source.includes('^')) this.notes.marksIn(line, 0);
    if (line.source.startsWith('$')) checkState(line, this.report);
  }

  private interrupt(): void {
    this.notes.settle();
    this.sequence.interrupt();
    this.owner = undefined;
  }

  private checkPrimes(): void {
    const index = labelIndexOf(this.report.text);
    const line = index.lines[index.renumbered?.labels.findIndex((label) => label.endsWith("'''''")) ?? -1];
    const message = 'ORACC adds a prime after each break and allows four. "#atf: use mylines" keeps your numbers.';
    if (line)
      this.report.add(line, line.number ?? whole(line), 'too-many-primes', message, this.report.using('mylines'));
  }
}

function checkUnknown(line: Line, report: Report): void {
  const span = whole(line);
  const written = sourceOf(line, span);
  const first = { start: span.start, end: span.start + 1 };
  if (written[0] === '&') {
    if (report.header.dialect === 'ebl') return;
    if (span.start > 0 && /^&\s*[A-Z]\d/.test(written)) {
      report.add(
        line,
        first,
        'bad-id',
        'An & line is not indented.',
        replacement({ start: 0, end: span.start }, '', 'Remove the indent'),
      );
    } else
      report.add(
        line,
        first,
        'bad-id',
        '& starts a new text, as in "&X000001 = Name". A line about the tablet’s state starts with $.',
        replacement(first, '$'),
      );
  } else if (/^[<>|]\s*\w/.test(written)) {
    report.add(
      line,
      first,
      'bad-link',
      `A link starts with ${written[0]!.repeat(2)}.`,
      insertion(span.start, written[0]!),
    );
  } else {
    const lacks = /^[PQX]\d{6}\s*=/.test(written)
      ? '&'
      : /^(?:obverse|reverse|tablet|column \d+)$/.test(written)
        ? '@'
        : isStrictState(written)
          ? '$ '
          : '# ';
    const title = lacks === '# ' ? 'Make it a comment' : `Insert ${lacks.trim()}`;
    const message = 'This is no ATF line: one starts with a number and a dot, or with &, @, $ or #.';
    report.add(line, span, 'unknown-line', message, insertion(span.start, lacks, title));
  }
}
