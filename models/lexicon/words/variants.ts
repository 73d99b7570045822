import { signsWithValue } from '../../../server/src/lexicon/signs';
import { entryOf } from './rows';

/** A reading without its index, and without the voice and vowel colour that cuneiform seldom shows. */
function sound(reading: string): string {
  const plain = { b: 'p', d: 't', ṭ: 't', g: 'k', q: 'k', z: 's', ṣ: 's', e: 'i' } as Record<string, string>;
  return reading.replace(/[₀-₉]/g, '').replace(/[bdṭgqzṣe]/g, (letter) => plain[letter]!);
}

/** `kug` and `ku₃`, `giri₃` and `gir₃`, `ad` and `aṭ`. */
function alike(a: string, b: string): boolean {
  const [short, long] = [sound(a), sound(b)].sort((x, y) => x.length - y.length) as [string, string];
  if (short === long) return true;
  const added = long.slice(short.length);
  return long.startsWith(short) && added.length === 1 && (short.length > 2 || !/[aiu]/.test(added));
}

/** Readings that stand for one word though they do not sound alike. */
const SAME_WORD = [
  ['uru', 'iri'],
  ['munus', 'mi₂', 'sal'],
  ['arad', 'ir₃'],
  ['arad₂', 'ir₁₁'],
  ['mu', 'gu₁₀'],
  ['ge₆', 'gi₆', 'mi'],
  ['sig₅', 'saga', 'sag₁₀'],
  ['sum', 'šum₂'],
  ['du₁₀', 'dug₃'],
  ['siki', 'sig₂'],
  ['iti', 'itu', 'itud'],
  ['iškur', 'im'],
  ['ninda', 'inda₃'],
];

/** Maps each reading to the commonest reading of the same sign that is like it, where that is another. */
export function variantsOf(counts: ReadonlyMap<string, number>): Map<string, string> {
  const bySign = new Map<string, Set<string>>();
  for (const reading of counts.keys()) {
    const signs = signsWithValue(reading);
    if (signs.length !== 1 || !/^[\p{Ll}ʾ]+[₀-₉]*$/u.test(reading)) continue;
    const readings = entryOf(bySign, signs[0]!.name, () => new Set());
    for (const value of [reading, ...signs[0]!.values]) {
      const plain = value.replaceAll('ŋ', 'g');
      if (/^[\p{Ll}ʾ]+[₀-₉]*$/u.test(plain) && signsWithValue(plain)[0] === signs[0]) readings.add(plain);
    }
  }
  const variants = new Map<string, string>();
  const countOf = (reading: string): number => counts.get(reading) ?? 0;
  for (const readings of bySign.values()) {
    const heads: string[] = [];
    for (const reading of [...readings].sort((a, b) => countOf(b) - countOf(a) || (a < b ? -1 : 1))) {
      const same = SAME_WORD.find((group) => group.includes(reading));
      const head = heads.find((each) => same?.includes(each)) ?? heads.find((each) => alike(each, reading));
      if (head) variants.set(reading, head);
      else if (countOf(reading) > 0) heads.push(reading);
    }
  }
  return variants;
}
