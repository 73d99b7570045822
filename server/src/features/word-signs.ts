import { spell } from '../atf/spelling';
import type { Sign } from '../atf/tree';
import { determinativeOf } from '../lexicon/determinatives';
import { frequencyOf } from '../lexicon/sign-readings';
import { signOf } from '../lexicon/signs';
import { plain } from './markdown';

const MAX_SIGNS = 24;
const MAX_VALUES = 12;
/** The lists that scholars cite most come first. */
const LISTS = ['MZL', 'ABZL', 'SLLHA', 'HZL', 'LAK', 'KWU'];

/** What each pair of braces in a word marks. */
export function describeDeterminatives(signs: readonly Sign[]): string[] {
  return [...spell(signs.slice(0, MAX_SIGNS)).matchAll(/\{([^{}]+)\}/g)].flatMap(([braced, readings]) => {
    const marks = readings!.startsWith('+')
      ? 'is a phonetic complement'
      : /^(meš|hi[.-]a|me|didli)$/.test(readings!)
        ? 'marks a plural'
        : /^kam₂?$/.test(readings!)
          ? 'marks an ordinal'
          : determinativeOf(readings!.replace(/[.-]meš$/, ''))?.marks.replace(/^/, 'marks ');
    return marks ? [`${plain(braced)} ${marks}`] : [];
  });
}

/** Each sign's cuneiform and name. */
export function describeSigns(signs: readonly Sign[]): string | undefined {
  const entries = signs.slice(0, MAX_SIGNS).map(signOf);
  if (entries.every((entry) => !entry)) return undefined;
  const names = entries.map((entry) => (entry ? `${entry.cuneiform} ${plain(entry.name)}`.trim() : '…'));
  return names.join(' · ') + (signs.length > MAX_SIGNS ? ' …' : '');
}

function rankOfList(number: string): number {
  const rank = LISTS.indexOf(/^[A-Z]*/.exec(number)![0]);
  return rank < 0 ? LISTS.length : rank;
}

/** One sign's other values, commonest first, and its numbers in the sign lists. */
export function describeSign(sign: Sign, language: string): string | undefined {
  const entry = signOf(sign);
  if (!entry) return undefined;
  const own = sign.reading.toLowerCase();
  const uses = (value: string): number => {
    if (value.endsWith('ₓ')) return -1;
    const written = [value, value.replaceAll('ŋ', 'g')];
    return Math.max(...written.map((each) => frequencyOf(each, language) + frequencyOf(each.toUpperCase(), language)));
  };
  const values = entry.values.filter((value) => value !== own).sort((a, b) => uses(b) - uses(a));
  const more = values.length > MAX_VALUES ? ` and ${values.length - MAX_VALUES} more` : '';
  const numbers = entry.listNumbers.toSorted((a, b) => rankOfList(a) - rankOfList(b)).slice(0, LISTS.length);
  const parts = [
    values.length > 0 && `also ${plain(values.slice(0, MAX_VALUES).join(', '))}${more}`,
    numbers.length > 0 && plain(numbers.join(', ')),
  ].filter(Boolean);
  return parts.length > 0 ? `**${plain(entry.name)}**: ${parts.join(' · ')}` : undefined;
}
