/** Picks one of the beam's hypotheses. */
import type { Hypothesis, Result } from '../inference/protocol';
import type { GlossedWord } from './alignment';
import type { Objection } from './checks/objections';
import { isDitto } from './clay';
import type { InputFormat } from './formats/format';
import { loopIn } from './loops';
import { ENGLISH_WORD, type Wordings } from './wordings';

/** In nats of log-probability, chosen on the dev set: for one objection, and for a letter of a usual wording. */
const OBJECTION_COST = 8;
const USAGE_GAIN = 0.5;

export interface Choice {
  readonly hypothesis: Hypothesis;
  readonly english: string;
  readonly objections: readonly Objection[];
}

export function logProbabilityOf({ logProbabilities }: Hypothesis): number {
  return logProbabilities.reduce((sum, each) => sum + each, 0);
}

function usageIn(english: string, usual: Wordings): number {
  let letters = 0;
  for (const word of new Set(english.match(ENGLISH_WORD))) letters += word.length * (usual.get(word) ?? 0);
  return letters;
}

/**
 * The best that ends and does not loop, if any does. The search's order stands unless a rival meets an objection or
 * has more of the `usual` words, which a small model is apt to leave out.
 */
export function choose(
  hypotheses: Result,
  format: InputFormat,
  source: readonly GlossedWord[],
  objectTo: (english: string) => Objection[],
  usual: Wordings | undefined,
): Choice | undefined {
  const words = source.map(({ word }) => word);
  const needsDitto = words.some(isDitto);
  // A score is a log-probability over some power of the length.
  const nats = logProbabilityOf(hypotheses[0]!) / hypotheses[0]!.score || 1;
  const candidates = hypotheses
    .map((hypothesis) => {
      const english = format.english(hypothesis.text);
      return {
        hypothesis,
        english,
        worth: nats * hypothesis.score + (usual ? USAGE_GAIN * usageIn(english, usual) : 0),
      };
    })
    .sort((a, b) => b.worth - a.worth);

  let best: Choice | undefined;
  let most = -Infinity;
  for (const { hypothesis, english, worth } of candidates) {
    if (worth <= most) break;
    if (!hypothesis.finished || loopIn(english, words)) continue;
    const objections = objectTo(english);
    const net = worth - OBJECTION_COST * (objections.length + Number(needsDitto && !/ditto/i.test(english)));
    if (net > most) [best, most] = [{ hypothesis, english, objections }, net];
  }
  return best;
}
