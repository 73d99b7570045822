/** Makes the English show what is on the clay, what an editor restored, supplied or doubted, and what is lost. */
import { Mark, type Sign, type Span, type Word } from '../atf/tree';
import { align, type EnglishWord, type GlossedWord } from './alignment';
import { Bracketed } from './brackets';
import { damageOf, isLost, isRestored } from './damage';

/** Editors write `NN` for a lost name. */
const GAP = /…|\.\.\.(?:\.\.\.)*|\bNN\b/g;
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

/** The model's own brackets stand, unless the lexicon shows that they leave a restored word bare or take in too much. */
function bracketRestored(english: Bracketed, words: readonly EnglishWord[], modelBrackets: boolean): void {
  const sure = words.filter((word) => word.anchored && !word.minor);
  const misplaced = sure.filter((word) => english.touches(word) !== restsOnRestoration(word.source!.word));
  const excess = misplaced.filter((word) => english.touches(word));
  const tooMuch = excess.length > (english.balanced ? 1 : 0);
  if (modelBrackets && !tooMuch && words.some((word) => english.touches(word))) {
    for (const word of misplaced) english.set(word, true);
    return;
  }
  english.set({ start: 0, end: english.text.length }, false);
  for (const run of runsOf(words, restsOnRestoration))
    english.set({ start: run[0]!.start, end: run.at(-1)!.end }, true);
}

/** After the word that most surely renders each doubted one. */
function queries(words: readonly EnglishWord[], end: number): Change[] {
  const rank = (word: EnglishWord): number => 2 * Number(!word.minor) + Number(word.anchored);
  const best = new Map<GlossedWord, EnglishWord>();
  for (const word of words) {
    const rival = word.source && best.get(word.source);
    if (word.source && isQueried(word.source.word) && (!rival || rank(word) >= rank(rival)))
      best.set(word.source, word);
  }
  const ends = best.size > 0 ? [...best.values()].map((word) => word.end) : [words.at(-1)?.end ?? end];
  return ends.map((at) => insertion(at, '(?)'));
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
    if (inside.every(({ minor, start, end }) => minor || english.text.slice(start, end) === 'NN')) return [];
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
  // Only the source can say what was supplied or is damaged.
  const english = new Bracketed(output.replace(/[⟨⟩⸢⸣<>]/g, ''));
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
  else if (english.runs().some(({ start, end }) => /[\p{L}\p{N}]/u.test(english.text.slice(start, end))))
    changes.push(...withoutInventions(english, words(), source));

  const lostInBreak = all.every(({ signs }) => signs.every((sign) => !isLost(sign) || sign.marks & Mark.Broken));
  const bracketGaps = lost > 0 && lostInBreak && !whollyRestored;
  if (bracketGaps)
    for (const { 0: gap, index } of english.text.matchAll(GAP))
      english.set({ start: index, end: index + gap.length }, true);
  if (lost > 0 && !english.text.match(GAP) && changes.length === 0) {
    for (const [index, word] of all.entries()) {
      const opens = word.signs.some(isLost) && !all[index - 1]?.signs.some(isLost);
      if (opens) add(index, bracketGaps ? `[${ELLIPSIS}]` : ELLIPSIS);
    }
  }
  if (all.some(isSupplied))
    for (const run of runsOf(words(), isSupplied))
      changes.push(insertion(run[0]!.start, '⟨'), insertion(run.at(-1)!.end, '⟩'));
  if (all.some(isQueried) && !english.text.includes('(?)')) changes.push(...queries(words(), whole.end));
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
    .replace(/\] ?\[/g, ' ');
}
