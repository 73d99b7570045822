import type { Doubt } from '../translation/types';

export interface Flowed {
  readonly text: string;
  readonly doubts: readonly Doubt[];
}

/** About what fits beside a line of transliteration in a window of ordinary width. */
const WIDTH = 52;

/** Cuts English at blanks to run down beside some lines, since the editor clips what is drawn and never wraps it. */
export function flowed({ text, doubts }: Flowed, lineCount: number): Flowed[] {
  const pieces: Flowed[] = [];
  for (let start = 0; start < text.length; ) {
    const left = lineCount - pieces.length;
    const reach = start + Math.max(WIDTH, Math.ceil((text.length - start) / left));
    const before = text.lastIndexOf(' ', reach);
    const blank = before > start ? before : text.indexOf(' ', reach);
    const end = reach >= text.length || blank < 0 ? text.length : blank;
    pieces.push({
      text: text.slice(start, end),
      doubts: doubts
        .filter((doubt) => doubt.start < end && doubt.end > start)
        .map((doubt) => ({ ...doubt, start: Math.max(doubt.start - start, 0), end: Math.min(doubt.end, end) - start })),
    });
    start = end + 1;
  }
  return pieces;
}
