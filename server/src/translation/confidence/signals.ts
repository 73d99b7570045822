/** The cheap evidence from which confidence is predicted. */
import type { Profile } from '../../lexicon/profile';
import { damageOf } from '../damage';
import { logProbabilityOf, type Rendering } from '../rendering';

export type Signals = Readonly<Record<string, number>>;

export function signalsOf(renderings: readonly Rendering[], _profile: Profile): Signals {
  const tokens = renderings.reduce((sum, { chosen }) => sum + chosen.logProbabilities.length, 0);
  const total = renderings.reduce((sum, { chosen }) => sum + logProbabilityOf(chosen), 0);
  const { legible, lost } = damageOf(renderings.flatMap(({ source }) => source.map(({ word }) => word)));
  return { probability: Math.exp(total / tokens), lost: lost / (lost + legible) };
}
