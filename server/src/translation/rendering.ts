/** From a piece's raw hypotheses to its English: choose one, mend it, and mark it. */
import type { Hypothesis } from '../inference/protocol';
import type { Profile } from '../lexicon/profile';
import { type GlossedWord, glossed } from './alignment';
import { type Objection, objectionsTo } from './checks/objections';
import { isDitto, markClay } from './clay';
import type { InputFormat } from './formats/format';
import { loopIn, withoutLoops } from './loops';
import type { Piece } from './pieces';

/** What one objection costs a hypothesis, in nats of log-probability. */
const OBJECTION_COST = 4;

export interface Rendering {
  readonly english: string;
  readonly source: readonly GlossedWord[];
  readonly chosen: Hypothesis;
  readonly rivals: readonly Hypothesis[];
  /** What still stands against `english`. */
  readonly objections: readonly Objection[];
  /** The names and numbers that were put right. */
  readonly corrections: readonly string[];
  readonly fault: 'looped' | 'unfinished' | undefined;
  /** The words that the model was least sure of, in order. */
  readonly unlikely: readonly string[];
  readonly alternatives: () => string[];
}

export function logProbabilityOf({ logProbabilities }: Hypothesis): number {
  return logProbabilities.reduce((sum, each) => sum + each, 0);
}

const UNLIKELY = Math.log(0.25);

function unlikelyWords({ text, ends, logProbabilities }: Hypothesis, format: InputFormat): string[] {
  const words: string[] = [];
  let token = 0;
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    let sum = 0;
    // The end token has no text of its own.
    while (token < ends.length - 1 && ends[token]! <= index + word.length) sum += logProbabilities[token++]!;
    const bare = sum < UNLIKELY && /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/u.exec(format.english(word))?.[0];
    if (bare && bare.length > 2 && !/^(?:the|and)$/i.test(bare)) words.push(bare);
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

/** Apart from `render`, so that an editor that keeps it does not keep the hypotheses too. */
function alternativesOf(
  outputs: readonly string[],
  { stretch }: Pick<Piece, 'stretch'>,
  format: InputFormat,
  profile: Profile,
): () => string[] {
  return () => {
    const source = glossed(stretch.lines.flat(), profile);
    const objectTo = objectionsTo(stretch, profile);
    return outputs
      .map((output) => format.english(output))
      .filter((english) => !loopIn(english, stretch.lines.flat()))
      .map((english) => corrected(english, objectTo(english)))
      .map((english) => markClay(english, source, format.keepsBrackets));
  };
}

export function render({ stretch, hypotheses }: Piece, format: InputFormat, profile: Profile): Rendering {
  const words = stretch.lines.flat();
  const source = glossed(words, profile);
  const objectTo = objectionsTo(stretch, profile);
  const needsDitto = words.some(isDitto);

  let best: { hypothesis: Hypothesis; english: string; objections: readonly Objection[]; worth: number } | undefined;
  for (const hypothesis of hypotheses) {
    const english = format.english(hypothesis.text);
    if (!hypothesis.finished || loopIn(english, words)) continue;
    const objections = objectTo(english);
    const count = objections.length + Number(needsDitto && !/ditto/i.test(english));
    const worth = logProbabilityOf(hypothesis) - OBJECTION_COST * count;
    const better = !best || (count < best.objections.length + Number(needsDitto) && worth > best.worth);
    if (better) best = { hypothesis, english, objections, worth };
    if (count === 0) break;
  }

  const chosen = best?.hypothesis ?? hypotheses[0]!;
  const raw = best?.english ?? format.english(chosen.text);
  const fault = best ? undefined : loopIn(raw, words) ? 'looped' : 'unfinished';
  const mended = best ? corrected(raw, best.objections) : withoutLoops(raw, words) + (chosen.finished ? '' : ' ...');
  const english = markClay(mended, source, format.keepsBrackets);
  // Marks alone raise no objection, but they move the words that one points at.
  const settled = best && (english === raw || best.objections.length === 0);
  const rivals = hypotheses.filter((hypothesis) => hypothesis !== chosen);
  const outputs = rivals.filter(({ finished }) => finished).map(({ text }) => text);
  return {
    english,
    source,
    chosen,
    rivals,
    objections: settled ? best!.objections : objectTo(english),
    corrections: best?.objections.flatMap(({ span, replacement }) => (span && replacement) || []) ?? [],
    fault,
    unlikely: unlikelyWords(chosen, format),
    alternatives: alternativesOf(outputs, { stretch }, format, profile),
  };
}
