import type { AtfText } from '../atf/tree';
import { type Places, PlacesBuilder, packed, sharesPlace } from './places';
import { BARRIER, type SignCodes } from './sign-codes';

/** The most signs that `...` stands for. */
const MAX_GAP = 30;

/** A text as one run of sign codes. */
export interface SignRun {
  readonly codes: string;
  readonly places: Places;
}

/** A query. It starts and ends with signs, since a wildcard at a fragment's edge says nothing. */
export type Pattern = readonly [signs: { codes: string }, ...rest: ({ codes: string } | 'one' | 'some')[]];

const NOWHERE = { start: 0, end: 0 };

/** The run goes on from line to line, as a duplicate's lines rarely end at the same place, but not over a break. */
export function signRunOf(text: AtfText, signCodes: SignCodes): SignRun {
  const codes: number[] = [];
  const places = new PlacesBuilder();
  let continues = true;
  for (const line of text.lines) {
    if (line.kind === 'state' && line.reports === 'break') continues = false;
    if (line.kind === 'tag' && (line.level === 'object' || line.name === 'seal')) continues = false;
    if (line.kind !== 'text') continue;
    if (!continues || line.stream !== 'main') {
      codes.push(BARRIER);
      places.add(line, NOWHERE);
    }
    continues = line.stream === 'main';
    for (const word of line.content.words)
      for (const sign of word.signs)
        for (const code of signCodes.of(sign)) {
          codes.push(code);
          places.add(line, sign);
        }
  }
  return { codes: packed(codes), places: places.build() };
}

/** Where a match can stand after one more step of the pattern. Positions ascend. */
function advance({ codes, places }: SignRun, ends: readonly number[], step: Pattern[number]): number[] {
  if (typeof step === 'object')
    return ends.filter((end) => codes.startsWith(step.codes, end)).map((end) => end + step.codes.length);
  const isOpen = (at: number): boolean => at < codes.length && codes.charCodeAt(at) !== BARRIER;
  const next: number[] = [];
  for (const end of ends) {
    const from = Math.max(step === 'one' ? end + 1 : end, (next.at(-1) ?? -1) + 1);
    for (let at = from; at === end || isOpen(at - 1); at++) {
      // One sign may be a compound, or any part of one.
      if (step === 'one' ? at > end + 1 && !sharesPlace(places, at - 1) : at > end + MAX_GAP) break;
      next.push(at);
    }
  }
  return next;
}

/** The first and last index of each match: the shortest, and none overlapping. */
export function* matchesIn(run: SignRun, pattern: Pattern): Iterable<[first: number, last: number]> {
  const anchor = pattern[0].codes;
  for (let first = run.codes.indexOf(anchor); first >= 0; ) {
    let ends = [first + anchor.length];
    for (let step = 1; step < pattern.length && ends.length > 0; step++) ends = advance(run, ends, pattern[step]!);
    if (ends.length > 0) yield [first, ends[0]! - 1];
    first = run.codes.indexOf(anchor, ends[0] ?? first + 1);
  }
}
