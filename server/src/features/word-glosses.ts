import { lineIndexAt } from '../atf/positions';
import { type AtfText, type LemmaEntry, Mark, type TextLine, type Word } from '../atf/tree';
import { type Around, inContext } from '../lexicon/context';
import type { Gloss } from '../lexicon/gloss';
import { glossesOf, isGlossable, languageOfWord } from '../lexicon/glosses';
import { type Chosen, type Profile, profileOf } from '../lexicon/profile';
import { isNumeral, signsRead } from '../lexicon/spelling-key';
import { weighedGuesses } from '../lexicon/unattested';
import { entriesOf, glossOfEntry, sameLemma } from './lemmas/entries';
import { OwnLemmas } from './lemmas/own-lemmas';
import type { Workspace } from './workspace';

/** How many lines away a word's neighbour is looked for. */
const REACH = 12;

/** The line of the same stream that a sentence runs on to, or from. */
function neighbourOf(text: AtfText, line: TextLine, step: 1 | -1): TextLine | undefined {
  const from = lineIndexAt(text, line.row);
  for (let at = from + step; Math.abs(at - from) <= REACH; at += step) {
    const other = text.lines[at];
    if (!other || other.kind === 'state') break;
    if (other.kind === 'text' && other.stream === line.stream) return other;
  }
  return undefined;
}

function wordAt(text: AtfText, line: TextLine, index: number): Word | undefined {
  const { words } = line.content;
  if (index >= 0 && index < words.length) return words[index];
  const other = neighbourOf(text, line, index < 0 ? -1 : 1)?.content.words;
  return other?.[index < 0 ? other.length + index : index - words.length];
}

/** `MIN<(i-qab-bi)>` is read as its expansion. */
function meant(words: readonly Word[], index: number): Word {
  const expands = (word: Word | undefined): boolean => Boolean(word && word.signs[0]!.marks & Mark.Surrogate);
  return !expands(words[index]) && expands(words[index + 1]) && !expands(words[index + 2])
    ? words[index + 1]!
    : words[index]!;
}

/** The first list, then what the second adds to it. */
function before(first: readonly Gloss[], second: readonly Gloss[]): readonly Gloss[] {
  if (first.length === 0) return second;
  const added = second.filter((gloss) => !gloss.guess && !first.some((each) => sameLemma(each, gloss)));
  return [...first, ...added];
}

/** Glosses the words of one text: by its own `#lem:` lines, then by the workspace, then by the bundled tables. */
export class TextGlosses {
  private entries: { line: TextLine; ofWord: ReadonlyMap<Word, LemmaEntry> } | undefined;

  constructor(
    private readonly text: AtfText,
    readonly profile: Profile,
    private readonly own: OwnLemmas | undefined,
  ) {}

  /** Best first. With `parse`, a word that no edition attests is also tried as a verb, which takes a few ms. */
  of(line: TextLine, index: number, parse = false): readonly Gloss[] {
    if (this.entries?.line !== line) this.entries = { line, ofWord: entriesOf(this.text, line) };
    const entry = this.entries.ofWord.get(line.content.words[index]!)?.text;
    const own = entry ? glossOfEntry(entry, 'file') : undefined;
    if (entry === 'n') return [];
    return before(own ? [own] : [], this.suggested(line, index, parse));
  }

  /** The same, whatever the word's own entry says. */
  suggested(line: TextLine, index: number, parse = false, except?: string): readonly Gloss[] {
    const word = meant(line.content.words, index);
    const glosses = this.alone(word, except);
    const around: Around = (offset) => {
      const other = wordAt(this.text, line, index + offset);
      if (!other) return undefined;
      const signs = signsRead(other);
      const ending = signs.at(-1)!.reading.replace(/[₀-₉]+$/, '');
      const professional = signs[0]!.role === 'determinative' && signs[0]!.reading === 'lu₂';
      return { gloss: this.alone(other)[0], numeral: isNumeral(signs), professional, ending };
    };
    if (parse && glosses.every(({ guess }) => guess)) return weighedGuesses(word, this.profile, glosses);
    return glosses.length > 1 ? inContext(glosses, around, this.profile) : glosses;
  }

  private alone(word: Word, except?: string): readonly Gloss[] {
    const bundled = glossesOf(word, this.profile);
    const signs = signsRead(word);
    if (!this.own || !isGlossable(signs)) return bundled;
    const language = languageOfWord(word, this.profile);
    if (isNumeral(signs) && !this.own.takesForWord(word, language)) return bundled;
    const own = this.own.glossesOf(word, language).filter(({ entry }) => entry !== except);
    // A glossary does not say which of its lemmas is the commoner.
    const rank = (gloss: Gloss): number => bundled.find((each) => sameLemma(gloss, each))?.share ?? 0;
    return before(
      own.sort((a, b) => b.count - a.count || rank(b) - rank(a)),
      bundled,
    );
  }
}

/** The one source of glosses for the hover, the panel and lemmatising. Make it before the workspace is read. */
export class WordGlosses {
  private readonly own: OwnLemmas | undefined;

  constructor(
    workspace?: Workspace,
    private readonly chosen?: () => Chosen,
  ) {
    this.own = workspace && new OwnLemmas(workspace);
  }

  profileOf(text: AtfText): Profile {
    return profileOf(text, this.chosen?.());
  }

  /** Good until the next edit. */
  ofText(text: AtfText): TextGlosses {
    this.own?.update();
    return new TextGlosses(text, this.profileOf(text), this.own);
  }
}
