import type { Span } from '../atf/tree';

/** English with its square brackets taken out and kept aside, so that they can be moved and still come out balanced. */
export class Bracketed {
  readonly text: string;
  /** Whether each bracket came with its partner. */
  readonly balanced: boolean;
  private readonly inside: boolean[];

  /** A bracket that is never opened or never closed reaches to the one beside it, or to the edge. */
  constructor(english: string) {
    const segments = english.split(/[[\]]/);
    const brackets = english.match(/[[\]]/g) ?? [];
    this.text = segments.join('');
    this.balanced = brackets.length % 2 === 0 && brackets.every((bracket, at) => bracket === '[]'[at % 2]);
    this.inside = new Array<boolean>(this.text.length).fill(false);
    let start = 0;
    for (const [index, { length }] of segments.entries()) {
      if (brackets[index - 1] === '[' || brackets[index] === ']') this.inside.fill(true, start, start + length);
      start += length;
    }
  }

  /** Whether any of it is in brackets. */
  touches({ start, end }: Span): boolean {
    return this.inside.slice(start, end).includes(true);
  }

  set({ start, end }: Span, inside: boolean): void {
    this.inside.fill(inside, start, end);
  }

  /** The stretches in brackets, joined across mere spaces and punctuation. One with nothing to show is left out. */
  runs(): Span[] {
    const runs: { start: number; end: number }[] = [];
    for (let at = 0; at < this.text.length; at++) {
      if (!this.inside[at] || this.text[at] === ' ') continue;
      const last = runs.at(-1);
      if (last && (last.end === at || /^[ ,;:]*$/.test(this.text.slice(last.end, at)))) last.end = at + 1;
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
    return (result + this.text.slice(at))
      .replace(/\s{2,}|[^\S ]/g, ' ')
      .replace(/(\[) | (\])/g, '$1$2')
      .trim();
  }
}
