/** The syntax tree. It is immutable, and an edit shares every node that it leaves alone. */

import type { Code } from './codes';

/** UTF-16 offsets into a line's `source`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Counted from 0, in UTF-16 units, as in LSP. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface Edit {
  readonly range: Range;
  readonly newText: string;
}

export type Severity = 'error' | 'warning' | 'hint';

export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

export interface Problem {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly range: Range;
  /** Worked out only when asked for. */
  readonly fixes?: () => readonly Fix[];
}

/** `free` is a transliteration that makes no claim to be ATF: bare lines, or Hittite and Old Assyrian as typed. */
export type Dialect = 'oracc' | 'cdli' | 'ebl' | 'free';

export interface AtfFile {
  /** The physical lines, without their breaks. */
  readonly rows: readonly string[];
  /** The break after each row but the last, since a file may mix them. */
  readonly breaks: readonly string[];
  /** The first break, for new lines. */
  readonly eol: string;
  /** Every row belongs to exactly one text. Rows above the first `&` form a text with no id. */
  readonly texts: readonly AtfText[];
}

export interface AtfText {
  readonly header: Header;
  readonly firstRow: number;
  readonly lastRow: number;
  readonly lines: readonly Line[];
  /** Keeps its identity while the text is unedited, even when the text moves, so it can key a WeakMap. */
  readonly revision: object;
}

export interface Header {
  /** `P334278`. */
  readonly id: string | undefined;
  readonly name: string | undefined;
  readonly dialect: Dialect;
  readonly project: string | undefined;
  /** The declared language as a full tag, such as `akk-x-neoass`. */
  readonly language: string | undefined;
  /** The `use` options, declared or implied. */
  readonly options: ReadonlySet<string>;
  readonly type: 'transliteration' | 'composite' | 'score';
}

interface LineBase {
  /** The first physical line. */
  readonly row: number;
  /** The line and its continuations, joined by `\n`. */
  readonly source: string;
}

export type Line = TextLine | TagLine | StateLine | ProtocolLine | LemmaLine | TranslationLine | PlainLine;

/** A line of transliteration. */
export interface TextLine extends LineBase {
  readonly kind: 'text';
  /** `main` is a numbered or a bare line; the others follow one. */
  readonly stream: 'main' | 'witness' | '==' | '={' | '=.' | '=:';
  /** The line number without its dot, or the witness's siglum without its colon. */
  readonly number: Span | undefined;
  /** `o ii 3'`. Other streams have their main line's; a bare line has the empty label. */
  readonly label: string;
  readonly content: Inline;
}

/** An `@` line, in the transliteration or, as a command, in a translation block. */
export interface TagLine extends LineBase {
  readonly kind: 'tag';
  /** Without the `@`. */
  readonly name: string;
  readonly argument: string;
  readonly level:
    | 'type'
    | 'object'
    | 'surface'
    | 'column'
    | 'fragment'
    | 'heading'
    | 'discourse'
    | 'division'
    | 'end'
    | 'translation'
    | 'unknown';
  /** The open block. A `@translation` line has the one that it opens. */
  readonly block: TranslationBlock | undefined;
}

/** A `$` line. */
export interface StateLine extends LineBase {
  readonly kind: 'state';
  readonly reports: 'ruling' | 'break' | 'blank' | 'seal' | 'other';
  readonly body: Span;
  readonly block: TranslationBlock | undefined;
}

export interface ProtocolLine extends LineBase {
  readonly kind: 'protocol';
  /** Without `#` and `:`. */
  readonly name: string;
  readonly body: Span;
}

export interface LemmaLine extends LineBase {
  readonly kind: 'lemmas';
  readonly entries: readonly LemmaEntry[];
}

export interface LemmaEntry extends Span {
  readonly text: string;
  /** None for `u`, `n`, `X` or a bare tag; one for each `|` alternative and `&` part. */
  readonly lemmas: readonly Lemma[];
}

export interface Lemma {
  readonly citation: string;
  readonly guideWord: string;
  readonly sense: string | undefined;
  readonly partOfSpeech: string;
  readonly normalised: string | undefined;
}

export interface TranslationBlock {
  readonly style: 'labeled' | 'parallel' | 'unitary';
  readonly language: string;
  readonly code: string;
}

