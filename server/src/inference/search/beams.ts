import type { Decoding } from '../checkpoint/generation';
import { insert } from '../insert';
import type { Decodable, Path, Ranking, Slots } from '../network/network';
import { type Constraints, constraintsOf, isConstrained, penalise } from './constraints';

interface Beam extends Path {
  readonly parent: Beam | undefined;
  /** The model's own, before any penalty. */
  readonly logProbability: number;
  /** The sum so far, with penalties. */
  readonly sum: number;
  /** How many live beams go on from this one. */
  children: number;
  /** Worse beams that came to the same last tokens, and are taken to go on as this one does. */
  merged: readonly Beam[] | undefined;
}

export interface Found {
  readonly tokens: readonly number[];
  readonly logProbabilities: readonly number[];
  readonly score: number;
  readonly finished: boolean;
}

/** One line's search, by the rules of `transformers`: greedy for one beam. It is over when it has no beams. */
export class Search implements Decodable {
  beams: Beam[];
  steps = 0;
  private readonly ended: { beam: Beam; score: number }[] = [];
  private constraints: Constraints[] | undefined;

  constructor(
    private readonly decoding: Decoding,
    readonly source: readonly number[],
    private readonly slots: Slots,
  ) {
    this.beams = [
      { token: decoding.start, parent: undefined, slot: 0, logProbability: 0, sum: 0, children: 0, merged: undefined },
    ];
    this.constrain();
  }

  /** How many of each beam's best tokens the next step needs: enough even if all that may be marked down are. */
  get wanted(): number {
    const { beams, ends, repetitionPenalty } = this.decoding;
    if (repetitionPenalty < 1) return Number.POSITIVE_INFINITY;
    const marked = this.constraints?.map(({ penalised, banned }) => penalised.size + banned.size) ?? [0];
    return beams + ends.length + Math.max(...marked);
  }

  /** Extends the beams, whose rankings begin at `firstRow`. */
  advance(rankings: readonly Ranking[], firstRow: number): void {
    const { beams: width, ends, maxTokens } = this.decoding;
    const candidates = this.candidates(rankings, firstRow);
    this.steps++;
    let next: Beam[] = [];
    for (let rank = 0; rank < candidates.length && next.length < width; rank++) {
      const beam = candidates[rank]!;
      if (this.steps < maxTokens && !ends.includes(beam.token)) next.push(beam);
      else if (rank < width) insert(this.ended, { beam, score: this.scoreOf(beam.sum, this.steps) }, width, byScore);
    }
    next = this.isSettled(next[0]) ? [] : this.pruned(next);
    for (const beam of next) beam.parent!.children++;
    for (const old of this.beams)
      for (let beam: Beam | undefined = old; beam?.children === 0; beam = beam.parent) {
        this.slots.release(beam.slot);
        if (beam.parent) beam.parent.children--;
      }
    this.beams = next;
    this.constrain();
  }

  /** Best first. */
  found(): Found[] {
    const { beams: width, ends } = this.decoding;
    const best: { path: Beam[]; score: number }[] = [];
    for (const { beam: last, score } of this.ended) {
      const path = lineage(last).slice(1);
      insert(best, { path, score }, width, byScore);
      for (let at = 0; at < path.length; at++)
        for (const twin of path[at]!.merged ?? []) {
          const score = this.scoreOf(last.sum - path[at]!.sum + twin.sum, path.length);
          const grafted = [...lineage(twin).slice(1), ...path.slice(at + 1)];
          insert(best, { path: grafted, score }, width, byScore);
        }
    }
    return best.map(({ path, score }) => ({
      tokens: path.map(({ token }) => token),
      logProbabilities: path.map(({ logProbability }) => logProbability),
      score,
      finished: ends.includes(path.at(-1)!.token),
    }));
  }

  /** The best continuations of all the beams, best first. */
  private candidates(rankings: readonly Ranking[], firstRow: number): Beam[] {
    const { beams: width, ends, repetitionPenalty } = this.decoding;
    const limit = width * (1 + ends.length);
    const best: Beam[] = [];
    let floor = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < this.beams.length; index++) {
      const parent = this.beams[index]!;
      const constraints = this.constraints?.[index];
      const { tokens, logits, normaliser } = rankings[firstRow + index]!;
      if (!Number.isFinite(normaliser)) throw new Error('its scores are not numbers');
      for (let at = 0; at < tokens.length; at++) {
        const token = tokens[at]!;
        const logProbability = logits[at]! - normaliser;
        let gain = logProbability;
        if (constraints?.banned.has(token)) continue;
        // Greedy search penalises the logit, beam search the log-probability.
        if (constraints?.penalised.has(token))
          gain = width > 1 ? penalise(gain, repetitionPenalty) : penalise(logits[at]!, repetitionPenalty) - normaliser;
        const sum = parent.sum + gain;
        if (sum <= floor) continue;
        insert(best, { token, parent, slot: 0, logProbability, sum, children: 0, merged: undefined }, limit, bySum);
        floor = best[limit - 1]?.sum ?? floor;
      }
    }
    return best;
  }

  private isSettled(leader: Beam | undefined): boolean {
    const { beams, earlyStopping, lengthPenalty, maxTokens } = this.decoding;
    const worst = this.ended[beams - 1];
    if (!leader) return true;
    if (!worst) return false;
    if (beams === 1 || earlyStopping === true) return true;
    return (
      this.scoreOf(leader.sum, earlyStopping === 'never' && lengthPenalty > 0 ? maxTokens : this.steps) <= worst.score
    );
  }

  private pruned(beams: Beam[]): Beam[] {
    const { shortcuts, beams: width } = this.decoding;
    if (!shortcuts) return beams;
    const toBeat = this.ended[0]?.score ?? Number.NEGATIVE_INFINITY;
    const kept: Beam[] = [];
    for (const beam of beams) {
      if (beam.sum < beams[0]!.sum - shortcuts.margin) break;
      if (this.scoreOf(beam.sum, this.steps + shortcuts.horizon) <= toBeat) break;
      const twin = shortcuts.merge && kept.find((better) => endAlike(better, beam, shortcuts.merge));
      if (twin) twin.merged = [...(twin.merged ?? []), beam];
      else if (kept.length < width * shortcuts.breadth) kept.push(beam);
    }
    return kept;
  }

  private scoreOf(sum: number, length: number): number {
    return sum / length ** this.decoding.lengthPenalty;
  }

  private constrain(): void {
    const historyOf = (beam: Beam) => lineage(beam).map(({ token }) => token);
    this.constraints = isConstrained(this.decoding, this.steps)
      ? this.beams.map((beam) => constraintsOf(this.decoding, historyOf(beam)))
      : undefined;
  }
}

const bySum = (beam: Beam) => beam.sum;
const byScore = (ended: { score: number }) => ended.score;

function endAlike(a: Beam | undefined, b: Beam | undefined, tokens: number): boolean {
  return tokens === 0 || (a?.token === b?.token && endAlike(a?.parent, b?.parent, tokens - 1));
}

function lineage(last: Beam): Beam[] {
  const path = [];
  for (let beam: Beam | undefined = last; beam; beam = beam.parent) path.push(beam);
  return path.reverse();
}
