import { Mark } from '../tree';

export interface Pair {
  readonly open: string;
  readonly close: string;
  /** What it says of the signs inside. */
  readonly mark: number;
  /** ORACC lets only one of these be open at a time. */
  readonly presence: boolean;
  readonly index: number;
}

const ALL: Pair[] = [];

function pair(open: string, close: string, mark: number, presence = false): Pair {
  ALL.push({ open, close, mark, presence, index: ALL.length });
  return ALL.at(-1)!;
}

export const Pairs = {
  broken: pair('[', ']', Mark.Broken),
  damaged: pair('⸢', '⸣', Mark.Damaged),
  perhaps: pair('(', ')', Mark.Perhaps, true),
  doublePerhaps: pair('((', '))', Mark.Perhaps, true),
  supplied: pair('<', '>', Mark.Supplied, true),
  removed: pair('<<', '>>', Mark.Removed, true),
  implied: pair('<(', ')>', Mark.Supplied, true),
  erased: pair('<$', '$>', Mark.Erased, true),
  surrogate: pair('<(', ')>', Mark.Surrogate),
  gloss: pair('{{', '}}', Mark.Gloss),
  remark: pair('{(', ')}', Mark.Gloss),
  brace: pair('{', '}', 0),
  underscore: pair('_', '_', 0),
  doubleBroken: pair('[[', ']]', 0),
  overwritten: pair('°', '°', Mark.Erased),
} as const;

export const PAIRS: readonly Pair[] = ALL;

/** Other traditions' brackets and word processors' look-alikes, with what ATF writes for each. */
export const BRACKET_LOOKALIKES: ReadonlyMap<string, string> = new Map(
  '⌈⸢ ⌉⸣ ˹⸢ ˺⸣ ⌜⸢ ⌝⸣ ⸤⸢ ⸥⸣ ⌊⸢ ⌋⸣ ‹< ›> \u2329< \u232a> \u3008< \u3009> ⟨< ⟩> «<< »>> ⟦<$ ⟧$>'
    .split(' ')
    .flatMap((entry): [string, string][] => {
      const [written, proper] = [entry[0]!, entry.slice(1)];
      return proper === '<' || proper === '>'
        ? [
            [written + written, proper + proper],
            [written, proper],
          ]
        : [[written, proper]];
    }),
);

const BY_TEXT = new Map<string, { pair: Pair; opens: boolean }>();
for (const each of PAIRS.toReversed()) {
  BY_TEXT.set(each.close, { pair: each, opens: false }).set(each.open, { pair: each, opens: true });
}
BY_TEXT.set('{+', { pair: Pairs.brace, opens: true });

export function bracketOf(written: string): { pair: Pair; opens: boolean } {
  return BY_TEXT.get(BRACKET_LOOKALIKES.get(written) ?? written)!;
}