/** A `#tr` line, or a line of prose in a translation block. */
export interface TranslationLine extends LineBase {
  readonly kind: 'translation';
  readonly language: string;
  /** Undefined for a `#tr` line. */
  readonly block: TranslationBlock | undefined;
  /** The label, range or line number that it starts with. */
  readonly labels: readonly Span[];
  readonly body: Span;
}

export interface PlainLine extends LineBase {
  readonly kind: 'id' | 'comment' | 'link' | 'blank' | 'unknown';
}

/** Keeps its identity while its line is unedited, even when the line moves, so it can key a WeakMap. */
export interface Inline extends Span {
  readonly words: readonly Word[];
  /** All that is not a sign or a joiner, in order, inside words too. Brackets are flat: they form no tree. */
  readonly symbols: readonly InlineSymbol[];
  readonly faults: readonly Fault[];
}

/** A departure from strict ATF within one line. The checker decides whether the text's dialect minds it. */
export interface Fault extends Span {
  readonly code: Code;
  readonly message: string;
  readonly repair?: Repair;
  /** Editions that pass their checker have it, so it is at most a warning. */
  readonly doubtful?: boolean;
}

export interface Repair extends Span {
  readonly title: string;
  readonly text: string;
}

export interface InlineSymbol extends Span {
  readonly kind: 'open' | 'close' | 'flag' | 'shift' | 'punctuation' | 'field' | 'cell' | 'remark' | 'note';
}

export interface Word extends Span {
  readonly signs: readonly Sign[];
  /** The full tag from a shift or the header; undefined when the text declares none. */
  readonly language: string | undefined;
  /** The type of its field, such as `sv` or `eq`. */
  readonly field: string | undefined;
  /** Whether a `#lem:` line has an entry for it. */
  readonly lemmatisable: boolean;
}

/**
 * `name` is written in capitals or `_…_`, `unreadable` is `x` or `X`, `gap` is `...` or `<gap>`, and `letters` is
 * normalised or alphabetic text.
 */
export type SignKind = 'value' | 'name' | 'compound' | 'listNumber' | 'number' | 'unreadable' | 'gap' | 'letters';

/** Its span holds the qualifier, modifiers and brackets inside the sign, and no flags. */
export interface Sign extends Span {
  readonly kind: SignKind;
  /**
   * The same in every spelling convention: NFC, subscript indices, `h` for `ḫ`, `ŋ` for `ĝ`, and no bracket, qualifier
   * or modifier. Logograms and Akkadograms are in capitals; all else, even a capitalised `Šùr`, is in lower case. A
   * compound keeps its bars. A number has its count: `3`, `1/2`, `0.5`, `n`.
   */
  readonly reading: string;
  /** What stands in the parentheses, spelt like `reading`: a number's unit (`geš₂`, `aš@c`) or a sign's name. */
  readonly qualifier: string | undefined;
  /** `@g`, `~a`, `\d`, as written. */
  readonly modifiers: string;
  /**
   * What joins it to the sign before: empty at the start of a word and between a determinative and its word. `—`
   * reads as `--`, and `=` sets off a Hittite clitic.
   */
  readonly joiner: '' | '-' | '.' | '+' | ':' | '/' | '--' | '=' | ',';
  /** Tells `{m}{d}` from `{hi-a}`. */
  readonly firstInBraces?: boolean;
  readonly role: 'syllable' | 'logogram' | 'akkadogram' | 'determinative' | 'complement';
  /** A set of `Mark` bits. */
  readonly marks: number;
}

export const Mark = {
  /** Wholly inside `[ ]`. */
  Broken: 1,
  /** A square bracket falls inside the sign. */
  PartlyBroken: 2,
  /** `#` or `⸢ ⸣`. */
  Damaged: 4,
  Uncertain: 8,
  Corrected: 16,
  Collated: 32,
  /** `( )`. */
  Perhaps: 64,
  /** `< >`, or implied by a space. */
  Supplied: 128,
  /** `<< >>`. */
  Removed: 256,
  Erased: 512,
  /** The expansion in `MIN<(…)>`. */
  Surrogate: 1024,
  /** `{{ }}` or `{( )}`. */
  Gloss: 2048,
} as const;
