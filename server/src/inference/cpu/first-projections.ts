/** The commonest tokens come early, and few others are worth their memory. */
const MOST_BYTES = 5e6;

/** A stack's first queries, keys and values depend on the token alone, so they are worked out once for each. */
export class FirstProjections {
  private readonly known = new Map<number, Uint8Array>();

  constructor(private readonly rowBytes: number) {}

  /** Writes a row for each token into `rows`, where `project` writes those of the tokens that it is given. */
  write(tokens: readonly number[], rows: Uint8Array, project: (tokens: number[]) => void): void {
    const { known, rowBytes } = this;
    const missing = [...new Set(tokens.filter((token) => !known.has(token)))];
    if (missing.length > 0) project(missing);
    const fresh = rows.slice(0, missing.length * rowBytes);
    for (const [at, token] of missing.entries()) known.set(token, fresh.subarray(at * rowBytes, (at + 1) * rowBytes));
    for (let row = 0; row < tokens.length; row++) rows.set(known.get(tokens[row]!)!, row * rowBytes);
    if (known.size * rowBytes > MOST_BYTES) for (const token of missing) known.delete(token);
  }
}
