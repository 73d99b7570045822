import type { Sign } from './tree';

const pairs = (list: string): Map<string, string> =>
  new Map(list.split(' ').map((pair) => [pair.slice(0, -1), pair.slice(-1)]));

const LETTERS = pairs(
  "szš SZŠ SzŠ s,ṣ S,Ṣ t,ṭ T,Ṭ s'ś S'Ś h,h H,H 'ʾ jŋ JŊ ḫh ḪH ĝŋ ĜŊ g̃ŋ G̃Ŋ şṣ ŞṢ șṣ ȘṢ ţṭ ŢṬ țṭ ȚṬ ’ʾ ‘ʾ ʼʾ ˀʾ ₊ₓ",
);
const RESPELT = new RegExp([...LETTERS.keys()].join('|'), 'g');
const ASCII = new Map(
  Object.entries({ š: 'sz', Š: 'SZ', ṣ: 's,', Ṣ: 'S,', ṭ: 't,', Ṭ: 'T,', ś: "s'", Ś: "S'", ʾ: "'", ŋ: 'j', Ŋ: 'J' }),
);
const SUBSCRIPTS = '₀₁₂₃₄₅₆₇₈₉';
const PLAIN = 'aeiuAEIU';
const ACUTE = 'áéíúÁÉÍÚ';
const GRAVE = 'àèìùÀÈÌÙ';
const ACCENTED = new RegExp(`[${ACUTE}${GRAVE}]`);

const LISTS = 'ABZL?|BAU|ELLES|HZL|KWU|LAK|MEA|MZL|REC|RSP|SLLHA|SYA|[A-Z]{1,2}SL|UET\\d_';
/** A number in a sign list. Its digits are no index. */
export const LIST_NUMBER = `(?:(?:${LISTS})\\d+|(?:ZATU|M|N)\\d+)(?:\\^?[a-wyz]+|bis|[A-Z](?![A-Z]))?`;
const IS_LIST_NUMBER = new RegExp(`^${LIST_NUMBER}$`);

/** Modifiers and list numbers, which keep their spelling; the ASCII `x` of a compound; one reading or name. */
const PARTS = new RegExp(
  `(@(?:[a-wyz]+|\\d+)|~[a-wyz\\d]+|\\\\[a-z\\d]+|${LIST_NUMBER})` +
    "|((?<=[\\p{Lu}\\d₀-₉)']|[@~][a-z]+|[ST],|\\d[a-z])x(?=[\\p{Lu}\\d(]))" +
    "|(?:[STH],|[\\p{Lu}'’ʾ]\\p{M}*)+(?=x[\\p{Lu}\\d(])" +
    "|(?:[sthSTH],|[\\p{L}\\p{M}'’‘])+[\\d₀-₉₊]*",
  'gu',
);

/** One part of a sign, free of operators and modifiers. */
function canonicalPart(written: string): string {
  let letters = written.replace(RESPELT, (found) => LETTERS.get(found)!);
  let index = '';
  const end = letters.search(/[\d₀-₉]|(?<=[^xX])[xX]$/);
  if (end > 0) {
    index = letters.slice(end).replace(/[\dxX]/g, (digit) => SUBSCRIPTS[Number(digit)] ?? 'ₓ');
    letters = letters.slice(0, end);
  }
  const accent = index || letters.endsWith('ₓ') ? undefined : ACCENTED.exec(letters)?.[0];
  if (!accent) return letters + index;
  const acute = ACUTE.indexOf(accent);
  return letters.replace(accent, PLAIN[acute < 0 ? GRAVE.indexOf(accent) : acute]!) + (acute < 0 ? '₃' : '₂');
}

export function isListNumber(written: string): boolean {
  return IS_LIST_NUMBER.test(written);
}

/** A sign, compound or qualifier in any convention, spelt as `Sign.reading` is. Its case and modifiers stay. */
export function canonical(written: string): string {
  if (/^[a-ik-rtuw]+$/.test(written)) return written;
  return written
    .normalize('NFC')
    .replace(/[[\]⸢⸣⸤⸥⌈⌉˹˺<>\u00ad\u200b-\u200f\u2060\ufeff]/g, '')
    .replace(PARTS, (part, kept?: string, times?: string) => kept ?? (times ? '×' : canonicalPart(part)));
}

/** `ša₂` → `sza2`. `ŋ` becomes ORACC's `j`. */
export function toAscii(reading: string): string {
  return reading
    .replace(/(?<=\p{Lu})ₓ/gu, 'X')
    .replace(/[ₓ×]/g, 'x')
    .replace(/[^ -~]/g, (letter) =>
      SUBSCRIPTS.includes(letter) ? String(SUBSCRIPTS.indexOf(letter)) : (ASCII.get(letter) ?? letter),
    );
}

/** `ša₂` → `šá`, with the accent on the first vowel, and `h` → `ḫ`. */
export function toAccents(reading: string): string {
  return reading.replace(PARTS, (part, kept?: string) => {
    if (kept) return kept;
    const letters = part.replaceAll('h', 'ḫ').replaceAll('H', 'Ḫ');
    const vowel = /^[^₀-₉]+[₂₃]$/.test(letters) ? /[aeiu]/i.exec(letters)?.[0] : undefined;
    if (!vowel) return letters;
    return letters.slice(0, -1).replace(vowel, (letters.endsWith('₂') ? ACUTE : GRAVE)[PLAIN.indexOf(vowel)]!);
  });
}

function plainly(sign: Sign): string {
  return sign.kind === 'number' && sign.qualifier ? `${sign.reading}(${sign.qualifier})` : sign.reading;
}

/** A word with its joiners, braces and numeral units, and no marks of damage. `each` spells one sign. */
export function spell(signs: readonly Sign[], each: (sign: Sign) => string = plainly): string {
  let word = '';
  let braced = false;
  for (const sign of signs) {
    const inBraces = sign.role === 'determinative' || sign.role === 'complement';
    const opens: boolean = inBraces && (!braced || (sign.firstInBraces ?? sign.joiner === ''));
    if (braced && (opens || !inBraces)) word += '}';
    if (word) word += sign.joiner;
    if (opens) word += sign.role === 'complement' ? '{+' : '{';
    word += each(sign);
    braced = inBraces;
  }
  return braced ? `${word}}` : word;
}
