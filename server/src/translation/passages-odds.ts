/** How likely a sentence is to end between two lines: a logistic regression on the words at their edges. */
import { readFileSync } from 'node:fs';
import { baseLanguage } from '../atf/languages';
import type { AtfText, Inline, TextLine } from '../atf/tree';
import { installed } from '../folders';
import { languageOf } from '../lexicon/profile';
import { sourceWordsOf } from './formats/compact';
import { stretchesOf } from './stretches';

export const PASSAGE_TABLE = installed('models/compact/passages.tsv');

/** What a line says about the boundaries on each side of it. */
export interface Edges {
  /** Of its first word and its last. Undefined if it has none. */
  readonly languages: readonly [string, string] | undefined;
  readonly length: number;
  readonly opening: readonly string[];
  readonly closing: readonly string[];
}

function featuresOfWord(word: string | undefined, place: string): string[] {
  if (word === undefined) return [];
  const form = word.replace(/(?<![\p{L}\d])\d[\d/ ]*/gu, '0');
  const signs = form.split(/-|(?<=\})|(?=\{)/);
  const shape = form.replace(/\p{Lu}[\p{Lu}\d.]*/gu, 'A').replace(/\p{Ll}[\p{Ll}\d-]*/gu, 'a');
  const kinds = [form, signs[0], signs.slice(0, 2).join('-'), signs.at(-1), signs.slice(-2).join('-'), shape];
  return kinds.map((feature, kind) => `${place}${kind} ${feature}`);
}

function readEdges(text: AtfText, line: TextLine): Edges {
  const stretches = stretchesOf(text, [line]);
  if (stretches.length === 0) return { languages: undefined, length: 0, opening: [], closing: [] };
  const words = stretches
    .flatMap(({ lines, language }) => sourceWordsOf(lines[0]!, language))
    .map((word) => word.text)
    .filter((word, at, all) => word !== '…' || all[at - 1] !== '…');
  const [first, last] = [baseLanguage(stretches[0]!.language), baseLanguage(stretches.at(-1)!.language)];
  const size = Math.round(2 * Math.log2(words.length));
  const opening = [
    `N ${size}`,
    ...featuresOfWord(words[0], 'a'),
    `b ${words[1]}`,
    ...featuresOfWord(words.at(-1), 'c'),
  ];
  const closing = [
    `n ${size}`,
    ...featuresOfWord(words.at(-1), 'z'),
    `y ${words.at(-2)}`,
    ...featuresOfWord(words[0], 'x'),
  ];
  return {
    languages: [first, last],
    length: words.length,
    opening: opening.map((feature) => `${first} ${feature}`),
    closing: closing.map((feature) => `${last} ${feature}`),
  };
}

const known = new WeakMap<Inline, { language: string; edges: Edges }>();

export function edgesOf(text: AtfText, line: TextLine): Edges {
  const { language } = languageOf(text);
  let entry = known.get(line.content);
  if (entry?.language !== language) {
    entry = { language, edges: readEdges(text, line) };
    known.set(line.content, entry);
  }
  return entry.edges;
}

let weights: Map<string, number> | undefined;
const sums = new WeakMap<readonly string[], number>();

function sumOf(features: readonly string[]): number {
  weights ??= new Map(
    readFileSync(PASSAGE_TABLE, 'utf8')
      .split('\n')
      .map((row) => row.split('\t'))
      .map(([feature, weight]) => [feature!, Number(weight)]),
  );
  const sum = sums.get(features) ?? features.reduce((total, feature) => total + (weights!.get(feature) ?? 0), 0);
  sums.set(features, sum);
  return sum;
}

/** The log odds. They are even in a language that the table lacks, and beside a line with no words. */
export function oddsOfEnd(line: Edges, next: Edges): number {
  return line.length > 0 && next.length > 0 ? sumOf(line.closing) + sumOf(next.opening) : 0;
}
