/** Makes the English show what is on the clay, what an editor restored, supplied or doubted, and what is lost. */
import { Mark, type Sign, type Span, type Word } from '../atf/tree';
import { align, type EnglishWord, type GlossedWord } from './alignment';
import { Bracketed } from './brackets';
import { damageOf, isLost, isRestored } from './damage';

const GAP = /…|\.\.\./;
const ELLIPSIS = '...';

type Change = Span & { readonly text: string };

const insertion = (at: number, text: string): Change => ({ start: at, end: at, text });
const legibleSigns = (word: Word): Sign[] => word.signs.filter((sign) => !isLost(sign));

const restsOnRestoration = ({ signs }: Word): boolean =>
  signs.some((sign) => !isLost(sign) && sign.role !== 'determinative') && isRestored(signs);
const isSupplied = (word: Word): boolean => word.signs.every((sign) => sign.marks & Mark.Supplied && !isLost(sign));
const isQueried = (word: Word): boolean => legibleSigns(word).some((sign) => sign.marks & Mark.Uncertain);

/** `MIN` or `KI.MIN` with no expansion after it. */
export function isDitto({ signs }: Word): boolean {
  if (signs.length > 2 || !signs.at(-1)?.reading.match(/min\|?$/i)) return false;
  return /^(?:MIN|\|?KI\.?MIN\|?|ki\.?min)$/.test(signs.map((sign) => sign.reading).join('.'));
}

/** Runs of English words whose source words pass a test. */
function runsOf(words: readonly EnglishWord[], test: (word: Word) => boolean): EnglishWord[][] {
  const runs: EnglishWord[][] = [];
  let open = false;
  for (const word of words) {
    const passes = word.source !== undefined && test(word.source.word);
    if (passes && open) runs.at(-1)!.push(word);
    else if (passes) runs.push([word]);
    open = passes;
  }
  return runs;
}

/** A model that brackets is trusted, save where the lexicon shows that it left a restored word bare. */
function bracketRestored(english: Bracketed, words: readonly EnglishWord[], modelBrackets: boolean): void {
  const trusted = modelBrackets && words.some((word) => english.touches(word));
  for (const run of runsOf(words, restsOnRestoration)) {
    if (!trusted) english.set({ start: run[0]!.start, end: run.at(-1)!.end }, true);
    else for (const word of run) if (word.anchored && !word.minor) english.set(word, true);
  }
}

/** Where the editor restored nothing, a word in brackets either is on the clay after all or was made up. */
function withoutInventions(
  english: Bracketed,
  words: readonly EnglishWord[],
  source: readonly GlossedWord[],
): Change[] {
  const accounted = source.every(
    (glossed) =>
      glossed.word.signs.every(isLost) || words.some((word) => word.source === glossed && !english.touches(word)),
  );
  return english.runs().flatMap((run) => {
    const inside = words.filter((word) => word.start >= run.start && word.end <= run.end);
    if (inside.every((word) => word.minor)) return [];
    if (accounted && !inside.some((word) => word.anchored && !word.minor)) return [{ ...run, text: ELLIPSIS }];
    for (const word of inside) english.set(word, false);
    return [];
  });
}

/** Where in the English a source word belongs that the model passed over. */
function placeFor(index: number, source: readonly GlossedWord[], words: readonly EnglishWord[], end: number): number {
  const isLegible = ({ word }: GlossedWord): boolean => !word.signs.every(isLost);
  if (!source.slice(0, index).some(isLegible)) return 0;
  const later = new Set(source.slice(index + 1));
  return words.find((word) => word.start > 0 && word.source && later.has(word.source))?.start ?? end;
}

/** The English of some source words, with the marks that an edition would give it. */
export function markClay(output: string, source: readonly GlossedWord[], modelBrackets: boolean): string {
  const all = source.map(({ word }) => word);
  const { legible, restored, lost, hasBrackets } = damageOf(all);
  const english = new Bracketed(output.replace(/[⟨⟩⸢⸣]|<(?![^<>]*>)/g, '').replace(/<([^<>]*)>/g, '$1'));
  const whole = { start: 0, end: english.text.length };
  let aligned: EnglishWord[] | undefined;
  const words = (): EnglishWord[] => (aligned ??= align(english.text, source));
  const changes: Change[] = [];
  const add = (index: number, text: string): void => {
    changes.push(insertion(placeFor(index, source, words(), whole.end), ` ${text} `));
  };

  const whollyRestored = legible > 0 && restored === legible;
  if (!hasBrackets || whollyRestored) english.set(whole, false);
  else if (all.some(restsOnRestoration)) bracketRestored(english, words(), modelBrackets);
  else if (english.touches(whole)) changes.push(...withoutInventions(english, words(), source));

  const lostInBreak = all.every(({ signs }) => signs.every((sign) => !isLost(sign) || sign.marks & Mark.Broken));
  const bracketGaps = lost > 0 && lostInBreak && !whollyRestored;
  if (bracketGaps)
    for (const { 0: gap, index } of english.text.matchAll(/…+|\.{3,}/g))
      english.set({ start: index, end: index + gap.length }, true);
  if (lost > 0 && !GAP.test(english.text) && changes.length === 0) {
    for (const [index, word] of all.entries()) {
      const opens = word.signs.some(isLost) && !all[index - 1]?.signs.some(isLost);
      if (opens) add(index, bracketGaps ? `[${ELLIPSIS}]` : ELLIPSIS);
    }
  }
  if (all.some(isSupplied))
    for (const run of runsOf(words(), isSupplied))
      changes.push(insertion(run[0]!.start, '⟨'), insertion(run.at(-1)!.end, '⟩'));
  if (all.some(isQueried) && !english.text.includes('(?)')) {
    const ends = runsOf(words(), isQueried).map((run) => run.at(-1)!.end);
    for (const end of ends.length > 0 ? ends : [words().at(-1)?.end ?? whole.end]) changes.push(insertion(end, '(?)'));
  }
  const ditto = all.findIndex(isDitto);
  if (ditto >= 0 && !/ditto/i.test(english.text)) add(ditto, 'ditto');

  const marked = english.toString(changes);
  if (whollyRestored) return `[${marked}]`;
  // A gap that was put in may have landed inside other brackets.
  return changes.some(({ text }) => text.includes('[')) ? flattened(marked) : marked;
}

function flattened(english: string): string {
  let depth = 0;
  return english
    .replace(/[[\]]/g, (bracket) => ((bracket === '[' ? depth++ : --depth) === 0 ? bracket : ''))
    .replaceAll('] [', ' ');
}
