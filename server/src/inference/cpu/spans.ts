/** Lists, for the attention kernel, the tokens that each row attends to. Each function gives the address of the rows' spans. */
import type { Architecture } from '../checkpoint/config';
import type { Stack } from '../graph/parts';
import { decoderBucket, encoderBucket } from '../graph/positions';
import type { Decodable, Path } from '../network/network';
import { SPAN } from './kernels/attention';
import type { Workspace } from './workspace';

export class Spans {
  /** The heads' biases for each offset from −`reach` up to `reach`. The decoder's are those of as many tokens back. */
  private tables = { encoder: new Float32Array(), decoder: new Float32Array() };
  private reach = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly architecture: Architecture,
    private readonly biases: Readonly<Record<Stack, Float32Array>>,
  ) {}

  /** Each token attends to its line. Their rows lie from `address` on. */
  withinLines(lengths: readonly number[], rows: number, address: number, rowBytes: number): number {
    const biases = this.biasesOf('encoder', Math.max(...lengths));
    const [spans, list] = this.allocate(rows, rows);
    const { integers } = this.workspace;
    let row = 0;
    for (const length of lengths) {
      const first = list + row;
      for (let query = 0; query < length; query++, row++) {
        integers[list + row] = address + row * rowBytes;
        this.set(
          spans,
          row,
          first,
          query === 0 ? length : 0,
          first + length,
          biases - 4 * this.architecture.heads * query,
        );
      }
    }
    return spans;
  }

  /** Each beam attends to its own tokens, the newest first. */
  toPast(lines: readonly Decodable[], rows: number): number {
    const { workspace } = this;
    const longest = lines.reduce((most, { steps }) => Math.max(most, steps + 1), 0);
    const biases = this.biasesOf('decoder', longest);
    let [spans, at] = this.allocate(rows, rows * longest);
    const { integers } = workspace;
    let row = 0;
    for (const { beams } of lines)
      for (const beam of beams) {
        const first = at;
        for (let path: Path | undefined = beam; path; path = path.parent)
          integers[at++] = workspace.addressOf(path.slot);
        this.set(spans, row++, first, beam === beams[0] ? at - first : 0, at, biases);
      }
    return spans;
  }

  /** A line's beams all attend to its source, with no bias. */
  toSources(lines: readonly Decodable[], rows: number): number {
    const { workspace } = this;
    const longest = lines.reduce((most, { source }) => Math.max(most, source.length), 0);
    const zeros = workspace.allocate(4 * longest * this.architecture.heads);
    workspace.floatsAt(zeros, longest * this.architecture.heads).fill(0);
    let [spans, at] = this.allocate(rows, lines.length * longest);
    const { integers } = workspace;
    let row = 0;
    for (const { beams, source } of lines) {
      for (let token = 0; token < source.length; token++) integers[at++] = workspace.addressOf(source[token]!);
      for (let beam = 0; beam < beams.length; beam++)
        this.set(spans, row++, at - source.length, beam === 0 ? source.length : 0, at, zeros);
    }
    return spans;
  }

  /** Gives the address of the spans, and the index of the list among the integers. */
  private allocate(rows: number, tokens: number): [number, number] {
    return [this.workspace.allocate(4 * SPAN.length * rows), this.workspace.allocate(4 * tokens) / 4];
  }

  private set(spans: number, row: number, first: number, cold: number, last: number, bias: number): void {
    const { integers } = this.workspace;
    const at = spans / 4 + SPAN.length * row;
    integers[at] = 4 * first;
    integers[at + 1] = 4 * (first + cold);
    integers[at + 2] = 4 * last;
    integers[at + 3] = bias;
  }

  /** The address of the biases for an offset of 0, among those up to `reach` either way. */
  private biasesOf(stack: Stack, reach: number): number {
    const { architecture, workspace } = this;
    const { heads } = architecture;
    if (reach > this.reach) {
      this.reach = 2 * reach;
      const tableOf = (biases: Float32Array, bucketOf: (offset: number) => number) => {
        const table = new Float32Array(2 * this.reach * heads);
        for (let at = 0; at < 2 * this.reach; at++) {
          const start = heads * bucketOf(at - this.reach);
          table.set(biases.subarray(start, start + heads), heads * at);
        }
        return table;
      };
      this.tables = {
        encoder: tableOf(this.biases.encoder, (offset) => encoderBucket(architecture, offset)),
        decoder: tableOf(this.biases.decoder, (offset) => decoderBucket(architecture, Math.abs(offset))),
      };
    }
    const address = workspace.allocate(8 * reach * heads);
    const wanted = this.tables[stack].subarray((this.reach - reach) * heads, (this.reach + reach) * heads);
    workspace.floats.set(wanted, address / 4);
    return address + 4 * reach * heads;
  }
}
