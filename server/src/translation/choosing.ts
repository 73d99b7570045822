/** Picks one of the beam's hypotheses. */
import type { Word } from '../atf/tree';
import type { Hypothesis, Result } from '../inference/protocol';
import type { Objection } from './checks/objections';
import { isDitto } from './clay';
import type { InputFormat } from './formats/format';
import { loopIn } from './loops';

/** In nats of log-probability, chosen on the dev set. */
const OBJECTION_COST = 8;

export interface Choice {
  readonly hypothesis: Hypothesis;
  readonly english: string;
  readonly objections: readonly Objection[];
}

export function logProbabilityOf({ logProbabilities }: Hypothesis): number {
  return logProbabilities.reduce((sum, each) => sum + each, 0);
}

/** The best that ends and does not loop, if any does. The search's order stands unless a rival meets an objection. */
export function choose(
  hypotheses: Result,
  format: InputFormat,
  words: readonly Word[],
  objectTo: (english: string) => Objection[],
): Choice | undefined {
  const needsDitto = words.some(isDitto);
  // A score is a log-probability over some power of the length.
  const nats = logProbabilityOf(hypotheses[0]!) / hypotheses[0]!.score || 1;
  let best: Choice | undefined;
  let most = -Infinity;
  for (const hypothesis of hypotheses) {
    const worth = nats * hypothesis.score;
    if (worth <= most) break;
    const english = format.english(hypothesis.text);
    if (!hypothesis.finished || loopIn(english, words)) continue;
    const objections = objectTo(english);
    const net = worth - OBJECTION_COST * (objections.length + Number(needsDitto && !/ditto/i.test(english)));
    if (net > most) [best, most] = [{ hypothesis, english, objections }, net];
  }
  return best;
}
