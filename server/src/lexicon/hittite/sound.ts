/** The first character of a key in the Hittite table that is a word's sound, or a name's. */
export const SOUND_KEY = '~';
export const NAME_KEY = '^';

const ALIKE: Record<string, string> = { b: 'p', d: 't', ṭ: 't', g: 'k', q: 'k', ṣ: 'z', e: 'i', y: 'i', w: 'u' };

/** Syllables or a transcription, less what Hittite spelling varies at will, but for doubled consonants. */
export function lettersOf(written: string): string {
  return written
    .toLowerCase()
    .replace(/[bdṭgqṣ]/g, (letter) => ALIKE[letter]!)
    .normalize('NFD')
    .replace(/[^a-z]/g, '')
    .replace(/[eyw]/g, (letter) => ALIKE[letter]!)
    .replace(/([aiu])\1+/g, '$1');
}

/** `ḫu-u-ma-an-te-eš` and `ḫūmanteš` both give `humantis`. */
export function soundOf(written: string): string {
  return lettersOf(written).replace(/(.)\1+/g, '$1');
}
