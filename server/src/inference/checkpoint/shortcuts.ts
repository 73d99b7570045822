import * as z from 'zod/mini';
import { fieldsOf } from './fields';
import { readJson, readJsonIfThere } from './files';

const size = z.number().check(z.nonnegative());

const Shortcuts = z.object({
  /** The share of the beams that may go on from one step to the next. */
  breadth: size.check(z.positive()),
  /** A beam is dropped when its log-probability falls this far behind the best. */
  margin: size,
  /** A beam is dropped if it would not beat a finished one even with this many more tokens at no cost. */
  horizon: size,
  /** A beam is merged into a better one that ends in as many of the same tokens. With 0, none is. */
  merge: z._default(z.int().check(z.nonnegative(), z.maximum(100)), 0),
  /** A ReLU's output has a fixed scale, up to this many times the length of its weights times its largest input. */
  ceiling: z.optional(size),
  /** Pieces that are not scored, since the model was hardly taught to write them. Spelt out, they outlast any renumbering. */
  unwritten: z._default(z.array(z.string()), []),
});

export type Shortcuts = z.infer<typeof Shortcuts>;

/** Ways to do less work that can change an answer. A model gets them only if its folder lists them. */
export function readShortcuts(folder: string): Shortcuts | undefined {
  const json = readJsonIfThere(folder, 'shortcuts.json');
  return json && fieldsOf(Shortcuts, json, folder, 'shortcuts.json');
}

/** The tokens that are left to score, unless that is all of them. */
export function shortlistOf(folder: string, vocabulary: number, unwritten: readonly string[]): Int32Array | undefined {
  if (unwritten.length === 0) return undefined;
  const { model } = readJson(folder, 'tokenizer.json') as { model?: { vocab?: Record<string, number> } };
  const left = new Set(unwritten.map((piece) => model?.vocab?.[piece]));
  return Int32Array.from(Array(vocabulary).keys()).filter((token) => !left.has(token));
}
