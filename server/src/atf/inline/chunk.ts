import type { IToken } from 'chevrotain';
import type { Fault, InlineSymbol, Sign } from '../tree';
import { BRACKET_LOOKALIKES, bracketOf, type Pair, Pairs } from './brackets';
import { chunkFaults } from './faults';
import { type Element, elementsOf, type WrittenSign } from './grammar';
import { formOf, marksOf, qualifierOf, type SignForm } from './signs';
import * as T from './tokens';

/** One shape for all kinds keeps the pass over a line's items fast. Offsets count from the start of the chunk. */
export class Item {
  text = '';
  form: SignForm | undefined = undefined;
  joiner: Sign['joiner'] = '';
  qualifier: string | undefined = undefined;
  modifiers = '';
  marks = 0;
  pair: Pair | undefined = undefined;
  /** Of a bracket: it falls inside the sign before. */
  inSign = false;

  constructor(
    public kind: 'sign' | InlineSymbol['kind'],
    readonly start: number,
    public end: number,
  ) {}

  static moved(item: Item, by: number): Item {
    const moved = new Item(item.kind, item.start + by, item.end + by);
    moved.text = item.text;
    moved.form = item.form;
    moved.joiner = item.joiner;
    moved.qualifier = item.qualifier;
    moved.modifiers = item.modifiers;
    moved.marks = item.marks;
    moved.pair = item.pair;
    moved.inSign = item.inSign;
    return moved;
  }
}

export interface Chunk {
  readonly text: string;
  readonly mode: number;
  readonly items: readonly Item[];
  readonly faults: readonly Fault[];
  readonly hasAlternatives: boolean;
  /** It is signs with their flags and brackets, and has no fault. */
  readonly plain: boolean;
}

const JOINERS = new Map<string, Sign['joiner']>([
  ['—', '--'],
  ['˽', '--'],
  ...[...'–‐‑−'].map((dash) => [dash, '-'] as const),
]);
const SYMBOLS = new Map([
  [T.Remark, 'remark'],
  [T.OpenRemark, 'remark'],
  [T.Shift, 'shift'],
  [T.Field, 'field'],
  [T.Cell, 'cell'],
  [T.Note, 'note'],
  [T.Wrap, 'punctuation'],
] as const);
const INNER_BRACKETS = new RegExp(`[[\\]⸢⸣<>()${[...BRACKET_LOOKALIKES.keys()].join('')}]`, 'g');
const OUTER_BRACKETS = /[[\]⸢⸣]/g;

function itemOf(kind: Item['kind'], text: string, start: number): Item {
  const item = new Item(kind, start, start + text.length);
  item.text = text;
  return item;
}

function bracket(text: string, start: number): Item {
  const { pair, opens } = bracketOf(text);
  const item = itemOf(opens ? 'open' : 'close', text, start);
  item.pair = pair;
  return item;
}

class ChunkReader {
  readonly items: Item[] = [];
  private joiner: Sign['joiner'] = '';
  /** The sign that a flag or qualifier belongs to, even across a closing bracket. */
  private sign: Item | undefined;

  read(element: Element): void {
    if ('body' in element) this.readSign(element);
    else if (element.tokenType === T.Joiner) this.readJoiner(element);
    else if (element.tokenType === T.Bracket) this.readBracket(element);
    else if (element.tokenType === T.Raised) this.readRaised(element);
    else {
      const kind = SYMBOLS.get(element.tokenType);
      if (kind) this.items.push(itemOf(kind, element.image, element.startOffset));
      else this.readTail(element);
    }
  }

  private readJoiner({ image, startOffset }: IToken): void {
    if (image === ',' && startOffset === 0) this.items.push(itemOf('field', image, 0));
    this.joiner ||= JOINERS.get(image) ?? (image as Sign['joiner']);
    this.sign = undefined;
  }

  private readBracket({ image, startOffset }: IToken): void {
    const item = bracket(image, startOffset);
    if (image === '<(' && this.sign) item.pair = Pairs.surrogate;
    this.items.push(item);
  }

  private readRaised(token: IToken): void {
    const edge = (text: string, at: number): void => {
      const item = bracket(text, at);
      item.end = at;
      this.items.push(item);
    };
    edge('{', token.startOffset);
    this.readSign({ body: token, tail: [] });
    edge('}', token.startOffset + token.image.length);
  }

  private readSign({ body, tail }: WrittenSign): void {
    const isSign = body.tokenType !== T.Punctuation;
    const item = itemOf(isSign ? 'sign' : 'punctuation', body.image, body.startOffset);
    this.items.push(item);
    this.sign = item;
    if (isSign) {
      item.form = formOf(body);
      item.modifiers = item.form.variant;
      item.joiner = this.joiner;
      if (body.tokenType !== T.Gap)
        this.readInner(body, body.tokenType === T.Grapheme ? INNER_BRACKETS : OUTER_BRACKETS);
      if (item.form.kind === 'compound') item.marks = marksOf(body.image);
    }
    this.joiner = '';
    for (const token of tail) this.readTail(token);
  }

  private readInner({ image, startOffset }: IToken, brackets: RegExp): void {
    if (image.length < 3) return;
    for (let found = brackets.exec(image); found; found = brackets.exec(image)) {
      const item = bracket(found[0], startOffset + found.index);
      item.inSign = true;
      this.items.push(item);
    }
  }

  private readTail(token: IToken): void {
    const { tokenType, image, startOffset } = token;
    if (tokenType === T.Flags) {
      const flag = itemOf('flag', image, startOffset);
      if (this.sign) this.sign.marks |= flag.marks = marksOf(image);
      this.items.push(flag);
    } else if (tokenType === T.Qualifier) {
      this.readInner(token, OUTER_BRACKETS);
      if (!this.sign) return;
      const corrects = this.items.at(-1)!.text.endsWith('!');
      const isNumber = this.sign.form?.kind === 'number';
      // What corrects a number is another number, not its unit.
      if (!(isNumber && corrects && /^\(\d/.test(image))) this.sign.qualifier ??= qualifierOf(image, isNumber);
      this.sign.end = startOffset + image.length;
    } else if (tokenType === T.Modifier && this.sign) {
      this.sign.modifiers += image;
      this.sign.end = startOffset + image.length;
    }
  }
}

export const NO_FAULTS: readonly Fault[] = [];

const PLAIN_KINDS = new Set(['sign', 'flag', 'open', 'close']);

export function readChunk(text: string, mode: number): Chunk {
  const elements = elementsOf(text, mode);
  const reader = new ChunkReader();
  for (const element of elements) reader.read(element);
  const faults = chunkFaults(elements);
  const items = reader.items.slice();
  const hasAlternatives = items.some(({ joiner }) => joiner === '/');
  const plain =
    faults.length === 0 &&
    items.some(({ kind }) => kind === 'sign') &&
    items.every(({ kind }) => PLAIN_KINDS.has(kind));
  return { text, mode, items, faults: faults.length ? faults : NO_FAULTS, hasAlternatives, plain };
}
