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
  /** What each count of a class adds to each class's probability. */
  readonly mixture: readonly Float64Array[];
}

/**
 * A class with few texts of its own, such as Old Babylonian letters, leans on the classes of its period, of its genre
 * and of its language.
 */
function mixtureOf(own: TextClass, classes: readonly TextClass[]): Float64Array {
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
  const weights = new Float64Array(classes.length);
  for (const [test, weight] of parts) {
    const spread = (other: TextClass): number => (test(other) ? Math.sqrt(other.size) : 0);
    const all = classes.reduce((sum, other) => sum + spread(other), 0);
    for (const [at, other] of classes.entries()) weights[at]! += (weight * spread(other)) / all / other.size;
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
    model = { classes, mixture: classes.map((own) => mixtureOf(own, classes)) };
  }
  return model;
}

export const textClasses = (): readonly TextClass[] => loaded().classes;

const NONE: readonly number[] = [];
const REMEMBERED = 10_000;

/** A feature's log-likelihood in each class. */
const ofFeature = memoised((feature): readonly number[] => {
  const row = rowsNamed('kinds').withKey(feature)[0];
  if (!row) return NONE;
  const counts = row[1]!.split(' ').map((each) => each.split('=').map(Number) as [number, number]);
  return loaded().mixture.map((weights) => {
    let probability = 0;
    for (const [at, count] of counts) probability += weights[at]! * count;
    return Math.log(probability);
  });
}, REMEMBERED);

const ofForm = memoised((form): readonly number[] => {
  const known = featuresOf(form)
    .map((feature) => ofFeature(feature))
    .filter((each) => each !== NONE);
  if (known.length < 2) return known[0] ?? NONE;
  // A word's features overlap, so together they count for less than their number.
  const weight = 1 / Math.sqrt(known.length);
  return known[0]!.map((_, at) => weight * known.reduce((sum, each) => sum + each[at]!, 0));
}, REMEMBERED);

/** Adds a word's log-likelihood in each class to the scores, and says whether it told anything. */
export function addEvidence(scores: Float64Array, word: Word): boolean {
  const likelihoods = ofForm(formOf(word));
  for (let at = 0; at < likelihoods.length; at++) scores[at]! += likelihoods[at]!;
  return likelihoods.length > 0;
}
