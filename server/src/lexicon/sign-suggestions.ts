import { distance } from 'fastest-levenshtein';
import { byValue } from './sign-list';
import { frequencyOf } from './sign-readings';

const MAX_SUGGESTIONS = 5;
/** Nothing in the list is near a longer string. */
const MAX_LENGTH = 24;

export const withoutIndex = (reading: string): string => reading.replace(/[₀-₉ₓ]+$/, '');

const withoutDiacritics = (reading: string): string =>
  reading.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ŋ', 'g');

/** The values that can be written without a qualifier. */
export function plainValues(): string[] {
  return [...byValue().keys()].filter((value) => /^\p{L}+[₀-₉]*$/u.test(value) && !value.endsWith('ₓ'));
}

function isTransposition(a: string, b: string): boolean {
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return at >= 0 && b === `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}`;
}

/** A lost diacritic or a wrong index is a smaller slip than a wrong letter. */
function slips(typed: string, value: string): number {
  if (withoutDiacritics(typed) === withoutDiacritics(value)) return 0.5;
  if (withoutIndex(typed) === withoutIndex(value)) return 0.8;
  return isTransposition(typed, value) ? 1 : distance(typed, value);
}

/** The likeliest things meant by an unknown reading, in its case: a listed value, or two with the joiner missing. */
export function nearestReadings(reading: string, language: string | undefined, among = plainValues()): string[][] {
  if (reading.length > MAX_LENGTH) return [];
  const typed = reading.toLowerCase();
  const inCase = (value: string): string => (typed === reading ? value : value.toUpperCase());
  const weight = (value: string): number => Math.log10(1 + frequencyOf(inCase(value), language));
  const values = new Set(among);
  const candidates: { signs: string[]; cost: number }[] = [];
  for (const value of values) {
    if (Math.abs(value.length - typed.length) > 2 || value === typed) continue;
    const cost = slips(typed, value);
    if (cost <= 2) candidates.push({ signs: [value], cost: cost - weight(value) / 5 });
  }
  for (let at = 1; at < typed.length; at++) {
    const signs = [typed.slice(0, at), typed.slice(at)];
    if (signs.every((sign) => values.has(sign)))
      candidates.push({ signs, cost: 1.1 - Math.min(...signs.map(weight)) / 5 });
  }
  return candidates
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ signs }) => signs.map(inCase));
}
