import { LIMITS } from '../limits';
import { type Fault, type Inline, type InlineSymbol, Mark } from '../tree';
import { Balance } from './balance';
import { chunkEnd, isBlank } from './blanks';
import { bracketOf, type Pair, Pairs } from './brackets';
import type { Item } from './chunk';
import { chunkAt } from './chunk-table';
import { addChunkFault, damageInBreak, tooLong } from './line-faults';
import { Scratch } from './scratch';
import { Shifts } from './shifts';
import { Mode } from './tokens';
import { WordBuilder } from './words';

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
  private readonly symbols = new Scratch<InlineSymbol>();
  private faults: Fault[] = [];
  private readonly balance = new Balance();
  private readonly shifts = new Shifts();
  private readonly words = new WordBuilder(this.shifts);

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
    this.words.reset(context.sparse);
    this.glossEnd = this.lastEnd = 0;
    this.breakClosed = false;
    let end = start;
    if (source.length > LIMITS.line) this.faults.push(tooLong('line', start, source.length));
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
      else this.faults.push(tooLong('word', at, end));
      at = end;
    }
    return end;
  }

  private readChunk(at: number, end: number, mode: number): void {
    if (this.context.lexical && end === at + 1 && LEXICAL_FIELDS.has(this.source[at]!)) {
      this.words.field = LEXICAL_FIELDS.get(this.source[at]!);
      this.symbols.push({ kind: 'field', start: at, end: at + 1 });
      return;
    }
    const { items, faults, hasAlternatives } = chunkAt(this.source, at, end, mode);
    this.repeatable = hasAlternatives ? '' : undefined;
    this.chunkStart = this.words.start = at;
    for (let next = 0; next < items.length; next++) {
      const item = items[next]!;
      if (item.kind === 'sign') this.readSign(item, at);
      else if (item.pair) this.readBracket(item, at, mode);
      else this.readSymbol(item, at);
    }
    if (this.words.braces && !/^[^{]*\}/.test(this.source.slice(end, end + LIMITS.word))) this.abandonBraces();
    this.words.endWord(end);
    if (faults.length && !this.shifts.script.alphabetic)
      for (const fault of faults) addChunkFault(this.faults, fault, at, this.source);
  }

  private abandonBraces(): void {
    const first = this.words.signs.copy().findLast((sign) => sign.firstInBraces);
    this.balance.abandon(Pairs.brace, first?.end ?? this.lastEnd);
    this.words.braces = 0;
  }

  private readSign(item: Item, at: number): void {
    if (this.glossEnd > at && item.joiner === '' && this.words.signs.length) this.words.endWord(this.glossEnd);
    this.glossEnd = 0;
    this.words.add(item, at, this.balance.marks);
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
    } else if (kind === 'field') this.words.field = /[a-z]+/.exec(item.text)?.[0];
    else if (kind === 'cell') this.words.field = undefined;
    else if (item.text === '\\' && this.balance.isOpen(Pairs.overwritten)) this.balance.marks &= ~Mark.Erased;
  }

  private readFlag(item: Item, start: number, end: number): void {
    this.lastEnd = end;
    const marks = this.words.signs.last?.marks ?? 0;
    if (item.marks & Mark.Damaged && marks & Mark.Broken)
      this.faults.push(damageInBreak(start + item.text.indexOf('#')));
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
    if (item.inSign) this.words.cutSign(pair);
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
    return this.words.signs.length > 0 && this.lastEnd === start;
  }

  /** `)>`, `}}` and their like are two brackets when the pair that they spell is not open. */
  private closeBoth(text: string, start: number): boolean {
    if (text.length !== 2 || text === '$>' || !this.balance.isOpen(bracketOf(text[0]!).pair)) return false;
    this.close(bracketOf(text[0]!).pair, start, start + 1);
    this.close(bracketOf(text[1]!).pair, start + 1, start + 2);
    return true;
  }

  private open(pair: Pair, text: string, start: number, end: number): void {
    if (end > start) this.symbols.push({ kind: 'open', start, end });
    if (pair === Pairs.brace && this.words.openBrace(text)) return;
    // The lemmas belong to what a ditto stands for, not to the ditto.
    if (pair.mark & (Mark.Gloss | Mark.Surrogate)) this.words.endWord(start, pair === Pairs.surrogate);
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
    if (pair === Pairs.brace && this.words.closeBrace()) return;
    if (this.balance.closes(pair, start, end, this.chunkStart)) this.shifts.close(pair);
    else if (pair === Pairs.broken && !this.breakClosed) this.words.breakUpTo(start);
    this.breakClosed ||= pair === Pairs.broken;
    if (pair.mark === Mark.Gloss) this.glossEnd = end;
  }
}

const reader = new LineReader();

/** Reads a line's content, from an offset to its end. */
export function readInline(source: string, start: number, context: InlineContext): Inline {
  return reader.read(source, start, context);
}
