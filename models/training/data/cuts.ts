/** Shares a segment's English out among its lines, so that each line gets the words that translate it. */
import type { MarkedWord } from '../../../server/src/translation/formats/compact';
import { bare, isGap, isLegible, LEANING } from './english';
import type { Example } from './example';

/** Words that often start a line's English. */
const OPENING = new Set(
  `to and in on for with from by at that which who whom whose i he she they we you it may let if when as or but into upon
  before after under over against about concerning so because until is are was were has have will shall`.split(/\s+/),
);

/** What it costs, in nats, to pass from one line to another before each English word. */
function costsOfCuts(english: readonly MarkedWord[]): number[] {
  let depth = 0;
  return english.map((word, at) => {
    const before = english[at - 1];
    if (!before) return 0;
    depth = Math.max(0, depth + Number(before.text.includes('(')) - Number(before.text.includes(')')));
    const inside = depth > 0 ? 2 : 0;
    if (/[,;:.!?—]["')]*$/.test(before.text)) return inside;
    if (isGap(before) || isGap(word)) return inside + 0.6;
    if (LEANING.has(bare(before)))
      return inside + (/^(?:the|an?|my|his|your|their|our|of)$/.test(bare(before)) ? 4 : 2.6);
    if (/^\d/.test(before.text) && /^\d/.test(word.text)) return 6;
    return inside + (OPENING.has(bare(word)) ? 0.7 : /^(?:of|the|an?|my|his|\d.*)$/.test(bare(word)) ? 1.1 : 1.8);
  });
}

const costOfJump = (lines: number): number => (lines === 1 ? 0 : 0.3 + 0.2 * Math.min(8, Math.abs(lines)));

export class Cutting {
  /** For each English word, the index of its line. */
  private readonly owners: number[] = [];
  /** For each English word, how strongly it is linked to each line. */
  private readonly pulls: Float32Array[];

  constructor(
    private readonly example: Example,
    links: Float32Array,
  ) {
    const { lines, english } = example;
    const lineOfWord = lines.flatMap((words, line) => words.map(() => line));
    this.pulls = english.map((_, j) => {
      const pull = new Float32Array(lines.length);
      for (const [i, line] of lineOfWord.entries()) pull[line]! += links[j * lineOfWord.length + i]! ** 1.5;
      return pull;
    });
    this.findOwners();
  }

  /** The cheapest path through the lines, by Viterbi's method. It may go back, since English has its verb earlier. */
  private findOwners(): void {
    const { lines, english } = this.example;
    const cuts = costsOfCuts(english);
    const legible = lines.map((words) => words.some(isLegible));
    let costs = lines.map((_, line) => costOfJump(line + 1));
    const origins = english.map((word, j) => {
      const origin = lines.map((_, line) => line);
      const floor = LEANING.has(bare(word)) ? 0.15 : 0.02;
      costs = costs.map((staying, line) => {
        let best = staying;
        for (let from = Math.max(0, line - 12); j > 0 && from < Math.min(lines.length, line + 12); from++) {
          const cost = costs[from]! + cuts[j]! + costOfJump(line - from);
          if (from !== line && cost < best) [best, origin[line]] = [cost, from];
        }
        return best - Math.log(floor + this.pulls[j]![line]!) + (isLegible(word) && !legible[line] ? 1 : 0);
      });
      return origin;
    });
    const totals = costs.map((cost, line) => cost + costOfJump(lines.length - line) / 2);
    let line = totals.indexOf(Math.min(...totals));
    for (let j = english.length - 1; j >= 0; j--) {
      this.owners[j] = line;
      line = origins[j]![line]!;
    }
  }

  /** The lines from `start` up to `end` with their English, unless too much of their meaning lies outside it. */
  piece(start: number, end: number): Example | undefined {
    const { lines, english } = this.example;
    const owned = (j: number): boolean => this.owners[j]! >= start && this.owners[j]! < end;
    let [kept, crossing, runs] = [0, 0, 0];
    for (const [j, word] of english.entries()) {
      if (owned(j) && !owned(j - 1)) runs++;
      if (!isLegible(word) || LEANING.has(bare(word))) continue;
      let [inside, outside] = [0, 0];
      for (const [line, pull] of this.pulls[j]!.entries())
        if (line >= start && line < end) inside += pull;
        else outside = Math.max(outside, pull);
      if (owned(j)) kept += inside;
      crossing += Math.max(0, owned(j) ? outside - inside : inside - outside);
    }
    if (runs === 0 || runs > 3 || crossing > 0.2 + 0.15 * kept) return undefined;
    return { ...this.example, lines: lines.slice(start, end), english: english.filter((_, j) => owned(j)) };
  }
}
