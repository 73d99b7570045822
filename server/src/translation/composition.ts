/** Joins the English of a unit's pieces into one translation. */
import { type Rendering, unlikelyWords } from './rendering';
import type { Doubt } from './types';

/** A piece's English, or what stands in for a piece that has none. */
export interface Segment {
  readonly english: string;
  /** Whether it starts a new stretch, and so says something apart from what came before. */
  readonly apart: boolean;
  readonly rendering?: Rendering;
}

function doubtsOf(rendering: Rendering): Doubt[] {
  const { english, objections } = rendering;
  const doubts: Doubt[] = objections.flatMap(({ kind, span }) => (span ? { ...span, kind } : []));
  let from = 0;
  for (const word of unlikelyWords(rendering)) {
    let start = english.indexOf(word, from);
    while (start >= 0 && /\p{L}/u.test((english[start - 1] ?? '') + (english[start + word.length] ?? '')))
      start = english.indexOf(word, start + 1);
    if (start < 0) continue;
    from = start + word.length;
    if (!doubts.some((doubt) => doubt.start < from && start < doubt.end))
      doubts.push({ start, end: from, kind: 'unlikely' });
  }
  return doubts.sort((a, b) => a.start - b.start);
}

export function compose(segments: readonly Segment[]): { english: string; doubts: Doubt[] } {
  let english = '';
  let previous = '';
  const doubts: Doubt[] = [];
  for (const { english: next, apart, rendering } of segments) {
    // The columns of a lexical list, or the two languages of a bilingual, often come to the same English.
    if (!next || (apart && next === previous)) continue;
    if (english) english += apart && /[\p{L}\p{N}]\]?$/u.test(previous) ? '; ' : ' ';
    for (const { start, end, kind } of rendering ? doubtsOf(rendering) : [])
      doubts.push({ start: start + english.length, end: end + english.length, kind });
    english += next;
    previous = next;
  }
  return { english, doubts };
}

/** Worked out when first asked for. One that differs from a better one only in punctuation, or by stopping early, is left out. */
export function alternativesTo(segments: readonly Segment[]): () => readonly string[] {
  const kept = segments.map(({ english, apart, rendering }) => ({ english, apart, others: rendering?.alternatives }));
  return lazily(kept);
}

function lazily(segments: readonly (Segment & { others: (() => string[]) | undefined })[]): () => readonly string[] {
  let found: string[] | undefined;
  return () => {
    if (found) return found;
    const others = segments.map((segment) => segment.others?.() ?? []);
    const ranks = others.reduce((most, { length }) => Math.max(most, length), 0);
    const distinct = new Map<string, string>();
    for (let rank = -1; rank < ranks; rank++) {
      const { english } = compose(
        segments.map((each, at) => ({ ...each, english: others[at]![rank] ?? each.english })),
      );
      const wording = english.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
      const isNew = ![...distinct.keys()].some((known) => known.startsWith(wording));
      if (isNew) distinct.set(wording, english);
    }
    found = [...distinct.values()].slice(1);
    return found;
  };
}
