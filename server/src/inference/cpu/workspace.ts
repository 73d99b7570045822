import { Slots } from '../network/network';

const PAGE = 1 << 16;
const CACHE_LINE = 64;

const MOST_PAGES = 1 << 16;

/**
 * What each thread's kernels find at the start of the memory: how many rows there are, which of them are its own, and
 * where each buffer lies. The `stream` is the residual one. A product takes `inputs`, which have `scales`, and gives
 * `outputs`, by way of `slices` if threads share it. Attention reads `parts`. Only `spare` is not shared.
 */
const FRAME = ['rows', 'first', 'last', 'stream', 'inputs', 'scales', 'slices', 'outputs', 'parts', 'spare'] as const;
export type Field = (typeof FRAME)[number];

/** Where a field is, in words. */
export function placeOf(field: Field, thread: number): number {
  return thread * FRAME.length + FRAME.indexOf(field);
}

export interface Frame extends Readonly<Record<Exclude<Field, 'first' | 'last'>, number>> {
  readonly spareBytes: number;
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
}

/** The kernels' memory: what lasts, then the slots of keys and values, then the buffers of one pass. Addresses are in bytes. */
export class Workspace {
  readonly memory: WebAssembly.Memory;
  readonly slots = new Slots();
  /** These three are replaced whenever the memory grows. */
  bytes = new Uint8Array();
  floats = new Float32Array();
  integers = new Int32Array();
  private readonly stride: number;
  private firstSlot = 0;
  private end = 0;

  constructor(
    readonly slotBytes: number,
    private readonly threads: number,
  ) {
    this.memory = new WebAssembly.Memory({ initial: 0, maximum: MOST_PAGES, shared: threads > 1 });
    this.allocate(4 * FRAME.length * threads);
    // Slots whose size is a power of two would all compete for the same lines of the processor's cache.
    this.stride = CACHE_LINE * (Math.ceil(slotBytes / CACHE_LINE) | 1);
  }

  /** Room that lasts until the next pass, or for good if none has begun. */
  allocate(bytes: number): number {
    const address = this.end;
    this.end += aligned(bytes);
    // A kernel may read a little past its buffer. A page costs nothing until it is touched, whereas growing does.
    const missing = this.end + PAGE - this.bytes.length;
    if (missing > 0) {
      this.memory.grow(Math.ceil(missing / PAGE) + 256);
      this.bytes = new Uint8Array(this.memory.buffer);
      this.floats = new Float32Array(this.memory.buffer);
      this.integers = new Int32Array(this.memory.buffer);
    }
    return address;
  }

  /** Gives up the last pass's room. The slots that this one fills must have been taken. */
  begin(): void {
    this.firstSlot ||= this.end;
    this.end = this.addressOf(this.slots.end);
  }

  /** Shares the rows out among the threads. */
  show(frame: Frame): void {
    const { threads } = this;
    for (let thread = 0; thread < threads; thread++) {
      const first = Math.ceil((frame.rows * thread) / threads);
      const last = Math.ceil((frame.rows * (thread + 1)) / threads);
      const own = { ...frame, first, last, spare: frame.spare + thread * frame.spareBytes };
      for (const field of FRAME) this.integers[placeOf(field, thread)] = own[field];
    }
  }

  addressOf(slot: number): number {
    return this.firstSlot + (slot - 1) * this.stride;
  }

  floatsAt(address: number, count: number): Float32Array {
    return this.floats.subarray(address / 4, address / 4 + count);
  }
}
