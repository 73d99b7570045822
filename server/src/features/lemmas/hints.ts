import { lineIndexAt, rangeOf, sourceOf, textAt } from '../../atf/positions';
import type { AtfFile, AtfText, Inline, LemmaLine, Problem, Word } from '../../atf/tree';
import { glossesOf } from '../../lexicon/glosses';
import type { Profile } from '../../lexicon/profile';
import { isLegible, isNumeral, signsRead } from '../../lexicon/spelling-key';
import type { WordGlosses } from '../word-glosses';
import {
  aligned,
  glossOfEntry,
  isGuessed,
  type Lemmatised,
  lemmatisedIn,
  OR_UNKNOWN,
  readingKey,
  reusable,
  sameLemma,
  withoutHints,
} from './entries';
import { proposalFor } from './lemmatise';

/** An entry, and its word as it stood when the entry was last written. */
interface Written {
  readonly entry: string;
  readonly key: string;
  readonly form: string;
}

/** An edit of more rows than this is a paste or a command, not a correction. */
const MAX_EDITED_ROWS = 2000;
/** How many rows from its line a `#lem:` line is looked for. */
const MARGIN = 6;

function lemmatisedBetween(file: AtfFile, first: number, last: number): Lemmatised[] {
  const [from, to] = [Math.max(0, first), Math.min(last, file.rows.length - 1)];
  const texts = file.texts.slice(file.texts.indexOf(textAt(file, from)), file.texts.indexOf(textAt(file, to)) + 1);
  return texts.flatMap((text) => lemmatisedIn(text, lineIndexAt(text, from), lineIndexAt(text, to) + 1));
}

function writtenIn(pair: Lemmatised): Written[] {
  return aligned(pair).map(([word, { text }]) => ({
    entry: reusable(text),
    key: readingKey(word),
    form: sourceOf(pair.line, word),
  }));
}

/** Whether an entry that was written for another spelling still suits this one. */
function stillFits(entry: string, word: Word, profile: Profile): boolean {
  const signs = signsRead(word);
  if (entry === 'u') return !isLegible(signs);
  if (entry === 'n') return isNumeral(signs);
  const own = glossOfEntry(entry, 'file');
  // `X` claims nothing, and a normalised form is of one spelling only.
  if (!own) return true;
  return !/\$\p{L}/u.test(entry) && glossesOf(word, profile).some((gloss) => sameLemma(own, gloss));
}

function guessesIn(lemmas: LemmaLine): Problem[] {
  return lemmas.entries
    .filter(({ text }) => isGuessed(text))
    .map((entry) => {
      const range = rangeOf(lemmas, withoutHints(entry));
      const lemma = reusable(entry.text).slice(0, -OR_UNKNOWN.length);
      return {
        code: 'guessed-lemma',
        severity: 'hint',
        message: `This entry is a guess. Take away ${OR_UNKNOWN} to accept it.`,
        range,
        fixes: () => [
          { title: `Accept ${lemma}`, edits: [{ range, newText: lemma }] },
          { title: 'Change the entry to X', edits: [{ range, newText: 'X' }] },
        ],
      };
    });
}

/** Hints on one open document's entries: those whose word has been edited since, and those that were guessed. */
export class LemmaHints {
  private readonly written = new WeakMap<Inline, readonly Written[]>();
  private readonly ofText = new WeakMap<object, { firstRow: number; problems: Problem[] }>();

  constructor(
    private file: AtfFile,
    private readonly source: WordGlosses,
  ) {}

  /** Carries what each entry was written for over an edit. */
  changed(file: AtfFile): void {
    const [before, after] = [this.file.rows, file.rows];
    const most = Math.min(before.length, after.length);
    let [start, end] = [0, 0];
    while (start < most && before[start] === after[start]) start++;
    while (end < most - start && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
    const around = (each: AtfFile): Lemmatised[] =>
      lemmatisedBetween(each, start - MARGIN, each.rows.length - end + MARGIN);
    const small = Math.max(before.length, after.length) - end - start <= MAX_EDITED_ROWS;
    const [old, current] = small ? [around(this.file), around(file)] : [[], []];
    this.file = file;
    if (old.length !== current.length) return;
    for (const [at, pair] of current.entries()) {
      const { line, lemmas } = old[at]!;
      if (line.content === pair.line.content && lemmas.source === pair.lemmas.source) continue;
      const was = this.written.get(line.content) ?? writtenIn(old[at]!);
      const now = writtenIn(pair);
      // While a word is being added or taken out, words and entries do not pair off.
      const carried =
        now.length === was.length
          ? now.map((each, place) => (each.entry === was[place]!.entry ? was[place]! : each))
          : now;
      this.written.set(pair.line.content, now.length === 0 ? was : carried);
    }
  }

  problems(): Problem[] {
    const problems: Problem[] = [];
    for (const text of this.file.texts) {
      let known = this.ofText.get(text.revision);
      if (!known || (known.problems.length > 0 && known.firstRow !== text.firstRow)) {
        known = { firstRow: text.firstRow, problems: [] };
        for (const pair of lemmatisedIn(text)) {
          if (pair.lemmas.source.includes(OR_UNKNOWN)) known.problems.push(...guessesIn(pair.lemmas));
          if (this.written.has(pair.line.content)) this.addStale(known.problems, text, pair);
        }
        this.ofText.set(text.revision, known);
      }
      for (const problem of known.problems) problems.push(problem);
    }
    return problems;
  }

  private addStale(problems: Problem[], text: AtfText, pair: Lemmatised): void {
    const was = this.written.get(pair.line.content)!;
    for (const [place, [word, entry]] of aligned(pair).entries()) {
      const then = was[place];
      if (!then || then.key === readingKey(word) || then.entry !== reusable(entry.text)) continue;
      if (stillFits(then.entry, word, this.source.profileOf(text))) continue;
      const range = rangeOf(pair.lemmas, withoutHints(entry));
      problems.push({
        code: 'stale-lemma',
        severity: 'hint',
        message: `This entry was written for ${then.form}, and the word is now ${sourceOf(pair.line, word)}.`,
        range,
        fixes: () => {
          const index = pair.line.content.words.indexOf(word);
          const newText = proposalFor(this.source.ofText(text), pair.line, index, then.entry);
          return [{ title: `Change the entry to ${newText}`, edits: [{ range, newText }] }];
        },
      });
    }
  }
}
