/** Naive Bayes over words and signs, with one class for each language, period and genre. */
import { memoised } from '../atf/memo';
import { spell } from '../atf/spelling';
import type { Word } from '../atf/tree';
import type { Genre, Kind, Period } from './kinds';
import { rowsNamed } from './sorted-rows';
import { isDeterminative, isLegible, piecesOf, signsRead } from './spelling-key';

export interface TextClass extends Kind {
  readonly language: string;
  /** How many features it was trained on. */
  readonly size: number;
}

export const CLASS_ROW = '!';

/** A word as the model reads it. Empty if it is lost, or too long to be a word. */
export function formOf(word: Word): string {
  const signs = signsRead(word);
  return isLegible(signs) && signs.length <= 20 ? spell(signs) : '';
}

/** The word, its first and last sign, and each pair of signs, with all figures alike. */
export function featuresOf(form: string): string[] {
  const pieces = piecesOf(form).map((piece) => piece.replace(/^[\d/]+|^n$/, '0'));
  if (pieces.length === 0) return [];
  const spoken = pieces.filter((piece) => !isDeterminative(piece));
  const features = [`=${pieces.join('-')}`];
  if (pieces.length === 1) return features;
  features.push(`<${pieces[0]}`, `>${spoken.at(-1)}`);
  for (let at = 1; at < pieces.length; at++) features.push(`+${pieces[at - 1]}-${pieces[at]}`);
  return features;
}

interface Model {
  readonly classes: readonly TextClass[];
  /** For each class, what one of its counts adds to each class's probability. */
  readonly shares: readonly (readonly number[])[];
}

/**
 * A class with few texts of its own, such as Old Babylonian letters, leans on the classes of its period, of its genre
 * and of its language.
 */
function mixtureOf(own: TextClass, classes: readonly TextClass[]): number[] {
  const alike = (test: (other: TextClass) => boolean) => (other: TextClass) =>
    other.language === own.language && test(other);
  const trust = own.size / (own.size + 10_000);
  const parts: [(other: TextClass) => boolean, number][] = [
    [(other) => other === own, 0.9 * trust],
    [alike((other) => other.period === own.period), 0.05 + 0.6 * (1 - trust)],
    [alike((other) => other.genre === own.genre), 0.02 + 0.2 * (1 - trust)],
    [alike(() => true), 0.02],
    [() => true, 0.01 + 0.1 * (1 - trust)],
  ];
  const weights = classes.map(() => 0);
  for (const [test, weight] of parts) {
    const spreads = classes.map((other) => (test(other) ? Math.sqrt(other.size) : 0));
    const all = spreads.reduce((sum, spread) => sum + spread);
    for (let at = 0; at < classes.length; at++) weights[at]! += (weight * spreads[at]!) / all / classes[at]!.size;
  }
  return weights;
}

let model: Model | undefined;

function loaded(): Model {
  if (!model) {
    const classes: TextClass[] = [];
    for (const [id, language, period, genre, size] of rowsNamed('kinds').startingWith(CLASS_ROW))
      classes[Number(id!.slice(1))] = {
        language: language!,
        period: period as Period,
        genre: genre as Genre,
        size: Number(size),
      };
    const mixtures = classes.map((own) => mixtureOf(own, classes));
    model = { classes, shares: classes.map((_, at) => mixtures.map((weights) => weights[at]!)) };
  }
  return model;
}

export const textClasses = (): readonly TextClass[] => loaded().classes;

const NONE: readonly number[] = [];
const REMEMBERED = 10_000;

function addTo(sums: number[], terms: readonly number[], weight: number): void {
  for (let at = 0; at < terms.length; at++) sums[at]! += weight * terms[at]!;
}

/** A feature's log-likelihood in each class. */
const ofFeature = memoised((feature): readonly number[] => {
  const row = rowsNamed('kinds').withKey(feature)[0];
  if (!row) return NONE;
  const { shares } = loaded();
  const probabilities = new Array<number>(shares.length).fill(0);
  const counts = row[1]!.split(/[ =]/);
  for (let at = 0; at < counts.length; at += 2)
    addTo(probabilities, shares[Number(counts[at])]!, Number(counts[at + 1]));
  return probabilities.map(Math.log);
}, REMEMBERED);

const ofForm = memoised((form): readonly number[] => {
  const known = featuresOf(form)
    .map((feature) => ofFeature(feature))
    .filter((each) => each !== NONE);
  if (known.length < 2) return known[0] ?? NONE;
  const sums = new Array<number>(known[0]!.length).fill(0);
  // A word's features overlap, so together they count for less than their number.
  for (const each of known) addTo(sums, each, 1 / Math.sqrt(known.length));
  return sums;
}, REMEMBERED);

/** Adds a word's log-likelihood in each class to the scores, and says whether it told anything. */
export function addEvidence(scores: number[], word: Word): boolean {
  const likelihoods = ofForm(formOf(word));
  addTo(scores, likelihoods, 1);
  return likelihoods.length > 0;
}
