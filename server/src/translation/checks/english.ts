import type { Span } from '../../atf/tree';

/** Something in the English that the source does not bear out. */
export interface Objection {
  readonly kind: 'name' | 'number' | 'negation';
  /** A lower-case phrase with no final stop. */
  readonly message: string;
  /** Where the English is wrong. None if it only lacks something. */
  readonly span?: Span;
  /** What should stand in the span, where that is beyond doubt. */
  readonly replacement?: string;
}

/** English without its editorial marks, so that `[2]5` is 25 and `Sar[gon]` is Sargon. */
export class English {
  readonly text: string;

  constructor(private readonly marked: string) {
    this.text = marked.replace(MARKS, '');
  }

  get hasGap(): boolean {
    return /\. ?\. ?\.|…/.test(this.text);
  }

  /** Where a span of `text` lies in the English as it was given. */
  locate({ start, end }: Span): Span {
    const span = { start, end };
    for (const { index, 0: mark } of this.marked.matchAll(MARKS)) {
      if (index <= span.start) span.start += mark.length;
      if (index < span.end) span.end += mark.length;
    }
    return span;
  }

  /** An objection to a span of `text`. */
  object(kind: Objection['kind'], message: string, within: Span, replacement?: string): Objection {
    return { kind, message, span: this.locate(within), ...(replacement !== undefined && { replacement }) };
  }

  /** Whether an offset of `text` is in parentheses or follows `=`, where an editor explains or converts. */
  isAside(offset: number): boolean {
    return (
      this.text.lastIndexOf('(', offset) > this.text.lastIndexOf(')', offset) ||
      /= \w* ?$/.test(this.text.slice(Math.max(0, offset - 12), offset))
    );
  }

  /** Whether an offset of `text` is in square brackets. */
  isRestored(offset: number): boolean {
    const { start } = this.locate({ start: offset, end: offset + 1 });
    return this.marked.lastIndexOf('[', start) > this.marked.lastIndexOf(']', start);
  }
}

const MARKS = /[[\]⟨⟩⸢⸣˹˺<>{}]|\(\?\)|@[a-z]*(?=\{)/g;
