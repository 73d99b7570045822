/**
 * Compares a syllabic spelling with a form that the grammar predicts. Both are cut into consonants and the vowels
 * between them, so that two with the same skeleton line up place by place.
 *
 * A predicted form may hold `V` (any short vowel), `W` (any long one), `E` and `Ē` (an a that has become e in most
 * dialects) and `°` (the vowel of a weak root, which the next may swallow).
 */

export interface Sounds {
  /** A doubled consonant stands twice in its string. */
  readonly consonants: readonly string[];
  /** What stands before each consonant, and after the last: vowels and ʾ. */
  readonly vowels: readonly string[];
  /** The consonants, with those that the script confuses made one. */
  readonly skeleton: string;
}

const CLASSES = new Map(
  ['bp', 'dtṭ', 'gkq', 'szṣšś', 'mw', 'h', 'l', 'n', 'r'].flatMap((group) =>
    [...group].map((consonant) => [consonant, group[0]!] as const),
  ),
);

export function soundsOf(form: string): Sounds {
  const consonants: string[] = [];
  const vowels = [''];
  let skeleton = '';
  for (const sound of form) {
    const group = CLASSES.get(sound);
    if (!group) vowels[consonants.length] += sound;
    else if (!vowels[consonants.length] && skeleton.endsWith(group)) consonants[consonants.length - 1] += sound;
    else {
      consonants.push(sound);
      vowels.push('');
      skeleton += group;
    }
  }
  return { consonants, vowels, skeleton };
}

const [SHORT, LONG, CONTRACTED] = ['aeiu', 'āēīū', 'âêîû'];

export function lengthened(vowel: string): string {
  return vowel === 'E' ? 'Ē' : vowel === 'V' ? 'W' : (LONG[SHORT.indexOf(vowel)] ?? vowel);
}

export function contracted(vowel: string): string {
  return CONTRACTED[SHORT.indexOf(qualityOf(vowel))] ?? vowel;
}

const QUALITIES = new Map([...LONG, ...CONTRACTED].map((vowel, at) => [vowel, SHORT[at % SHORT.length]!]));

function qualityOf(vowel: string): string {
  return QUALITIES.get(vowel) ?? vowel;
}

function isLong(vowel: string): boolean {
  return !'aeiuVE°'.includes(vowel);
}

