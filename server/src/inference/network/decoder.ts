import type { Tensor } from '../runtime';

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

/** A step's outcome: for each beam in turn, `count` tokens, best first. */
export interface Ranking {
  readonly count: number;
  readonly tokens: Int32Array;
  readonly logits: Float32Array;
  /** For each beam, the probability of its best token. */
  readonly peaks: Float32Array;
}

/** The decoder, with the keys and values of the lines in progress. No cache is ever reordered: beams point at slots. */
export interface Decoder {
  readonly sourceSlots: Slots;
  readonly pastSlots: Slots;
  /** Takes over the encoder's rows, and gives their slots. */
  keep(rows: Tensor): Promise<number[]>;
  /** Feeds the decoder the last token of every beam. */
  step(lines: readonly Decodable[], count: number): Promise<Ranking>;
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

export function rankingOf({ candidates, logits, peak }: Readonly<Record<string, Tensor>>): Ranking {
  return {
    count: candidates!.dims[1]!,
    tokens: candidates!.data as Int32Array,
    logits: logits!.data as Float32Array,
    peaks: peak!.data as Float32Array,
  };
}
