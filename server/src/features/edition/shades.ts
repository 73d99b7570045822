import type { Span } from '../../atf/tree';
import type { Shade } from '../../translation/types';

/** The mark before machine English, in the editor and the edition alike: the fuller, the more confident. */
export const SHADE_MARKS: Readonly<Record<Shade, string>> = { high: '●', fair: '◕', low: '◑', poor: '○' };

export const INLINE_MARKS = { ...SHADE_MARKS, own: '✎', stale: '◌', continued: '┆' } as const;

export interface Piece {
  readonly text: string;
  readonly doubtful: boolean;
}

/** Cuts English at the edges of its doubts, which may overlap and come in any order. */
export function piecesOf(english: string, doubts: readonly Span[]): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  const cut = (end: number, doubtful: boolean): void => {
    const text = english.slice(at, end);
    if (!text) return;
    const joined = pieces.at(-1)?.doubtful === doubtful ? pieces.pop()!.text : '';
    pieces.push({ text: joined + text, doubtful });
    at = end;
  };
  for (const { start, end } of doubts.toSorted((a, b) => a.start - b.start)) {
    cut(start, false);
    cut(end, true);
  }
  cut(english.length, false);
  return pieces;
}
