import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Compiled } from '../compile';
import type { Place } from '../graph/graph';
import { mapParts, type Parts } from '../graph/parts';
import { openSession, type Runtime, type Session } from '../runtime';
import type { CpuPlan, FeedForward } from './plan';
import type { PlannedProduct } from './product-graphs';
import type { Frame, Workspace } from './workspace';

export interface Product extends Omit<PlannedProduct, 'scales'> {
  /** The address of its column scales. */
  readonly scales: number;
}

/** onnxruntime's share of the work on the CPU. It reads and writes the kernels' memory. */
export class Products {
  /** A norm is the address of its gains. */
  readonly parts: Parts<number, Product, FeedForward<number, Product>>;
  private readonly sessions = new Map<Product, Session | undefined>();

  constructor(
    private readonly runtime: Runtime,
    private readonly compiled: Compiled,
    plan: CpuPlan,
    private readonly workspace: Workspace,
  ) {
    const file = openSync(join(compiled.weights, compiled.embeddings.location), 'r');
    const load = ({ offset, length }: Place) => {
      const address = workspace.allocate(length);
      readSync(file, workspace.bytes, address, length, offset);
      return address;
    };
    const matrix = (planned: PlannedProduct) => {
      const product = { ...planned, scales: planned.scales ? load(planned.scales) : 0 };
      this.sessions.set(product, undefined);
      return product;
    };
    this.parts = mapParts(plan.parts, {
      norm: load,
      matrix,
      feedForward: ({ norm, products }) => ({ norm: load(norm), products: products.map(matrix) }),
    });
    closeSync(file);
  }

  async open(threads: number): Promise<void> {
    const placement = { device: 'cpu', threads, folder: this.compiled.weights } as const;
    for (const product of this.sessions.keys())
      this.sessions.set(product, await openSession(this.runtime, product.graph, placement));
  }

  /** From the frame's inputs to its outputs. */
  async multiply(product: Product, { rows, inputs, outputs }: Frame): Promise<void> {
    const { Tensor } = this.runtime;
    const { buffer } = this.workspace.bytes;
    const [Inputs, Outputs] = product.scales ? [Uint8Array, Int32Array] : [Float32Array, Float32Array];
    const from = new Tensor(new Inputs(buffer, inputs, rows * product.inputs) as Uint8Array, [rows, product.inputs]);
    const to = new Tensor(new Outputs(buffer, outputs, rows * product.outputs) as Int32Array, [rows, product.outputs]);
    const result = await this.sessions.get(product)!.run({ inputs: from }, { outputs: to });
    // The binding hands back a copy as well. Left to the garbage collector, these would push the weights out of the cache.
    const copy = (result.outputs!.data as Int32Array<ArrayBuffer>).buffer;
    if (copy !== buffer) copy.transfer(0);
  }

  async close(): Promise<void> {
    for (const session of this.sessions.values()) await session?.release();
  }
}
