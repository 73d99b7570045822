/**
 * Threads that each do their share of every task, and wait for one another after it. onnxruntime's own threads would
 * leave the kernels to one core, and sleep between one product and the next.
 */
import { once } from 'node:events';
import { parentPort, Worker } from 'node:worker_threads';
import { ENTRY } from '../child';
import type { Compiled } from '../compile';
import type { Runtime } from '../runtime';
import type { CpuPlan } from './plan';
import { Share, STEPS, type Step } from './share';
import { Waiter } from './waiter';

/** On the board: how many tasks there have been, how many helpers are at this one, whether one failed, and what it is. */
const [TURN, BUSY, FAILED, TASK, ARGUMENTS] = [0, 1, 2, 3, 4];
const STOP = -1;

export interface Post {
  readonly compiled: Compiled;
  readonly plan: CpuPlan;
  readonly memory: WebAssembly.Memory;
  readonly board: Int32Array;
  readonly thread: number;
}

export class Crew {
  private readonly waiter = new Waiter();

  static async open(runtime: Runtime, compiled: Compiled, plan: CpuPlan, memory: WebAssembly.Memory): Promise<Crew> {
    const board = new Int32Array(new SharedArrayBuffer(4 * (ARGUMENTS + 3)));
    const helpers = Array.from({ length: compiled.threads - 1 }, async (_, index) => {
      const worker = new Worker(ENTRY, {
        workerData: { compiled, plan, memory, board, thread: index + 1 } satisfies Post,
      });
      await once(worker, 'message');
      worker.unref();
    });
    const [own] = await Promise.all([Share.open(runtime, compiled, plan, memory, 0), ...helpers]);
    return new Crew(own, board, helpers.length);
  }

  private constructor(
    private readonly own: Share,
    private readonly board: Int32Array,
    private readonly helpers: number,
  ) {}

  run(step: Step, a = 0, b = 0, c = 0): void {
    this.begin(STEPS.indexOf(step), a, b, c);
    this.own.steps[step](a, b, c);
    this.finish();
  }

  close(): void {
    this.begin(STOP);
    this.own.close();
    this.finish();
  }

  private begin(task: number, a = 0, b = 0, c = 0): void {
    const { board, helpers } = this;
    if (helpers === 0) return;
    board[BUSY] = helpers;
    board[TASK] = task;
    board.set([a, b, c], ARGUMENTS);
    Atomics.add(board, TURN, 1);
    Atomics.notify(board, TURN);
  }

  private finish(): void {
    const { board } = this;
    for (let busy = Atomics.load(board, BUSY); busy > 0; busy = Atomics.load(board, BUSY))
      this.waiter.whileEquals(board, BUSY, busy);
    if (board[FAILED]) throw new Error('one of its threads failed');
  }
}

/** A helper's whole life. */
export async function help(runtime: Runtime, { compiled, plan, memory, board, thread }: Post): Promise<void> {
  const share = await Share.open(runtime, compiled, plan, memory, thread);
  const waiter = new Waiter();
  parentPort!.postMessage('ready');
  for (let turn = 0, task = 0; task !== STOP; turn = (turn + 1) | 0) {
    waiter.whileEquals(board, TURN, turn);
    task = board[TASK]!;
    try {
      if (task === STOP) share.close();
      else share.steps[STEPS[task]!](board[ARGUMENTS]!, board[ARGUMENTS + 1]!, board[ARGUMENTS + 2]!);
    } catch {
      // An error event would never be heard by a thread that is waiting here.
      board[FAILED] = 1;
    }
    Atomics.sub(board, BUSY, 1);
    Atomics.notify(board, BUSY);
  }
}
