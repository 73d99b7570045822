import type { Fault, Span } from '../tree';
import { bracketOf, PAIRS, type Pair, Pairs } from './brackets';

const removal = (span: Span, text: string): Fault['repair'] => ({ ...span, title: `Remove ${text}`, text: '' });

/** The brackets that are open at a point in a line. Kinds may overlap, so each has a state of its own. */
export class Balance {
  /** What the open brackets say of a sign. */
  marks = 0;
  /** Where the last `(` that touches a sign would close. */
  qualifierEnd = 0;
  private open = 0;
  private readonly starts = PAIRS.map(() => 0);
  private readonly ends = PAIRS.map(() => 0);
  /** The kinds that have been faulted in this line: one slip upsets all the brackets of its kind after it. */
  private upset = 0;
  private faults: Fault[] = [];

  reset(faults: Fault[]): void {
    this.marks = this.qualifierEnd = this.open = this.upset = 0;
    this.faults = faults;
  }

  isOpen(pair: Pair): boolean {
    return (this.open & (1 << pair.index)) !== 0;
  }

  /** `closeAt` is where an earlier bracket of the kind should have closed. */
  opens(pair: Pair, start: number, end: number, closeAt: number): void {
    if (this.isOpen(pair)) this.unclosed(pair, Math.max(closeAt, this.ends[pair.index]!), start);
    else if (pair.presence && this.open > 3) this.checkPresence(pair, { start, end });
    else if (pair === Pairs.broken && this.isOpen(Pairs.perhaps)) {
      this.faults.push({ code: 'break-in-perhaps', message: 'In eBL, [ ] cannot open inside ( ).', start, end });
    }
    this.open |= 1 << pair.index;
    this.marks |= pair.mark;
    this.starts[pair.index] = start;
    this.ends[pair.index] = end;
  }

  /** Gives false for a bracket that was never opened. `openAt` is where it might have been. */
  closes(pair: Pair, start: number, end: number, openAt: number): boolean {
    if (this.isOpen(pair)) {
      this.drop(pair);
      return true;
    }
    this.report(pair, {
      code: 'unopened-bracket',
      message: `This ${pair.close} has no ${pair.open} before it in the line.`,
      start,
      end,
      repair:
        openAt < start
          ? { title: `Insert ${pair.open}`, start: openAt, end: openAt, text: pair.open }
          : removal({ start, end }, pair.close),
    });
    return false;
  }

  /** Reports and closes a bracket that should have closed at an offset. */
  abandon(pair: Pair, closeAt: number): void {
    this.unclosed(pair, closeAt);
    this.drop(pair);
  }

  finish(end: number): void {
    if (this.open) for (const pair of PAIRS) if (this.isOpen(pair)) this.abandon(pair, end);
  }

  /** The line's faults, less those that only follow from a missing bracket. */
  causes(source: string): readonly Fault[] {
    if (!this.upset) return this.faults;
    this.mergeMismatch(source);
    const follows = ({ code }: Fault): boolean =>
      (code === 'damage-in-break' && this.isUpset(Pairs.broken)) ||
      (code === 'mixed-case' && this.isUpset(Pairs.brace)) ||
      (code === 'missing-joiner' && this.isUpset(Pairs.perhaps));
    return this.faults.filter((fault) => !follows(fault));
  }

  /** `{d]` is one wrong bracket, not one unclosed and one unopened. */
  private mergeMismatch(source: string): void {
    const opener = this.faults.find(({ code }) => code === 'unclosed-bracket');
    const closer = this.faults.find(({ code }) => code === 'unopened-bracket');
    if (!opener || !closer || closer.start < opener.end || /\s/.test(source.slice(opener.end, closer.start))) return;
    const [open, close] = [opener, closer].map(({ start, end }) => bracketOf(source.slice(start, end)).pair) as [
      Pair,
      Pair,
    ];
    const [{ start, end }, text] = open.open.startsWith(close.open) ? [opener, close.open] : [closer, open.close];
    this.faults.splice(this.faults.indexOf(closer), 1);
    this.faults[this.faults.indexOf(opener)] = {
      ...opener,
      message: `This ${open.open} is closed by ${close.close}.`,
      repair: { title: `Change ${source.slice(start, end)} to ${text}`, start, end, text },
    };
  }

  private isUpset(pair: Pair): boolean {
    return (this.upset & (1 << pair.index)) !== 0;
  }

  private drop(pair: Pair): void {
    this.open &= ~(1 << pair.index);
    this.marks &= ~pair.mark;
  }

  private unclosed(pair: Pair, latest: number, next?: number): void {
    const span = { start: this.starts[pair.index]!, end: this.ends[pair.index]! };
    const closeAt =
      pair === Pairs.perhaps && this.qualifierEnd > span.end ? Math.min(this.qualifierEnd, latest) : latest;
    this.report(pair, {
      code: 'unclosed-bracket',
      message: `This ${pair.open} is not closed by ${pair.close} ${next ? `before the next ${pair.open}` : 'in its line'}.`,
      ...span,
      repair:
        closeAt > span.end
          ? { title: `Insert ${pair.close}`, start: closeAt, end: closeAt, text: pair.close }
          : removal(span, pair.open),
    });
  }

  private checkPresence(pair: Pair, span: Span): void {
    const outer = PAIRS.find((each) => each.presence && this.isOpen(each));
    if (!outer || this.isOpen(Pairs.surrogate)) return;
    const message = `${pair.open} ${pair.close} cannot open inside ${outer.open} ${outer.close}.`;
    this.faults.push({ code: 'nested-bracket', message, ...span });
  }

  private report(pair: Pair, fault: Fault): void {
    if (!this.isUpset(pair)) this.faults.push(fault);
    this.upset |= 1 << pair.index;
  }
}
