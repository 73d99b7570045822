import { Graph } from '../graph/graph';
import { openSession, type Runtime, type Session, type Tensor } from '../runtime';
import { Slots } from './network';

const FIRST_CAPACITY = 64;

/** Rows of keys and values, each in a numbered slot until it is released. Slot 0 is all zeros, for padding. */
export abstract class Store {
  tensor: Tensor;
  readonly slots = new Slots();

  constructor(
    protected readonly runtime: Runtime,
    protected readonly width: number,
  ) {
    this.tensor = this.zeros(FIRST_CAPACITY);
  }

  /** Takes the rows over, and gives their slots. */
  async add(rows: Tensor): Promise<number[]> {
    const slots = this.slots.take(rows.dims[0]!);
    const { end } = this.slots;
    const capacity = this.tensor.dims[0]!;
    await this.write(rows, slots, end > capacity ? Math.max(end, 2 * capacity) : capacity);
    return slots;
  }

  protected zeros(rows: number): Tensor {
    return new this.runtime.Tensor(new Float32Array(rows * this.width), [rows, this.width]);
  }

  protected abstract write(rows: Tensor, slots: readonly number[], capacity: number): Promise<void>;
}

/** The binding can keep a tensor on no device but WebGPU, so the others read theirs from here. */
export class HostStore extends Store {
  protected async write(rows: Tensor, slots: readonly number[], capacity: number): Promise<void> {
    const { width } = this;
    if (capacity > this.tensor.dims[0]!) {
      const old = this.tensor.data as Float32Array;
      this.tensor = this.zeros(capacity);
      (this.tensor.data as Float32Array).set(old);
    }
    const [from, to] = [rows.data as Float32Array, this.tensor.data as Float32Array];
    for (let row = 0; row < slots.length; row++)
      to.set(from.subarray(row * width, (row + 1) * width), slots[row]! * width);
  }
}

/** The rows never leave the GPU: a small graph there makes the next store out of the last one and the new rows. */
export class DeviceStore extends Store {
  private session: Session | undefined;

  protected async write(rows: Tensor, slots: readonly number[], capacity: number): Promise<void> {
    this.session ??= await openSession(this.runtime, writerGraph(), { device: 'webgpu', kept: 'memory' });
    const old = this.tensor;
    const before = old.dims[0]!;
    const order = new Int32Array(capacity).map((_, slot) => (slot < before ? slot : 0));
    for (const [row, slot] of slots.entries()) order[slot] = before + row;
    this.tensor = (await this.session.run({ old, rows, order: new this.runtime.Tensor(order) })).memory!;
    old.dispose();
    rows.dispose();
  }
}

function writerGraph(): Uint8Array {
  const graph = new Graph();
  const both = graph.op('Concat', [graph.input('old', 'float32'), graph.input('rows', 'float32')], { axis: 0 });
  graph.output('memory', 'float32', graph.op('Gather', [both, graph.input('order', 'int32')]));
  return graph.finish();
}
