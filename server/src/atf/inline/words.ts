import { Mark, type Sign, type Word } from '../tree';
import { type Pair, Pairs } from './brackets';
import type { Item } from './chunk';
import { joinDeterminatives, readAkkadograms, readCapitalInitial, UNDECLARED, type Writable } from './roles';
import { Scratch } from './scratch';
import type { Shifts } from './shifts';

/** Gives each sign of a line its reading and role, and gathers the signs into words. */
export class WordBuilder {
  /** The signs of the word being read. */
  readonly signs = new Scratch<Writable<Sign>>();
  /** Where that word starts. */
  start = -1;
  field: string | undefined;
  /** How many braces are open. */
  braces = 0;
  private readonly words = new Scratch<Word>();
  private script = UNDECLARED;
  private sparse: string | undefined;
  private braceRole: Sign['role'] = 'determinative';
  private firstInBraces = false;

  constructor(private readonly shifts: Shifts) {}

  /** `sparse` has the only fields that are lemmatised. */
  reset(sparse: string | undefined): void {
    this.sparse = sparse;
    this.field = undefined;
    this.braces = 0;
    this.firstInBraces = false;
  }

  take(): readonly Word[] {
    return this.words.take();
  }

  /** `at` is where the sign's chunk starts, and `marks` are those of the brackets around it. */
  add(item: Item, at: number, marks: number): void {
    const { signs, shifts } = this;
    const form = item.form!;
    let { kind } = form;
    let reading = form.lower;
    let role: Sign['role'] = 'syllable';
    if (signs.length === 0) this.script = shifts.script;
    if (shifts.script.alphabetic && (kind === 'value' || kind === 'name')) {
      kind = 'letters';
      reading = form.letters;
    } else if (this.braces) role = this.braceRole;
    else if (
      kind === 'name' ||
      kind === 'compound' ||
      kind === 'listNumber' ||
      (kind === 'value' && shifts.underscored)
    ) {
      role = shifts.underscored ?? 'logogram';
      reading = form.upper;
      if (kind === 'value') kind = 'name';
    }
    // SAA writes 1 as `01`. A sexagesimal place keeps its zero.
    if (kind === 'number' && reading[0] === '0' && item.joiner !== '.') reading = reading.replace(/^0+(?=\d)/, '');
    signs.push({
      start: at + item.start,
      end: at + item.end,
      kind,
      reading,
      qualifier: item.qualifier,
      modifiers: item.modifiers,
      joiner: signs.length ? item.joiner : '',
      role,
      marks: item.marks | marks,
      firstInBraces: this.firstInBraces,
    });
    this.firstInBraces = false;
  }

  /** Gives whether it is inside other braces. */
  openBrace(text: string): boolean {
    this.braceRole = text === '{+' ? 'complement' : 'determinative';
    this.firstInBraces = true;
    return this.braces++ > 0;
  }

  /** Gives whether other braces are still open. */
  closeBrace(): boolean {
    this.firstInBraces = false;
    return this.braces > 0 && --this.braces > 0;
  }

  /** A bracket falls inside the last sign. */
  cutSign(pair: Pair): void {
    const sign = this.signs.last;
    if (!sign) return;
    if (pair === Pairs.broken) sign.marks = (sign.marks & ~Mark.Broken) | Mark.PartlyBroken;
    else if (pair === Pairs.damaged) sign.marks |= Mark.Damaged;
    // A sign that is only partly supplied or removed is still there.
    else sign.marks &= ~pair.mark;
  }

  /** Hittite editors let a break run on from the line before. */
  breakUpTo(end: number): void {
    for (const signs of [...this.words.copy().map((word) => word.signs), this.signs.copy()]) {
      for (const sign of signs as Writable<Sign>[]) if (sign.end <= end) sign.marks |= Mark.Broken;
    }
  }

  endWord(end: number, isDitto = false): void {
    const { script, field, sparse } = this;
    if (this.signs.length) {
      const signs = this.signs.take();
      if (signs.length > 1) {
        joinDeterminatives(signs);
        if (signs[0]!.role === 'logogram' && signs[0]!.reading.length < 3) readCapitalInitial(signs, script);
        if (script.base === 'hit') readAkkadograms(signs);
      }
      const absent = isDitto || signs.every(isRemoved);
      const lemmatisable = !absent && (sparse === undefined || sparse.includes(field ?? 'wp'));
      this.words.push({ start: this.start, end, signs, language: script.tag, field, lemmatisable });
    }
    this.start = end;
  }
}

function isRemoved(sign: Sign): boolean {
  return (sign.marks & Mark.Removed) !== 0;
}
