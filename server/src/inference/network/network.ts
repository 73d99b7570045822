/** A token that has been chosen. Its slot holds its keys and values once it has been fed to the decoder. */
export interface Path {
  readonly token: number;
  readonly parent: Path | undefined;
  slot: number;
}

export interface Decodable {
  /** The slots of the encoder's rows. */
  readonly source: readonly number[];
  readonly beams: readonly Path[];
  /** How many tokens each beam has before its last. */
  readonly steps: number;
}

/** A step's outcome for one beam: its best tokens, and perhaps some more, in no order. */
export interface Ranking {
  readonly tokens: ArrayLike<number>;
  readonly logits: ArrayLike<number>;
  /** What a logit exceeds its log-probability by. */
  readonly normaliser: number;
}

/** T5 on a device, with the keys and values of the lines in progress. None is ever reordered: beams point at slots. */
export interface Network {
  readonly sourceSlots: Slots;
  readonly pastSlots: Slots;
  /** What a token's keys and values take, for all the decoder's layers. */
  readonly slotBytes: number;
  /** Reads the lines, and gives the slot of each token in turn. */
  encode(lines: readonly (readonly number[])[]): Promise<number[]>;
  /** Feeds the decoder the last token of every beam, and ranks at least `count` tokens for each. */
  step(lines: readonly Decodable[], count: number): Promise<Ranking[]>;
  close(): Promise<void>;
}

/** Hands out the numbers of a store's rows, from 1 up, and those that were released first. */
export class Slots {
  /** One more than the highest so far. */
  end = 1;
  private readonly free: number[] = [];

  take(count: number): number[] {
    const slots = [];
    while (slots.length < count) slots.push(this.free.pop() ?? this.end++);
    return slots;
  }

  release(slot: number): void {
    this.free.push(slot);
  }
}
