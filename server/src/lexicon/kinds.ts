import { memoised } from '../atf/memo';

/** Periods by their age, which tells how alike two of them spell. Standard Babylonian is the learned dialect. */
const AGES = {
  'Early Dynastic': 0,
  'Old Akkadian': 0,
  'Ur III': 0.5,
  'Old Assyrian': 1,
  'Old Babylonian': 1.3,
  'Middle Assyrian': 2.2,
  'Middle Babylonian': 2,
  Hittite: 2,
  'Neo-Assyrian': 3,
  'Neo-Babylonian': 3,
  'Standard Babylonian': 3,
  'Late Babylonian': 3.3,
} as const;

/** Genres by the vocabulary that they share. */
const FAMILIES = {
  letter: 'everyday',
  legal: 'everyday',
  administrative: 'everyday',
  royal: 'elevated',
  literary: 'elevated',
  ritual: 'learned',
  scholarly: 'learned',
  lexical: 'learned',
  mathematical: 'mathematical',
  astronomical: 'astronomical',
} as const;

export const PERIODS = Object.keys(AGES) as (keyof typeof AGES)[];
export const GENRES = Object.keys(FAMILIES) as (keyof typeof FAMILIES)[];

export type Period = keyof typeof AGES | 'unknown';
export type Genre = keyof typeof FAMILIES | 'unknown';

export interface Kind {
  readonly period: Period;
  readonly genre: Genre;
}

const DIALECTS = new Map<string, Period>([
  ['akk-x-earakk', 'Early Dynastic'],
  ['akk-x-oldakk', 'Old Akkadian'],
  ['akk-x-ur3akk', 'Ur III'],
  ['akk-x-oldass', 'Old Assyrian'],
  ['akk-x-oldbab', 'Old Babylonian'],
  ['akk-x-obperi', 'Old Babylonian'],
  ['akk-x-midass', 'Middle Assyrian'],
  ['akk-x-midbab', 'Middle Babylonian'],
  ['akk-x-mbperi', 'Middle Babylonian'],
  ['akk-x-neoass', 'Neo-Assyrian'],
  ['akk-x-neobab', 'Neo-Babylonian'],
  ['akk-x-stdbab', 'Standard Babylonian'],
  ['akk-x-ltebab', 'Late Babylonian'],
]);

/** The period that a language tag states, if it does. */
export function periodOfDialect(tag: string): Period | undefined {
  return DIALECTS.get(tag);
}

/** How much one kind of text says about the words of another, from 0 to 1. */
export function affinity(a: Kind, b: Kind): number {
  let weight = 1;
  if (a.period === 'unknown' || b.period === 'unknown') weight *= 0.4;
  else if (a.period !== b.period) weight *= 0.25 ** (1 + Math.abs(AGES[a.period] - AGES[b.period]));
  if (a.genre === 'unknown' || b.genre === 'unknown') weight *= 0.4;
  else if (a.genre !== b.genre) weight *= FAMILIES[a.genre] === FAMILIES[b.genre] ? 0.2 : 0.06;
  // The diaries abbreviate so much that their counts mislead in any other text.
  return b.genre === 'astronomical' && a.genre !== b.genre ? weight / 10 : weight;
}

/** Remembers what a spelling gives in a language and a kind of text. */
export function byKind<L extends string, T extends NonNullable<unknown>>(
  work: (language: L, form: string, kind: Kind) => T,
): (language: L, kind: Kind, form: string) => T {
  const remembered = memoised((key) => {
    const [language, period, genre, form] = key.split('\t') as [L, Period, Genre, string];
    return work(language, form, { period, genre });
  }, 20_000);
  return (language, { period, genre }, form) => remembered(`${language}\t${period}\t${genre}\t${form}`);
}
