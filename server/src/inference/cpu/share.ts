import type { Compiled } from '../compile';
import { type NativeSession, openNativeSession, type Runtime } from '../runtime';
import { attentionKernel, partsKernel } from './kernels/attention';
import { joinKernel } from './kernels/join';
import { layerKernels } from './kernels/layers';
import type { Kernel } from './kernels/wasm';
import type { CpuPlan } from './plan';
import { type Field, placeOf } from './workspace';

export const STEPS = ['multiply', 'normalise', 'activate', 'gather', 'accumulate', 'split', 'attend'] as const;
export type Step = (typeof STEPS)[number];

/** One thread's share of the work: some of the rows in each kernel, and some of the columns in each product. */
export class Share {
  readonly steps: Readonly<Record<Step, Kernel>>;
  private readonly sessions: (NativeSession | undefined)[] = [];
  private readonly integers: boolean;
  private readonly join: Kernel;
  /** It is emptied whenever memory that is not shared grows. */
  private frames = new Int32Array();

  static async open(
    runtime: Runtime,
    compiled: Compiled,
    plan: CpuPlan,
    memory: WebAssembly.Memory,
    thread: number,
  ): Promise<Share> {
    const share = new Share(runtime, compiled, plan, memory, thread);
    for (const { slices } of plan.products) {
      const graph = slices[thread]?.graph;
      share.sessions.push(graph && (await openNativeSession(runtime, graph, compiled.weights)));
    }
    return share;
  }

  private constructor(
    private readonly runtime: Runtime,
    { architecture, status }: Compiled,
    private readonly plan: CpuPlan,
    private readonly memory: WebAssembly.Memory,
    private readonly thread: number,
  ) {
    this.integers = status.precision === 'int8';
    const site = { memory, thread, integers: this.integers };
    this.join = joinKernel(site);
    this.steps = {
      multiply: (product) => this.multiply(product!),
      ...layerKernels(site, architecture),
      split: partsKernel(site, architecture),
      attend: attentionKernel(site, architecture),
    };
  }

  /** From the frame's inputs to its outputs. */
  private multiply(product: number): void {
    const session = this.sessions[product];
    if (!session) return;
    const { Tensor } = this.runtime;
    const { inputs, outputs, slices } = this.plan.products[product]!;
    const { start, width } = slices[this.thread]!;
    const field = (name: Field) => this.frames[placeOf(name, this.thread)]!;
    if (this.frames.length === 0) this.frames = new Int32Array(this.memory.buffer);
    const rows = field('rows');
    const address = width === outputs ? field('outputs') : field('slices') + 4 * rows * start;
    // Growing by nothing shows this thread the memory that another has added.
    if (address + 4 * rows * width > this.memory.buffer.byteLength) this.memory.grow(0);
    const { buffer } = this.memory;
    const [Inputs, Outputs] = this.integers ? [Uint8Array, Int32Array] : [Float32Array, Float32Array];
    const from = new Tensor(new Inputs(buffer, field('inputs'), rows * inputs) as Uint8Array, [rows, inputs]);
    const to = new Tensor(new Outputs(buffer, address, rows * width) as Int32Array, [rows, width]);
    const result = session.run({ inputs: from }, { outputs: to }, {});
    // The binding hands back a copy as well. Left to the garbage collector, these would push the weights out of the cache.
    const copy = (result.outputs!.data as Int32Array<ArrayBuffer>).buffer;
    if (copy !== buffer) copy.transfer(0);
    if (width < outputs) this.join(address, 4 * width, field('outputs') + 4 * start, 4 * outputs);
  }

  close(): void {
    for (const session of this.sessions) session?.dispose();
  }
}
