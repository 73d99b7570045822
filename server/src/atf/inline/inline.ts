import { LIMITS } from '../limits';
import { type Fault, type Inline, type InlineSymbol, Mark, type Sign, type Word } from '../tree';
import { Balance } from './balance';
import { chunkEnd, isBlank } from './blanks';
import { bracketOf, type Pair, Pairs } from './brackets';
import { chunkAt, type Item } from './chunk';
import { joinDeterminatives, readAkkadograms, readCapitalInitial, UNDECLARED, type Writable } from './roles';
import { Scratch } from './scratch';
import { Shifts } from './shifts';
import { Mode } from './tokens';

/** All that a line's content depends on besides its own characters. */
export interface InlineContext {
  readonly language: string | undefined;
  /** The language inside `_…_`, when the header names one. */
  readonly alternate: string | undefined;
  readonly lexical: boolean;
  /** The only fields that are lemmatised, joined by blanks. */
  readonly sparse: string | undefined;
}

const LEXICAL_FIELDS = new Map(
  Object.entries({ '#': 'sv', '"': 'pr', '~': 'sg', '|': 'sn', '=': 'eq', '^': 'wp', '@': 'cs' }),
);
const NONE: readonly never[] = [];

/** The flat pass over a line's chunks: all that depends on the brackets, shifts and fields around a sign. */
class LineReader {
  private source = '';
  private context!: InlineContext;
  private readonly words = new Scratch<Word>();
  private readonly symbols = new Scratch<InlineSymbol>();
  private faults: Fault[] = [];
  private readonly balance = new Balance();
  /** The signs of the word being read. */
  private readonly signs = new Scratch<Writable<Sign>>();
  private wordStart = -1;
  private wordScript = UNDECLARED;
  private readonly shifts = new Shifts();
  private field: string | undefined;
  private braces = 0;
  private braceRole: Sign['role'] = 'determinative';
  private firstInBraces = false;

  /** Where the last sign or flag ended, and so where a missing bracket would close. */
  private lastEnd = 0;
  private chunkStart = 0;
  private glossEnd = 0;
  /** In a chunk with alternatives, the last square bracket: eBL repeats it in each, as in `š]e/t]u`. */
  private repeatable: string | undefined;
  private breakClosed = false;

  read(source: string, start: number, context: InlineContext): Inline {
    this.source = source;

    this.context = context;

    if (this.faults.length) this.faults = [];
    this.balance.reset(this.faults);
    this.shifts.reset(context.language);
    this.field = undefined;
    this.braces = this.glossEnd = this.lastEnd = 0;
    this.firstInBraces = this.breakClosed = false;
    let end = start;
    if (source.length > LIMITS.line) this.refuse('line', start, source.length);
    else end = this.readChunks(start);
    this.balance.finish(end);
    const faults = this.balance.causes(source);
    return {
      start,
      end,
      words: this.words.take(),
      symbols: this.symbols.take(),
      faults: faults.length ? faults : NONE,
    };
  }

  private refuse(what: 'line' | 'word', start: number, end: number): void {
    const message = `This ${what} is longer than ${LIMITS[what].toLocaleString('en')} characters, so it is not read.`;
    this.faults.push({ code: 'too-long', message, start, end });
  }

