import { chrfCounts, chrfOf, comparable } from '../chrf';
import { inOrder } from '../streaming';
import type { Assessment, Translator } from '../translator';
import type { Unit } from '../types';

/** Some lines with an editor's English. */
export interface Example {
  readonly unit: Unit;
  readonly english: string;
}

export type Sample<E extends Example = Example> = NonNullable<Assessment['evidence']> &
  Omit<E, 'unit'> & {
    /** The true chrF, divided by 100. */
    readonly chrf: number;
    readonly confidence: number;
  };

/** Translates examples and scores each against its editor's English. Those that get no English are left out. */
export async function samplesOf<E extends Example>(
  examples: AsyncIterable<E> | Iterable<E>,
  translator: Translator,
): Promise<Sample<E>[]> {
  const samples: Sample<E>[] = [];
  for await (const batch of inOrder(examples, ({ unit }) => translator.assess(unit))) {
    for (const [{ unit: _, ...example }, { translation, evidence }] of batch) {
      if (translation.english === null || !evidence) continue;
      const chrf = chrfOf(chrfCounts(comparable(translation.english), comparable(example.english))) / 100;
      samples.push({ ...example, ...evidence, chrf, confidence: translation.confidence });
    }
  }
  return samples;
}