/** The sounds that readings spell: `ša-ap` is `šap`, and a vowel sign of its own makes a long vowel. */
export function spoken(readings: readonly string[]): string {
  let form = '';
  for (const reading of readings) {
    const syllable = reading
      .replace(/[₀-₉ₓ]/g, '')
      .replace(/['ʼ’ʿ]/g, 'ʾ')
      .replace(/[yj]/g, 'i')
      .replace('ŋ', 'g');
    const last = qualityOf(form.at(-1) ?? '');
    const first = syllable[0] ?? '';
    const same = SHORT.includes(first) && (last === first || (last + first).search(/ei|ie/) === 0);
    if (!same || !form) form += syllable;
    else {
      const vowel = last === first ? form.at(-1)! : 'e';
      form = form.slice(0, -1) + (syllable.length === 1 ? lengthened(vowel) : vowel) + syllable.slice(1);
    }
  }
  return form;
}

function vowelCost(predicted: string, written: string, harmony: boolean): number {
  const heard = qualityOf(written);
  const length = isLong(written) && !isLong(predicted) ? 0.8 : 0;
  if ('VW°'.includes(predicted)) return length + 0.3;
  if ('EĒ'.includes(predicted))
    return length + (heard === 'e' ? 0 : heard === 'a' ? 0.7 : heard === 'i' ? 0.8 : harmony ? 1.5 : 3);
  const expected = qualityOf(predicted);
  if (expected === heard) return length;
  const pair = expected + heard;
  if (pair === 'ie' || pair === 'ei') return length + 0.4;
  return length + (predicted === 'a' && harmony ? 1.5 : pair === 'ae' || pair === 'ea' ? 1.8 : 3.2);
}

function vowelsCost(predicted: string, written: string, last: boolean, harmony: boolean): number {
  if (predicted === written) return 0;
  if (predicted.includes('ʾ') || written.includes('ʾ')) {
    const expected = predicted.replaceAll('ʾ', '');
    // Late scribes close a long final vowel with the aleph sign.
    const stray = written.includes('ʾ') && !/[ʾ°]/.test(predicted) ? (last ? 0.7 : 2) : written.includes('ʾ') ? 0 : 0.9;
    const heard = written.replaceAll('ʾ', '');
    const merged =
      expected.length > heard.length && /ʾ/.test(predicted) && heard ? expected.slice(-heard.length) : expected;
    return stray + (merged === expected ? 0 : 0.7) + vowelsCost(merged, heard, last, harmony);
  }
  if (!predicted || !written) return predicted === written ? 0 : last ? 3 : 4;
  const expected =
    predicted[0] === '°' && written.length < predicted.length
      ? contracted(predicted[1]!) + predicted.slice(2)
      : predicted;
  let cost = (written.length > expected.length && !last ? 3.5 : 1.8) * Math.abs(expected.length - written.length);
  for (let back = 1; back <= Math.min(expected.length, written.length); back++)
    cost += vowelCost(expected.at(-back)!, written.at(-back)!, harmony);
  return cost;
}

function consonantCost(predicted: string, written: string, closesSyllable: boolean, early: boolean): number {
  const [expected, heard] = [predicted.at(-1)!, written.at(-1)!];
  // A doubling is often left unwritten. One that is written is meant, above all on the first radical.
  const doubling = predicted.length === written.length ? 0 : predicted.length > written.length ? 1.2 : early ? 4 : 2.3;
  if (expected === heard) return doubling;
  if (expected === 'w') return doubling + 0.6;
  if (heard === 'w' || 'ṭṣq'.includes(heard)) return doubling + 3.8;
  if (expected === 'š' || heard === 'š') return doubling + (expected === 's' || heard === 's' ? 2.2 : 4);
  // Signs that end in a consonant do not tell voiced, voiceless and emphatic apart.
  return doubling + (closesSyllable ? 2 : 2.5);
}

function misfitBefore(count: number, predicted: Sounds, written: Sounds, harmony: boolean): number {
  let cost = 0;
  for (let at = 0; at < count; at++) {
    const heard = written.vowels[at]!;
    // A word may open with a vowel sign whatever the vowel's length.
    cost += vowelsCost(
      predicted.vowels[at]!,
      at === 0 && heard.length === 1 ? qualityOf(heard) : heard,
      false,
      harmony && at > 0,
    );
    if (at === 0 && !harmony && predicted.vowels[0] === 'i' && heard === 'e') cost += 0.8;
    cost += consonantCost(
      predicted.consonants[at]!,
      written.consonants[at]!,
      !written.vowels[at + 1],
      at === (written.vowels[0] ? 0 : 1),
    );
  }
  return cost;
}

/** How badly a spelling fits a form with the same skeleton. `harmony` allows for Assyrian vowel harmony. */
export function misfit(predicted: Sounds, written: Sounds, harmony: boolean): number {
  const count = predicted.consonants.length;
  return (
    misfitBefore(count, predicted, written, harmony) +
    vowelsCost(predicted.vowels[count]!, written.vowels[count]!, true, false)
  );
}

/** The misfit of all that no ending can change, which is the least that the whole can have. */
export function headMisfit(predicted: Sounds, written: Sounds, harmony: boolean): number {
  return misfitBefore(
    Math.min(predicted.consonants.length - 1, written.consonants.length),
    predicted,
    written,
    harmony,
  );
}

/** What a spelling shows of the vowel that the form leaves open: a, i or u. */
export function rootVowel(predicted: Sounds, written: Sounds): string | undefined {
  const heard = written.vowels[predicted.vowels.findIndex((vowels) => vowels === 'V' || vowels === 'W')];
  return heard?.length === 1 && heard !== 'ʾ' ? qualityOf(heard).replace('e', 'i') : undefined;
}

function normalisedVowels(predicted: string, written: string): string {
  const heard = [...written.replaceAll('ʾ', '')].map(qualityOf);
  const form = predicted.replace(/°(.)/, (_, ending: string) =>
    heard.length >= predicted.replaceAll('ʾ', '').length ? `V${ending}` : contracted(ending),
  );
  let next = heard.length - form.replaceAll('ʾ', '').length;
  return [...form]
    .map((sound) => {
      if (sound === 'ʾ') return sound;
      const quality = heard[next++] ?? ('VW'.includes(sound) ? 'i' : 'EĒ'.includes(sound) ? 'e' : qualityOf(sound));
      const kept = 'eê'.includes(sound) && quality === 'i' ? 'e' : quality;
      return CONTRACTED.includes(sound) ? contracted(kept) : isLong(sound) ? lengthened(kept) : kept;
    })
    .join('');
}

/** The predicted form, with the vowels that the spelling shows. */
export function normalised(predicted: Sounds, written: Sounds): string {
  return predicted.vowels
    .map((vowels, at) => {
      const consonant = predicted.consonants[at] ?? '';
      const late = consonant[0] === 'w' && written.consonants[at]![0] === 'm';
      return normalisedVowels(vowels, written.vowels[at]!) + (late ? consonant.replaceAll('w', 'm') : consonant);
    })
    .join('');
}
