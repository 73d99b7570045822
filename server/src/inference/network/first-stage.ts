import { free, type Session } from '../runtime';
import type { Embeddings } from './embeddings';

/** The commonest tokens come early, and few others are worth their memory. */
const MOST_FLOATS = 2e6;

/** The decoder's first queries, keys and values depend on the token alone, so they are worked out once for each. */
export class FirstStage {
  private readonly known = new Map<number, Float32Array>();

  constructor(
    private readonly session: Session,
    private readonly embeddings: Embeddings,
    private readonly width: number,
  ) {}

  /** Writes a row for each token into `target`. */
  async project(tokens: readonly number[], target: Float32Array): Promise<void> {
    const { known, width } = this;
    const missing = [...new Set(tokens.filter((token) => !known.has(token)))];
    const outputs = missing.length > 0 ? await this.session.run({ rows: this.embeddings.of(missing) }) : undefined;
    const fresh = (at: number) => (outputs!.projected!.data as Float32Array).subarray(at * width, (at + 1) * width);
    for (const [row, token] of tokens.entries())
      target.set(known.get(token) ?? fresh(missing.indexOf(token)), row * width);
    for (const [at, token] of missing.entries())
      if (known.size * width < MOST_FLOATS) known.set(token, fresh(at).slice());
    if (outputs) free(outputs.projected!);
  }
}
