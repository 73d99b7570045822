/** From a piece's raw hypotheses to its English: choose one, mend it, and mark it. */
import type { Hypothesis } from '../inference/protocol';
import type { Profile } from '../lexicon/profile';
import { align, type GlossedWord, glossed, isMinor, isParticle } from './alignment';
import { type Objection, objectionsTo } from './checks/objections';
import { choose } from './choosing';
import { markClay } from './clay';
import { isLost } from './damage';
import type { InputFormat, Stretch } from './formats/format';
import { loopIn, withoutLoops } from './loops';
import type { Model } from './model-choice';
import type { Piece } from './pieces';
import { ENGLISH_WORD, pooled, type Wordings } from './wordings';

/** A word of a hypothesis, and the product of its tokens' probabilities. */
export interface SaidWord {
  readonly text: string;
  readonly probability: number;
}

export interface Rendering {
  readonly english: string;
  readonly source: readonly GlossedWord[];
  /** The English words that editors use for the source's. */
  readonly usual: Wordings;
  readonly chosen: Hypothesis;
  readonly said: readonly SaidWord[];
  readonly rivals: readonly Hypothesis[];
  /** What still stands against `english`. */
  readonly objections: readonly Objection[];
  /** The names and numbers that were put right. */
  readonly corrections: readonly string[];
  readonly fault: 'looped' | 'unfinished' | undefined;
  readonly alternatives: () => string[];
}

const MAY_BE_ESCAPED = /[&<]/;

/** A token with nothing but punctuation or a bracket says little about the word beside it, and is passed over. */
function wordsSaid({ text, ends, logProbabilities }: Hypothesis, format: InputFormat): SaidWord[] {
  const words: SaidWord[] = [];
  // The end token has no text of its own.
  const tokens = ends.length - 1;
  let token = 0;
  const escaped = MAY_BE_ESCAPED.test(text);
  for (const { 0: found, index } of text.matchAll(escaped ? /\S+/g : ENGLISH_WORD)) {
    let sum = 0;
    while (token < tokens && ends[token]! <= index) token++;
    while (token < tokens && (ends[token - 1] ?? 0) < index + found.length) sum += logProbabilities[token++]!;
    const word = escaped ? format.english(found).match(ENGLISH_WORD)?.[0] : found;
    if (word) words.push({ text: word, probability: Math.exp(sum) });
  }
  return words;
}

function corrected(english: string, objections: readonly Objection[]): string {
  let result = english;
  let limit = english.length;
  const mendable = objections.filter(({ span, replacement }) => span && replacement !== undefined);
  for (const { span, replacement } of mendable.sort((a, b) => b.span!.start - a.span!.start)) {
    if (span!.end > limit) continue;
    // A bracket inside the wrong word stays, so that its partner is not left alone.
    const brackets = english.slice(span!.start, span!.end).replace(/[^[\]]/g, '');
    result = result.slice(0, span!.start) + replacement + brackets + result.slice(span!.end);
    limit = span!.start;
  }
  return result;
}

/** A line that ends in a preposition has its object on the next line, so one that the model made up is cut. */
function leftOpen(english: string, source: readonly GlossedWord[]): string {
  const last = source.at(-1)!;
  if (last.glosses[0]?.partOfSpeech !== 'PRP') return english;
  const words = align(english, source);
  const at = words.findLastIndex((word) => word.anchored && word.source === last);
  const rendered = new Set(words.slice(0, at + 1).flatMap((word) => (word.anchored ? word.source : [])));
  const complete = source.every((each) => rendered.has(each) || each.word.signs.every(isLost) || isParticle(each));
  return complete && at >= 0 && at < words.length - 1 ? english.slice(0, words[at]!.end) : english;
}

/** Apart from `render`, so that an editor that keeps it does not keep the hypotheses too. */
function alternativesOf(
  outputs: readonly string[],
  stretch: Stretch,
  format: InputFormat,
  profile: Profile,
): () => string[] {
  return () => {
    const words = stretch.lines.flat();
    const source = glossed(words, profile);
    const objectTo = objectionsTo(stretch, profile);
    return outputs
      .map((output) => format.english(output))
      .filter((english) => !loopIn(english, words))
      .map((english) =>
        markClay(leftOpen(corrected(english, objectTo(english)), source), source, format.keepsBrackets),
      );
  };
}

export function render({ stretch, hypotheses }: Piece, { format }: Model, profile: Profile): Rendering {
  const words = stretch.lines.flat();
  const source = glossed(words, profile);
  const usual = pooled(source.map(({ wordings }) => wordings));
  const objectTo = objectionsTo(stretch, profile);
  const best = choose(hypotheses, format, words, objectTo);

  const chosen = best?.hypothesis ?? hypotheses[0]!;
  const raw = best?.english ?? format.english(chosen.text);
  const fault = best ? undefined : loopIn(raw, words) ? 'looped' : 'unfinished';
  const mended = best
    ? leftOpen(corrected(raw, best.objections), source)
    : withoutLoops(raw, words) + (chosen.finished ? '' : ' ...');
  const english = markClay(mended, source, format.keepsBrackets);
  // Marks alone raise no objection, but they move the words that one points at.
  const settled = best && (english === raw || best.objections.length === 0);
  const rivals = hypotheses.filter((hypothesis) => hypothesis !== chosen);
  const outputs = rivals.filter(({ finished }) => finished).map(({ text }) => text);
  return {
    english,
    source,
    usual,
    chosen,
    said: wordsSaid(chosen, format),
    rivals,
    objections: settled ? best.objections : objectTo(english),
    corrections: best?.objections.flatMap(({ span, replacement }) => (span && replacement) || []) ?? [],
    fault,
    alternatives: alternativesOf(outputs, stretch, format, profile),
  };
}

const UNLIKELY = 0.25;
const ATTESTED = 0.3;

/** The words that the model was unsure of and that editors do not use here, in order. */
export function unlikelyWords({ said, usual }: Rendering): string[] {
  return said.flatMap(({ text, probability }) =>
    probability < UNLIKELY && (usual.get(text) ?? 0) < ATTESTED && !isMinor(text) ? text : [],
  );
}
