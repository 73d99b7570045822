import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { ENTRY } from './child';
import type { Compiled } from './compile';
import { cores } from './cores';
import type { Answer, Question } from './protocol';
import type { Runtime } from './runtime';
import { Batch } from './search/batch';

/** A lane is fed this many lines at a time. */
const COHORT_LINES = 48;
/** Another lane is worth its start and its memory when this many lines wait for each. */
const LINES_PER_LANE = 192;
/** Lines are sorted by length in rounds of at most this many, so that the first to come are not the last to go. */
const ROUND = 4096;
/** So few new lines go ahead of a backlog. */
const URGENT_LINES = 8;

/** What a lane tells whoever feeds it. */
export interface Report {
  readonly answers: readonly Answer[];
  /** Whether it wants a cohort of lines. It asks once for each. */
  readonly hungry: boolean;
}

/** Drives a batch on this thread. */
export class Lane {
  private running = false;
  private asked = false;

  constructor(
    private readonly batch: Batch,
    private readonly report: (report: Report) => void,
  ) {}

  /** A failure is thrown as an unhandled rejection, which ends the thread. */
  feed(questions: readonly Question[], urgent = false): void {
    this.batch.add(questions, urgent);
    if (!urgent) this.asked = false;
    if (!this.running) void this.run();
  }

  private async run(): Promise<void> {
    this.running = true;
    do {
      // New lines are heard of only between steps.
      await setImmediate();
      const answers = await this.batch.advance();
      const hungry = !this.asked && this.batch.backlog < COHORT_LINES;
      this.asked ||= hungry;
      if (hungry || answers.length > 0) this.report({ answers, hungry });
    } while (this.batch.busy);
    this.running = false;
  }
}

/** A small model runs whole on each of several cores, when there is enough to do. */
export function lanesFor({ status }: Compiled): number {
  return !status.large && status.device === 'cpu' ? cores() : 1;
}

/** The queue of lines, and the lanes that take cohorts from it: one on this thread, and more on others. */
export class Lanes {
  private arriving: Question[] = [];
  /** The longest is last and goes first, so that a round ends with quick work for every lane. */
  private round: Question[] = [];
  private readonly own: Lane;
  private readonly hungry: ((questions: readonly Question[]) => void)[] = [];
  private lanes = 1;

  static async open(
    runtime: Runtime,
    compiled: Compiled,
    deliver: (answers: readonly Answer[]) => void,
  ): Promise<Lanes> {
    return new Lanes(await Batch.open(runtime, compiled), compiled, deliver);
  }

  private constructor(
    batch: Batch,
    private readonly compiled: Compiled,
    private readonly deliver: (answers: readonly Answer[]) => void,
  ) {
    const feed = (questions: readonly Question[]) => this.own.feed(questions);
    this.own = new Lane(batch, (report) => this.hear(report, feed));
    this.own.feed([]);
  }

  add(questions: readonly Question[]): void {
    if (questions.length <= URGENT_LINES) {
      this.own.feed(questions, true);
      return;
    }
    for (const question of questions) this.arriving.push(question);
    const backlog = this.arriving.length + this.round.length;
    while (this.lanes < lanesFor(this.compiled) && backlog >= this.lanes * LINES_PER_LANE) this.addLane();
    this.deal();
  }

  private addLane(): void {
    this.lanes++;
    const worker = new Worker(ENTRY, { workerData: { compiled: this.compiled } });
    const feed = (questions: readonly Question[]) => worker.postMessage(questions);
    worker.on('message', (report: Report) => this.hear(report, feed));
  }

  private hear({ answers, hungry }: Report, feed: (questions: readonly Question[]) => void): void {
    if (answers.length > 0) this.deliver(answers);
    if (hungry) this.hungry.push(feed);
    this.deal();
  }

  private deal(): void {
    while (this.hungry.length > 0 && this.round.length + this.arriving.length > 0) {
      if (this.round.length === 0)
        this.round = this.arriving.splice(0, ROUND).sort(([, a], [, b]) => a.length - b.length);
      this.hungry.shift()!(this.round.splice(-COHORT_LINES).reverse());
    }
  }
}
