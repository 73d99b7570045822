/** Picks one of the beam's hypotheses. */
import type { Hypothesis, Result } from '../inference/protocol';
import { isNumeral } from '../lexicon/spelling-key';
import { type GlossedWord, isMinor, isParticle } from './alignment';
import type { Objection } from './checks/objections';
import { isDitto } from './clay';
import { isLost } from './damage';
import type { InputFormat } from './formats/format';
import { loopIn } from './loops';
import { ENGLISH_WORD, type Wordings } from './wordings';

/** In nats of log-probability, chosen on the dev set: for an objection, a letter of a usual word, and a word added. */
const OBJECTION_COST = 8;
const USAGE_GAIN = 0.5;
const ADDITION_COST = 2;
/** The share that a spelling's commonest English word has if its wording is settled, and that one use takes up. */
const SETTLED = 0.3;
const ONE_USE = 0.7;

export interface Choice {
  readonly hypothesis: Hypothesis;
  readonly english: string;
  readonly objections: readonly Objection[];
}

export function logProbabilityOf({ logProbabilities }: Hypothesis): number {
  return logProbabilities.reduce((sum, each) => sum + each, 0);
}

/** Whether editors agree on a word's English. Where they do on every word, any other English is likely an addition. */
function isSettled(glossed: GlossedWord): boolean {
  const { signs } = glossed.word;
  const commonest = glossed.wordings.values().next().value ?? 0;
  return commonest > SETTLED || isParticle(glossed) || isNumeral(signs) || signs.every(isLost);
}

/** In nats: a gain for the words that editors use here, and a loss for those that nothing in the source calls for. */
function usageIn(english: string, usual: Wordings, settled: boolean): number {
  const times = new Map<string, number>();
  let worth = 0;
  for (const word of english.match(ENGLISH_WORD) ?? []) {
    const before = times.get(word) ?? 0;
    times.set(word, before + 1);
    const share = Math.min(1, (usual.get(word) ?? 0) - before * ONE_USE);
    if (share > 0) worth += USAGE_GAIN * word.length * share;
    else if (settled && word[0]! > '9' && !isMinor(word)) worth -= ADDITION_COST;
  }
  return worth;
}

/**
 * The best that ends and does not loop, if any does. The search's order stands unless a rival meets an objection or
 * keeps closer to the `usual` words: a small model is apt to leave some out, and to finish a formula.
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
  const settled = source.every(isSettled);
  // A score is a log-probability over some power of the length.
  const nats = logProbabilityOf(hypotheses[0]!) / hypotheses[0]!.score || 1;
  const candidates = hypotheses
    .map((hypothesis) => {
      const english = format.english(hypothesis.text);
      return {
        hypothesis,
        english,
        worth: nats * hypothesis.score + (usual ? usageIn(english, usual, settled) : 0),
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
