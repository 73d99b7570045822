import { labelIndexOf } from '../label-index';
import { numberOf } from '../lines/classify';
import { sourceOf } from '../positions';
import type { Fault, TextLine } from '../tree';
import { spansLines } from './content';
import { insertion, quoted, type Report, replacement, whole } from './report';

const STREAMS = ['main', '={', '=.', '=:', '=='];
const SPLIT = /-[\]⸣]?;$/;

/** A line number's value, or -1 unless it is digits and at most some primes. */
function countOf({ source, number }: TextLine): number {
  let count = 0;
  let at = number!.start;
  for (; at < number!.end && source.charCodeAt(at) >= 48 && source.charCodeAt(at) <= 57; at++)
    count = count * 10 + source.charCodeAt(at) - 48;
  if (at === number!.start) return -1;
  return at === number!.end || /^['′’]+$/.test(source.slice(at, number!.end)) ? count : -1;
}

/** What a line of transliteration owes to the lines around it. */
export class LineSequence {
  private previous: TextLine | undefined;
  private stream = -1;
  private count = -1;
  private jumped = false;
  private unnumbered = false;
  /** Numbers that ascend under headings that differ cannot repeat, so most texts need no table of their labels. */
  private mayRepeat = false;
  private readonly prefixes = new Set<string>();
  /** Brackets that a later line may close. */
  private open: [TextLine, Fault][] = [];

  constructor(private readonly report: Report) {}

  /** A tag or a `$` line, after which numbers may start anew. */
  interrupt(): void {
    this.count = this.stream = -1;
  }

  next(line: TextLine): void {
    if (line.stream === 'main') {
      this.checkNumber(line);
      this.stream = 0;
    } else if (line.stream !== 'witness') this.checkStream(line);
    const split = this.previous !== undefined && endsSplit(this.previous);
    let joined = false;
    for (const fault of line.content.faults) {
      if (!spansLines(line, fault, this.report)) continue;
      if (fault.code !== 'dangling-joiner') this.carry(line, fault);
      else if (split) joined = true;
      else this.report.fault(line, fault);
    }
    if (line.stream !== 'main') return;
    if (split && !joined) this.unjoined();
    this.previous = line;
  }

  end(): void {
    for (const [line, fault] of this.open) this.unpaired(line, fault);
    if (this.previous && endsSplit(this.previous)) this.unjoined();
    if (this.mayRepeat) this.checkRepeats();
  }

  private unjoined(): void {
    const { end } = this.previous!.content;
    this.report.add(
      this.previous!,
      { start: end - 2, end },
      'split-word',
      'A word split by -; goes on with - at the start of the next line.',
    );
  }

  private carry(line: TextLine, fault: Fault): void {
    if (
      fault.code === 'unclosed-bracket' &&
      /[[(⸢⌈˹]/.test(sourceOf(line, fault)[0]!) &&
      fault.message.endsWith('line.')
    ) {
      this.open.push([line, fault]);
    } else if (fault.code === 'unclosed-bracket' || !/[\])⸣⌉˺]/.test(sourceOf(line, fault)) || !this.open.pop())
      this.unpaired(line, fault);
  }

  /** Hittite editions leave a bracket open where the edge of the tablet is lost. */
  private unpaired(line: TextLine, fault: Fault): void {
    const { language } = this.report.header;
    const outermost = fault.start === line.content.start || fault.end === line.content.end;
    const edge =
      (outermost || language === 'hit' || /^(?:Vs|Rs)\.|′/.test(line.source)) && /[[\]]/.test(sourceOf(line, fault));
    this.report.fault(line, fault, edge ? 'hint' : 'warning');
  }

  private checkStream(line: TextLine): void {
    const rank = STREAMS.indexOf(line.stream);
    const span = { start: whole(line).start, end: whole(line).start + 2 };
    if (this.stream < 0) this.report.add(line, span, 'stream-order', `A ${line.stream} line follows a numbered line.`);
    else if (rank < this.stream || (rank === this.stream && line.stream !== '==')) {
      this.report.add(
        line,
        span,
        'stream-order',
        'The streams of a line come in the order ={ =. =: ==, and only == may be repeated.',
      );
    }
    this.stream = rank;
  }

  private checkNumber(line: TextLine): void {
    const { report } = this;
    const { number, source } = line;
    if (report.header.dialect === 'free') {
      this.checkFreeNumber(line);
      return;
    }
    if (!number) {
      const span = line.content.words[0] ?? whole(line);
      const next =
        this.count < 0 ? undefined : insertion(whole(line).start, `${this.count + 1}. `, `Number it ${this.count + 1}`);
      if (!this.unnumbered)
        report.add(line, span, 'bad-line-number', 'This line has no number. A line starts like "1. a-na".', next);
      this.unnumbered = true;
      this.count = -1;
      return;
    }
    this.unnumbered = false;
    if (source[number.end] !== '.') {
      const slip = { start: number.end, end: number.end + (/[,:;)]/.test(source[number.end] ?? '') ? 1 : 0) };
      report.add(
        line,
        number,
        'bad-line-number',
        'A line number ends in a dot.',
        replacement(slip, '.', 'Insert the dot'),
      );
    } else if (line.content.start === number.end + 1 && line.content.start < source.length) {
      const span = { start: number.start, end: number.end + 1 };
      report.add(
        line,
        span,
        'bad-line-number',
        'A blank follows the dot of a line number.',
        insertion(span.end, ' ', 'Insert a blank'),
      );
    }
    const count = countOf(line);
    if (count <= this.count || count < 0) this.mayRepeat = true;
    else if (this.count < 0) this.startRun(line);
    // After one wrong number, the right one that follows it is no second jump.
    const jumps = this.count >= 0 && count > this.count + 1 && !this.jumped;
    if (jumps && report.header.type === 'transliteration')
      report.add(line, number, 'numbering-gap', `Line ${count} follows line ${this.count}.`);
    this.jumped = this.count >= 0 && count !== this.count + 1;
    this.count = count;
  }

  private startRun({ label }: TextLine): void {
    const prefix = label.slice(0, label.lastIndexOf(' ') + 1);
    this.mayRepeat ||= this.prefixes.has(prefix);
    this.prefixes.add(prefix);
  }

  /** Lines need no numbers here, but `3 a-na` after line `2.` would be read as three of something. */
  private checkFreeNumber(line: TextLine): void {
    this.mayRepeat = true;
    const next = String(this.count + 1);
    const slipped = !line.number && this.count > 0 && line.source.startsWith(`${next} `);
    if (slipped) {
      const message = 'If this is a line number, it ends in a dot.';
      this.report.add(
        line,
        { start: 0, end: next.length },
        'bad-line-number',
        message,
        insertion(next.length, '.', 'Insert the dot'),
      );
    }
    this.count = line.number ? countOf(line) : -1;
  }

  private checkRepeats(): void {
    const { report } = this;
    const index = labelIndexOf(report.text);
    const renumbers = report.header.dialect === 'oracc' && !report.header.options.has('mylines');
    const firsts = new Map(index.repeats);
    if (firsts.size) {
      index.lines.forEach((line, at) => {
        // A missing `@reverse` repeats a whole run of labels.
        if (!firsts.has(line) || firsts.has(index.lines[at - 1]!)) return;
        const back = line.row - firsts.get(line)!.row;
        const message = `The label ${quoted(line.label)} is already that of the line ${back} ${back === 1 ? 'row' : 'rows'} above.`;
        const before = index.lines[at - 1]!;
        const next =
          before.label === line.label && numberOf(line).replace(/^\d{1,9}/, (digits) => String(Number(digits) + 1));
        const repair = next && next !== numberOf(line) ? replacement(line.number!, next) : undefined;
        report.add(line, line.number!, 'repeated-label', message, repair, renumbers ? 'warning' : undefined);
      });
    }
  }
}

function endsSplit({ source, content }: TextLine): boolean {
  return source.charCodeAt(content.end - 1) === 59 && SPLIT.test(source.slice(0, content.end));
}
