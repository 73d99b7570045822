/** From editions to the weighted pairs that the training loop reads. */
import { compactInput, withBrackets } from '../../../server/src/translation/formats/compact';
import { Cutting } from './cuts';
import { bare } from './english';
import type { Example } from './example';
import { faultOf, isMisaligned } from './faults';
import { Linker, type Wording } from './links';
import { withMatchingBrackets } from './restorations';
import { seededRandom, Variations } from './variations';

export interface Pair {
  /** How often an epoch shows it. */
  readonly weight: number;
  readonly source: string;
  readonly target: string;
}

/** Formulaic domains and word lists would otherwise crowd out running text. */
const DOMAIN_WEIGHTS = new Map([
  ['astronomy', 0.12],
  ['scholarly', 0.4],
  ['sumerian-lexical', 0.3],
  ['old-assyrian', 0.8],
  ['royal', 0.85],
  ['na-letters', 1.3],
]);

/** The shares of a segment of several lines: whole, line by line, and in runs of lines. */
const SHARES = { whole: 0.45, lines: 0.55, runs: 0.25, joined: 0.12 };
/** The share of a pair that goes to its copies with other names and numbers. */
const VARIED = 0.4;
/** A long run would learn a single copy by heart, as it does the pair. */
const COPIES = 4;
/** In source words. A longer segment is taught only in runs of lines. */
const LONGEST = 70;
const WORDS_A_LINE = 6;
/** Too few pairs to learn links from are taught as they stand. */
const FEWEST_TO_LINK = 2000;

const wordingOf = ({ language, lines, english }: Example): Wording => ({ language, source: lines.flat(), english });
const lengthOf = ({ lines }: Example): number => lines.reduce((sum, words) => sum + words.length, 0);

export function pairOf(example: Example, weight = 1): Pair {
  return {
    weight,
    source: compactInput(example.lines.flat(), example.language),
    target: withBrackets(example.english),
  };
}

/** Some editions give a whole paragraph as one line, which could otherwise be taught neither whole nor in runs. */
function inLines(example: Example): Example {
  if (example.lines.length > 1 || lengthOf(example) <= LONGEST) return example;
  const words = example.lines[0]!;
  const starts = Array.from({ length: Math.ceil(words.length / WORDS_A_LINE) }, (_, line) => line * WORDS_A_LINE);
  return { ...example, lines: starts.map((start) => words.slice(start, start + WORDS_A_LINE)) };
}

function linesOf(example: Example, cutting: Cutting): Example[] {
  return example.lines.flatMap((_, line) => cutting.piece(line, line + 1) ?? []);
}

/** Starts on the short segments, whose links are clearest, then learns from the lines that it can cut from all. */
function trainedLinker(all: readonly Example[]): Linker {
  const examples = [...new Map(all.map((example) => [example.english.map(bare).join(' '), example])).values()];
  const linker = new Linker();
  const short = examples.filter((example) => lengthOf(example) <= 30).map(wordingOf);
  for (let round = 0; round < 4; round++) linker.learn(short);
  const lines = examples
    .filter((example) => example.lines.length > 1)
    .flatMap((example) => linesOf(example, new Cutting(example, linker.links(wordingOf(example)))));
  linker.learn([...short, ...lines.map(wordingOf)]);
  return linker;
}

/** A pair that stands n times counts as √n, which keeps the usual wording ahead without teaching formulae by rote. */
function merged(pairs: readonly Pair[]): Pair[] {
  const distinct = new Map<string, { pair: Pair; sum: number; count: number }>();
  for (const pair of pairs) {
    const key = `${pair.source}\t${pair.target}`;
    const { sum, count } = distinct.get(key) ?? { sum: 0, count: 0 };
    distinct.set(key, { pair, sum: sum + pair.weight, count: count + 1 });
  }
  return [...distinct.values()].map(({ pair, sum, count }) => ({ ...pair, weight: sum / Math.sqrt(count) }));
}

export function pairsOf(all: readonly Example[], onDropped: (fault: string, pair: Pair) => void): Pair[] {
  const examples = all.filter((example) => {
    const fault = faultOf(example);
    if (fault) onDropped(fault, pairOf(example));
    return !fault;
  });
  if (examples.length < FEWEST_TO_LINK) return merged(examples.map((example) => pairOf(example)));

  const linker = trainedLinker(examples);
  const random = seededRandom(1);
  const variations = new Variations(random);
  const taught: [Example, number][] = [];
  const teach = (example: Example | undefined, share: number): void => {
    if (example && lengthOf(example) <= LONGEST && !faultOf(example))
      taught.push([example, share * (DOMAIN_WEIGHTS.get(example.domain) ?? 1)]);
  };
  let previous: Example | undefined;
  for (const published of examples.map(inLines)) {
    const links = linker.links(wordingOf(published));
    if (isMisaligned(published, links)) {
      onDropped('misaligned', pairOf(published));
      continue;
    }
    const example = withMatchingBrackets(published, links);
    variations.collect(example, links);
    const count = example.lines.length;
    teach(example, count > 1 ? SHARES.whole : 1);
    let [head, tail] = [example, example];
    if (count > 1) {
      const cutting = new Cutting(example, links);
      for (const line of linesOf(example, cutting)) teach(line, SHARES.lines);
      const share = SHARES.runs + (lengthOf(example) > LONGEST ? SHARES.whole : 0);
      for (let pass = 0; pass < 2 && count > 2; pass++) {
        for (let start = 0, end = 0; start < count; start = end) {
          end = Math.min(count, start + 1 + Math.ceil(random() * Math.min(count - 2, 6)));
          if (end - start > 1) teach(cutting.piece(start, end), share / 2);
        }
      }
      const some = Math.ceil(random() * Math.min(count, 3));
      [head, tail] = [cutting.piece(0, some) ?? example, cutting.piece(count - some, count) ?? example];
    }
    // The segmenter's passages do not always end where an editor's would.
    if (previous?.place === example.place - 1 && lengthOf(previous) + lengthOf(head) <= 25) {
      const english = [...previous.english, ...head.english];
      teach({ ...head, lines: [...previous.lines, ...head.lines], english }, SHARES.joined);
    }
    previous = tail;
  }
  return merged(
    taught.flatMap(([example, weight]) => {
      const copies = Array.from({ length: COPIES }, () => variations.vary(example) ?? []).flat();
      return [
        pairOf(example, copies.length > 0 ? weight * (1 - VARIED) : weight),
        ...copies.map((copy) => pairOf(copy, (weight * VARIED) / COPIES)),
      ];
    }),
  );
}
