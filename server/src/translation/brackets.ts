import type { Span } from '../atf/tree';

/** English with its square brackets taken out and kept aside, so that they can be moved and still come out balanced. */
export class Bracketed {
  readonly text: string;
  private readonly inside: Uint8Array;

  /** A bracket that is never opened or never closed reaches to the one beside it, or to the edge. */
  constructor(english: string) {
    const segments = english.split(/[[\]]/);
    const brackets = english.match(/[[\]]/g) ?? [];
    this.text = segments.join('');
    this.inside = new Uint8Array(this.text.length);
    let start = 0;
    for (const [index, { length }] of segments.entries()) {
      if (brackets[index - 1] === '[' || brackets[index] === ']') this.inside.fill(1, start, start + length);
      start += length;
    }
  }

  /** Whether any of it is in brackets. */
  touches({ start, end }: Span): boolean {
    return this.inside.subarray(start, end).includes(1);
  }

  set({ start, end }: Span, inside: boolean): void {
    this.inside.fill(inside ? 1 : 0, start, end);
  }

  /** The stretches in brackets, joined across mere spaces and punctuation. One with nothing to show is left out. */
  runs(): Span[] {
    const runs: { start: number; end: number }[] = [];
    for (let at = 0; at < this.text.length; at++) {
      if (!this.inside[at] || this.text[at] === ' ') continue;
      const last = runs.at(-1);
      if (last && /^[ ,;:]*$/.test(this.text.slice(last.end, at))) last.end = at + 1;
      else runs.push({ start: at, end: at + 1 });
    }
    return runs.filter(({ start, end }) => /[\p{L}\p{N}…]|\.\./u.test(this.text.slice(start, end)));
  }

  /** With the brackets back in, and other changes made. Where they meet, those changes go inside the brackets. */
  toString(changes: readonly (Span & { readonly text: string })[] = []): string {
    const runs = this.runs();
    const all = [
      ...runs.map(({ start }) => ({ start, end: start, text: '[' })),
      ...changes,
      ...runs.map(({ end }) => ({ start: end, end, text: ']' })),
    ].sort((a, b) => a.start - b.start);
    let result = '';
    let at = 0;
    for (const { start, end, text } of all) {
      result += this.text.slice(at, start) + text;
      at = Math.max(at, end);
    }
    return (result + this.text.slice(at)).replace(/\s+/g, ' ').trim();
  }
}