  private readChunks(start: number): number {
    const { source } = this;
    const overwriting = source.includes('°') && source.includes('\\');
    const mode = (overwriting ? Mode.Overwriting : 0) | (this.shifts.script.base === 'hit' ? Mode.Hittite : 0);
    let end = start;
    for (let at = start; at < source.length; at++) {
      if (isBlank(source.charCodeAt(at))) continue;
      end = chunkEnd(source, at);
      if (end - at <= LIMITS.word) this.readChunk(at, end, mode);
      else if (/^\([$#]/.test(source.slice(at, end))) this.symbols.push({ kind: 'remark', start: at, end });
      else this.refuse('word', at, end);
      at = end;
    }
    return end;
  }

  private readChunk(at: number, end: number, mode: number): void {
    if (this.context.lexical && end === at + 1 && LEXICAL_FIELDS.has(this.source[at]!)) {
      this.field = LEXICAL_FIELDS.get(this.source[at]!);
      this.symbols.push({ kind: 'field', start: at, end: at + 1 });
      return;
    }
    const { items, faults, hasAlternatives } = chunkAt(this.source, at, end, mode);
    this.repeatable = hasAlternatives ? '' : undefined;
    this.chunkStart = this.wordStart = at;
    for (const item of items) {
      if (item.kind === 'sign') this.readSign(item, at);
      else if (item.pair) this.readBracket(item, at, mode);
      else this.readSymbol(item, at);
    }

    if (this.braces && !/^[^{]*\}/.test(this.source.slice(end, end + LIMITS.word))) this.abandonBraces();
    this.endWord(end);
    if (!this.shifts.script.alphabetic) for (const fault of faults) this.add(shifted(fault, at));
  }

  /** The two loose ends of `a- -na` are one slip. */
  private add(fault: Fault): void {
    const before = this.faults.at(-1);
    const between =
      before?.code === 'dangling-joiner' && fault.code === before.code && this.source.slice(before.end, fault.start);
    if (between && !between.trim()) {
      const repair = { title: 'Join the two parts', start: before.end, end: fault.end, text: '' };
      const message = 'Two joiners follow each other, with a blank between them.';
      this.faults[this.faults.length - 1] = {
        code: 'doubled-joiner',
        message,
        start: before.start,
        end: fault.end,
        repair,
      };
    } else this.faults.push(fault);
  }

  private abandonBraces(): void {
    const first = this.signs.copy().findLast((sign) => sign.firstInBraces);
    this.balance.abandon(Pairs.brace, first?.end ?? this.lastEnd);
    this.braces = 0;
  }

  private readSign(item: Item, at: number): void {
    const form = item.form!;
    if (this.glossEnd > at && item.joiner === '' && this.signs.length) this.endWord(this.glossEnd);
    this.glossEnd = 0;
    const { signs } = this;
    let { kind } = form;
    let reading = form.lower;
    let role: Sign['role'] = 'syllable';
    if (signs.length === 0) this.wordScript = this.shifts.script;
    if (this.shifts.script.alphabetic && (kind === 'value' || kind === 'name')) {
      kind = 'letters';
      reading = form.letters;
    } else if (this.braces) role = this.braceRole;
    else if (
      kind === 'name' ||
      kind === 'compound' ||
      kind === 'listNumber' ||
      (kind === 'value' && this.shifts.underscored)
    ) {
      role = this.shifts.underscored ?? 'logogram';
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
      marks: item.marks | this.balance.marks,
      firstInBraces: this.firstInBraces,
    });
    this.firstInBraces = false;
    this.lastEnd = at + item.end;
  }

  private readSymbol(item: Item, at: number): void {
    const kind = item.kind as InlineSymbol['kind'];
    const start = at + item.start;
    const end = at + item.end;
    this.symbols.push({ kind, start, end });
    if (kind === 'flag') this.readFlag(item, start, end);
    else if (kind === 'shift') {
      if (this.shifts.shift(item.text.slice(1), this.balance.isOpen(Pairs.underscore))) return;
      this.faults.push({
        code: 'unknown-language',
        message: `${item.text} is not a language that ATF knows.`,
        start,
        end,
      });
    } else if (kind === 'field') this.field = /[a-z]+/.exec(item.text)?.[0];
    else if (kind === 'cell') this.field = undefined;
    else if (item.text === '\\' && this.balance.isOpen(Pairs.overwritten)) this.balance.marks &= ~Mark.Erased;
  }

  private readFlag(item: Item, start: number, end: number): void {
    this.lastEnd = end;
    const marks = this.signs.last?.marks ?? 0;
    if (!(item.marks & Mark.Damaged && marks & Mark.Broken)) return;
    const hash = { start: start + item.text.indexOf('#'), end: start + item.text.indexOf('#') + 1 };
    const message = 'A sign inside [ ] is broken away, so it cannot also be damaged (#).';
    this.faults.push({ code: 'damage-in-break', message, ...hash, repair: { title: 'Remove #', text: '', ...hash } });
  }

  private readBracket(item: Item, at: number, mode: number): void {
    const { balance } = this;
    const start = at + item.start;
    const end = at + item.end;
    let pair = item.pair!;
    let opens = item.kind === 'open';
    if (pair === Pairs.underscore || pair === Pairs.overwritten) {
      opens = !balance.isOpen(pair);
      if (pair === Pairs.overwritten && opens && !(mode & Mode.Overwriting && !this.touchesSign(start))) {
        this.symbols.push({ kind: 'flag', start, end });
        return;
      }
    } else if (!opens && pair.close.length === 2 && !balance.isOpen(pair)) {
      if (pair === Pairs.implied && balance.isOpen(Pairs.surrogate)) pair = Pairs.surrogate;
      else if (this.closeBoth(item.text, start)) return;
    }
    if (item.inSign) this.markCutSign(pair);
    if (pair === Pairs.broken && this.repeatable !== undefined) {
      const repeats = this.repeatable === item.text;
      this.repeatable = item.text;
      if (repeats) {
        this.symbols.push({ kind: opens ? 'open' : 'close', start, end });
        return;
      }
    }
    if (opens) this.open(pair, item.text, start, end);
    else this.close(pair, start, end);
  }

  private touchesSign(start: number): boolean {
    return this.signs.length > 0 && this.lastEnd === start;
  }

  /** `)>`, `}}` and their like are two brackets when the pair that they spell is not open. */
  private closeBoth(text: string, start: number): boolean {
    if (text.length !== 2 || text === '$>' || !this.balance.isOpen(bracketOf(text[0]!).pair)) return false;
    this.close(bracketOf(text[0]!).pair, start, start + 1);
    this.close(bracketOf(text[1]!).pair, start + 1, start + 2);
    return true;
  }

  private markCutSign(pair: Pair): void {
    const sign = this.signs.last;
    if (!sign) return;
    if (pair === Pairs.broken) sign.marks = (sign.marks & ~Mark.Broken) | Mark.PartlyBroken;
    else if (pair === Pairs.damaged) sign.marks |= Mark.Damaged;
    // A sign that is only partly supplied or removed is still there.
    else sign.marks &= ~pair.mark;
  }

  private open(pair: Pair, text: string, start: number, end: number): void {
    if (end > start) this.symbols.push({ kind: 'open', start, end });
    if (pair === Pairs.brace) {
      this.braceRole = text === '{+' ? 'complement' : 'determinative';
      this.firstInBraces = true;
      if (this.braces++) return;
    }
    // The lemmas belong to what a ditto stands for, not to the ditto.
    if (pair.mark & (Mark.Gloss | Mark.Surrogate)) this.endWord(start, pair === Pairs.surrogate);
    if (pair === Pairs.doubleBroken) {
      this.faults.push({ code: 'nested-bracket', message: '[ ] cannot open inside [ ].', start, end });
    }
    this.balance.opens(pair, start, end, Math.min(this.lastEnd, start));
    // In `3(diš udu` the parenthesis should have closed with its word.
    if (pair === Pairs.perhaps && this.touchesSign(start)) this.balance.qualifierEnd = chunkEnd(this.source, start);
    this.shifts.open(pair, this.context.alternate);
  }

  private close(pair: Pair, start: number, end: number): void {
    if (end > start) this.symbols.push({ kind: 'close', start, end });
    if (pair === Pairs.brace) {
      this.firstInBraces = false;
      if (this.braces && --this.braces) return;
    }
    if (this.balance.closes(pair, start, end, this.chunkStart)) this.shifts.close(pair);
    else if (pair === Pairs.broken && !this.breakClosed) this.reachBack(start);
    this.breakClosed ||= pair === Pairs.broken;
    if (pair.mark === Mark.Gloss) this.glossEnd = end;
  }

  /** Hittite editors let a break run on from the line before. */
  private reachBack(start: number): void {
    for (const signs of [...this.words.copy().map((word) => word.signs), this.signs.copy()]) {
      for (const sign of signs as Writable<Sign>[]) if (sign.end <= start) sign.marks |= Mark.Broken;
    }
  }

  private endWord(end: number, isDitto = false): void {
    const { wordScript, field } = this;
    if (this.signs.length) {
      const signs = this.signs.take();
      if (signs.length > 1) {
        joinDeterminatives(signs);
        if (signs[0]!.role === 'logogram' && signs[0]!.reading.length < 3) readCapitalInitial(signs, wordScript);
        if (wordScript.base === 'hit') readAkkadograms(signs);
      }
      const { sparse } = this.context;
      const absent = isDitto || signs.every(isRemoved);
      const lemmatisable = !absent && (sparse === undefined || sparse.includes(field ?? 'wp'));
      this.words.push({ start: this.wordStart, end, signs, language: wordScript.tag, field, lemmatisable });
    }
    this.wordStart = end;
  }
}

function isRemoved(sign: Sign): boolean {
  return (sign.marks & Mark.Removed) !== 0;
}

function shifted(fault: Fault, by: number): Fault {
  const { repair } = fault;
  const moved = { ...fault, start: fault.start + by, end: fault.end + by };
  return repair ? { ...moved, repair: { ...repair, start: repair.start + by, end: repair.end + by } } : moved;
}

const reader = new LineReader();

/** Reads a line's content, from an offset to its end. */
export function readInline(source: string, start: number, context: InlineContext): Inline {
  return reader.read(source, start, context);
}
