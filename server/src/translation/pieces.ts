import { baseLanguage } from '../atf/languages';
import type { Word } from '../atf/tree';
import type { Result } from '../inference/protocol';
import { damageOf } from './damage';
import type { InputFormat, Stretch } from './formats/format';
import { loopIn } from './loops';
import type { Part } from './types';

/** Models are trained on little that is longer than this, and leave things out of it. */
const MAX_WORDS = 40;
/** Fewer words than this make less sense in halves than whole with the repeats cut out. */
const MIN_WORDS_TO_RETRY = 6;

/** As much of a stretch as the model could take in one call. */
export interface Piece {
  readonly stretch: Stretch;
  /** Empty if it is all break, or a single word that is longer than the model can read. */
  readonly hypotheses: Result;
  /** The calls that led to it, those that failed first. */
  readonly parts: readonly Part[];
}

/** Cuts it into about equal parts, between lines where it can and else between words. */
function cut(stretch: Stretch, words: number, parts: number): Stretch[] {
  const size = Math.ceil(words / parts);
  const groups: (readonly Word[])[][] = [[]];
  let filled = 0;
  for (const line of stretch.lines) {
    const step = line.length <= size ? size : Math.ceil(line.length / Math.ceil(line.length / size));
    for (let at = 0; at < line.length; at += step) {
      const run = line.slice(at, at + step);
      if (filled > 0 && (filled + run.length / 2 > size || filled + run.length === words)) {
        groups.push([]);
        filled = 0;
      }
      groups.at(-1)!.push(run);
      filled += run.length;
    }
  }
  return groups.map((lines) => ({ ...stretch, lines }));
}

/** Runs the model on a stretch, in parts if it is too long or if every hypothesis loops or fails to end. */
export async function piecesOf(
  stretch: Stretch,
  format: InputFormat,
  run: (input: string) => Promise<Result>,
): Promise<Piece[]> {
  const words = stretch.lines.flat();
  const inParts = async (parts: number): Promise<Piece[]> =>
    (await Promise.all(cut(stretch, words.length, parts).map((part) => piecesOf(part, format, run)))).flat();
  if (words.length > MAX_WORDS) return inParts(Math.ceil(words.length / MAX_WORDS));

  if (damageOf(words).legible === 0) return [{ stretch, hypotheses: [], parts: [] }];

  const input = format.input(stretch);
  const hypotheses = await run(input);
  const parts = hypotheses
    .slice(0, 1)
    .map(({ text }) => ({ language: baseLanguage(stretch.language), input, output: text }));
  const sound = hypotheses.some(({ text, finished }) => finished && !loopIn(format.english(text), words));
  if (sound || words.length < (hypotheses.length === 0 ? 2 : MIN_WORDS_TO_RETRY))
    return [{ stretch, hypotheses, parts }];
  const [first, ...rest] = await inParts(2);
  return [{ ...first!, parts: [...parts, ...first!.parts] }, ...rest];
}
