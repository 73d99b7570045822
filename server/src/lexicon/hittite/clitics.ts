import type { Sense } from '../gloss';
import { soundOf } from './sound';

type Clitic = readonly [citation: string, meaning: string, sounds: string];

/** A chain takes at most one clitic from each slot, in this order. */
const SLOTS: readonly (readonly Clitic[])[] = [
  [['-pat', 'even, the very', 'pat']],
  [
    ['-ma', 'but', 'ma'],
    ['-ya', 'and, also', 'ya'],
    ['-a', 'and, but', 'a'],
  ],
  [['-wa(r)', 'quoted speech', 'wa war']],
  [
    ['-naš', 'us', 'naš'],
    ['-šmaš', 'you (pl.), them', 'šmaš šamaš'],
  ],
  [
    ['-aš', 'he, she, them', 'aš'],
    ['-an', 'him, her', 'an'],
    ['-at', 'it, they', 'at'],
    ['-e', 'they', 'e'],
    ['-uš', 'them', 'uš'],
  ],
  [
    ['-mu', 'me', 'mu'],
    ['-ta', 'you', 'ta du'],
    ['-ši', 'to him, to her', 'ši'],
  ],
  [['-za', 'reflexive', 'za z']],
  [
    ['-kan', 'local particle', 'kan'],
    ['-šan', 'local particle', 'šan'],
    ['-ašta', 'local particle', 'ašta šta'],
    ['-apa', 'local particle', 'apa pa'],
  ],
];

/** The slots that follow a conjunction, which takes no `and` or `but`. */
export const AFTER_CONJUNCTION = 2;

const SOUNDS = SLOTS.map((slot) =>
  slot.flatMap(([citation, guideWord, sounds]) =>
    sounds.split(' ').map((sound) => ({
      sound: soundOf(sound),
      sense: { citation, guideWord, sense: '', partOfSpeech: 'MOD' },
    })),
  ),
);

/** The shortest chain of clitics that spells a word's sound from an offset to its end, if there is one. */
export function chainOf(sound: string, from: number, firstSlot = 0): Sense[] | undefined {
  if (from === sound.length) return [];
  let best: Sense[] | undefined;
  for (let slot = firstSlot; slot < SOUNDS.length; slot++)
    for (const clitic of SOUNDS[slot]!) {
      // A letter that ends one part and starts the next stands once.
      const start = sound[from - 1] === clitic.sound[0] && clitic.sound.length > 1 ? from - 1 : from;
      if (!sound.startsWith(clitic.sound, start)) continue;
      const rest = chainOf(sound, start + clitic.sound.length, slot + 1);
      if (rest && (!best || rest.length + 1 < best.length)) best = [clitic.sense, ...rest];
    }
  return best;
}
