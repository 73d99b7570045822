import { EmbeddedActionsParser, type IToken } from 'chevrotain';
import * as T from './tokens';

/** A sign as written: its body, then its modifiers, qualifiers, flags and closing brackets in any order. */
export interface WrittenSign {
  readonly body: IToken;
  readonly tail: IToken[];
}

export type Element = WrittenSign | IToken;

const BODIES = [T.Grapheme, T.Numeral, T.Compound, T.BareCompound, T.Gap, T.Punctuation];
const TAILS = [T.Flags, T.Qualifier, T.Modifier];

/** Every token has a place in the grammar, so parsing cannot fail: what stands in the wrong place is judged later. */
class ChunkParser extends EmbeddedActionsParser {
  private readonly anyOf = (types: typeof T.TOKENS): { ALT: () => IToken }[] =>
    types.map((type) => ({ ALT: () => this.CONSUME(type) }));
  private readonly bodies = this.anyOf(BODIES);
  private readonly tails = this.anyOf(TAILS);
  private readonly others = this.anyOf(T.TOKENS.filter((type) => !BODIES.includes(type)));
  private readonly elements: { ALT: () => Element }[] = [
    { ALT: () => this.SUBRULE(this.sign) },
    { ALT: () => this.OR2(this.others) },
  ];

  readonly chunk = this.RULE('chunk', (): Element[] => {
    const elements: Element[] = [];
    this.MANY(() => elements.push(this.OR(this.elements)));
    return elements;
  });

  private readonly sign = this.RULE('sign', (): WrittenSign => {
    const body = this.OR(this.bodies);
    const tail: IToken[] = [];
    this.MANY(() => tail.push(this.OR2(this.tails)));
    return { body, tail };
  });

  constructor() {
    super(T.TOKENS, { maxLookahead: 1, skipValidations: true });
    this.performSelfAnalysis();
  }
}

let parser: ChunkParser | undefined;

/** Parses a chunk: a run of a line with no blank in it, but for those in a remark. */
export function elementsOf(chunk: string, mode: number): Element[] {
  parser ??= new ChunkParser();
  parser.input = T.tokenise(chunk, mode);
  return parser.chunk();
}
