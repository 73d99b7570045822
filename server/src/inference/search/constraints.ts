import type { Decoding } from '../checkpoint/generation';

/** What a beam's tokens so far mean for its next one. */
export interface Constraints {
  readonly penalised: ReadonlySet<number>;
  readonly banned: ReadonlySet<number>;
}

export function isConstrained(decoding: Decoding, steps: number): boolean {
  const { repetitionPenalty, noRepeatSize, minTokens, banned, bannedFirst } = decoding;
  return repetitionPenalty !== 1 || noRepeatSize > 0 || steps < minTokens || banned.length + bannedFirst.length > 0;
}

/** As in `transformers`, `history` begins with the start token, which counts like any other. */
export function constraintsOf(decoding: Decoding, history: readonly number[]): Constraints {
  const { noRepeatSize, repetitionPenalty } = decoding;
  const steps = history.length - 1;
  const banned = new Set(steps === 0 ? decoding.bannedFirst : []);
  /** Bans the last of `length` tokens from `start` if the history ends with the ones before it. */
  const ban = (tokens: readonly number[], start: number, length: number) => {
    for (let i = 1; i < length; i++) if (tokens[start + length - 1 - i] !== history[history.length - i]) return;
    banned.add(tokens[start + length - 1]!);
  };
  if (noRepeatSize > 0)
    for (let start = 0; start + noRepeatSize <= history.length; start++) ban(history, start, noRepeatSize);
  for (const run of decoding.banned) if (run.length <= history.length) ban(run, 0, run.length);
  if (steps < decoding.minTokens) for (const end of decoding.ends) banned.add(end);
  return { penalised: new Set(repetitionPenalty === 1 ? [] : history), banned };
}

export function penalise(score: number, penalty: number): number {
  return score < 0 ? score * penalty : score / penalty;
}
