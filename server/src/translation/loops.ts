import type { Span, Word } from '../atf/tree';

const RUN = 3;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const STUTTER = /(\p{L}{2,6})\1{3,}/u;

/** How often the commonest word stands, or the commonest sign inside one word. */
function mostRepeated(words: readonly Word[]): number {
  const counts = new Map<string, number>();
  let most = 0;
  const count = (key: string): void => {
    const times = (counts.get(key) ?? 0) + 1;
    counts.set(key, times);
    most = Math.max(most, times);
  };
  for (const [index, { signs }] of words.entries()) {
    const legible = signs.filter((sign) => sign.kind !== 'gap' && sign.kind !== 'unreadable');
    if (legible.length > 0) count(legible.map((sign) => sign.reading + (sign.qualifier ?? '')).join('-'));
    if (legible.length >= RUN) for (const sign of legible) count(`${index} ${sign.reading}`);
  }
  return most;
}

/** The needless part of a word or phrase that stands three times running, and more often than any in the source. */
export function loopIn(english: string, source: readonly Word[]): Span | undefined {
  const stutter = STUTTER.exec(english);
  if (stutter) return { start: stutter.index + stutter[1]!.length, end: stutter.index + stutter[0].length };
  const words = english.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
  const endOf = (index: number): number => {
    const found = [...english.matchAll(WORD)][index]!;
    return found.index + found[0].length;
  };
  let allowed: number | undefined;
  for (let period = 1; period * RUN <= words.length; period++) {
    let run = 0;
    for (let at = period; at <= words.length; at++) {
      if (words[at] === words[at - period]) {
        run++;
        continue;
      }
      const times = 1 + Math.floor(run / period);
      if (times >= RUN) {
        allowed ??= mostRepeated(source);
        const kept = at - 1 - (times - Math.max(allowed, 1)) * period;
        if (times > allowed) return { start: endOf(kept), end: endOf(at - 1) };
      }
      run = 0;
    }
  }
  return undefined;
}

export function withoutLoops(english: string, source: readonly Word[]): string {
  let rest = english;
  for (let loop = loopIn(rest, source); loop; loop = loopIn(rest, source))
    rest = rest.slice(0, loop.start) + rest.slice(loop.end);
  return rest;
}
