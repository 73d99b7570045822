/** Turns an edition's English into the words that the model is taught to write. */
import { decimal, figures } from '../../../server/src/lexicon/numerals/rational';
import { comparable } from '../../../server/src/translation/chrf';
import type { MarkedWord } from '../../../server/src/translation/formats/compact';

// Stand-ins that carry the brackets through `comparable`.
const OPEN = '\uE000';
const CLOSE = '\uE001';

/** The editor's doubts and remarks on the tablet. The product adds `(?)` from the source's own flags. */
const REMARKS =
  /\s*\([!?]{1,2}\)|\s*[({]sic!?[)}]|\s*\((?:[Bb]reak|[Bb]lank|Rest|Beginning|Remainder|[Ee]rasure|Lacuna|Reverse|Rev\.|lit\.|Lit\.|i\.e\.|=)[^()]*\)/g;

const LOOK_ALIKES: readonly (readonly [RegExp, string])[] = [
  [/[\p{Cc}\p{Cf}<>]/gu, ''],
  [/[ϑ𝜗]/gu, 'θ'],
  [/𝜁/gu, 'ζ'],
  [/ϱ/g, 'ρ'],
  [/[º˚]/g, '°'],
  [/[„‟]/g, '"'],
  [/[‛′´]/g, "'"],
  [/[şș]/g, 'ṣ'],
  [/[ţț]/g, 'ṭ'],
  [/[½⅓⅔⅚]/g, ' $&'],
];

/** Old Assyrian editions come from a database that stored fractions as decimals and lost words in italics. */
export function withFractions(english: string): string {
  return english.replace(/\b(\d+)\.(\d+)\b/g, (written, whole: string, places: string) => {
    const value = decimal(whole, places);
    return [2n, 3n, 4n, 6n].includes(value.denominator) ? figures(value) : written;
  });
}

/** A word is in brackets if any of its letters is. */
export function englishWordsOf(published: string, domain: string): MarkedWord[] {
  let english = comparable(published.replaceAll('[', OPEN).replaceAll(']', CLOSE)).replace(REMARKS, '');
  for (const [pattern, replacement] of LOOK_ALIKES) english = english.replace(pattern, replacement);
  english = english.normalize('NFKC').replaceAll('...', '…').replaceAll('⁄', '/').replace(/\p{M}/gu, '');
  if (domain === 'old-assyrian') english = withFractions(english).replace(/ -(?=\p{L})/gu, ' ');

  let inside = english.match(/[\uE000\uE001]/)?.[0] === CLOSE;
  return english.split(' ').flatMap((written) => {
    const bracketed = { letter: false, other: false };
    for (const character of written) {
      if (character === OPEN || character === CLOSE) inside = character === OPEN;
      else if (inside) bracketed[/[\p{L}\p{N}]/u.test(character) ? 'letter' : 'other'] = true;
    }
    const text = written
      .replace(/[\uE000\uE001]/g, '')
      .replace(/\(…\)/g, '…')
      .replace(/…[….]*…|…\.\./g, '…');
    return text ? { text, restored: /[\p{L}\p{N}]/u.test(text) ? bracketed.letter : bracketed.other } : [];
  });
}

/** Words that belong with what follows them, so that English is not cut after one. */
export const LEANING = new Set(
  `the a an of to and in on for with from by at that which who whom whose i he she they we my his their your our its
  may let if when as or nor but into upon is are was were be has have had will shall should not do did does these those
  before after under over against about concerning`.split(/\s+/),
);

const bareForms = new Map<string, string>();

/** Lower case, with no punctuation. */
export function bare({ text }: MarkedWord): string {
  let form = bareForms.get(text);
  if (form === undefined) {
    form = text.toLowerCase().replace(/'s\b|[^\p{L}\p{N}/…]/gu, '');
    bareForms.set(text, form);
  }
  return form;
}

export const isGap = (word: MarkedWord): boolean => word.text.includes('…') && !isLegible(word);
export const isLegible = ({ text }: MarkedWord): boolean => /[a-z\d]/i.test(text) || /\p{L}/u.test(text);
