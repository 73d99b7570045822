import { ModelError } from '../errors';
import { Child } from './child';
import { DeviceChoice } from './device-choice';
import type { Answer, EngineOptions, EngineStatus, Question, Reply, Result } from './protocol';

/** A large model is let go after this long without work, in milliseconds. */
const IDLE = 5 * 60_000;
/** How many times in a row the process may end without an answer before the work is given up. */
const TRIES = 3;

interface Call {
  readonly results: Result[];
  missing: number;
  resolve(results: Result[]): void;
  reject(error: Error): void;
}

interface Line {
  readonly input: string;
  readonly call: Call;
  readonly index: number;
}

/** A model in a process of its own, which starts when it is first needed and again whenever it has gone. */
export class Engine {
  private child: Child | undefined;
  private status: EngineStatus | undefined;
  private readonly choice: DeviceChoice;
  private readonly lines = new Map<number, Line>();
  private unsent: Question[] = [];
  private awaiting: { resolve(status: EngineStatus): void; reject(error: Error): void }[] = [];
  private nextId = 0;
  private failures = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private disposed = false;

  /** `onStatus` hears of each load, and gets `undefined` when no model is loaded any more. */
  constructor(
    private readonly options: EngineOptions,
    private readonly onStatus?: (status: EngineStatus | undefined) => void,
  ) {
    this.choice = new DeviceChoice(options, () => this.restart());
  }

  ready(): Promise<EngineStatus> {
    if (this.status) return Promise.resolve(this.status);
    return new Promise((resolve, reject) => {
      this.awaiting.push({ resolve, reject });
      this.wake();
    });
  }

  /** Calls that overlap share the batch. A few lines go ahead of many. */
  translate(inputs: readonly string[]): Promise<Result[]> {
    if (inputs.length === 0) return Promise.resolve([]);
    return new Promise((resolve, reject) => {
      const call: Call = { results: new Array(inputs.length), missing: inputs.length, resolve, reject };
      if (this.unsent.length === 0) queueMicrotask(() => this.send());
      for (const [index, input] of inputs.entries()) {
        this.lines.set(this.nextId, { input, call, index });
        this.unsent.push([this.nextId++, input]);
      }
      this.wake();
    });
  }

  dispose(): void {
    this.disposed = true;
    this.choice.dispose();
    this.unload();
    this.abandon('The model has been unloaded.');
  }

  private wake(): void {
    if (this.disposed) {
      this.dispose();
      return;
    }
    clearTimeout(this.idleTimer);
    this.child ??= new Child({ kind: 'load', setup: this.choice.setup }, (reply) => this.hear(reply));
    this.child.hold(true);
  }

  private send(): void {
    if (!this.status || this.unsent.length === 0) return;
    this.child?.send({ kind: 'translate', questions: this.unsent });
    this.unsent = [];
  }

  private hear(reply: Reply): void {
    const { fallback } = this.choice;
    if (reply.kind === 'ready') this.loaded(fallback ? { ...reply.status, fallback } : reply.status);
    else if (reply.kind === 'answers') this.answered(reply.answers);
    else if (reply.kind === 'failed') this.failed(reply.message, reply.lasting);
    if (this.status && this.lines.size === 0) this.rest();
  }

  private loaded(status: EngineStatus): void {
    this.status = status;
    this.send();
    this.onStatus?.(status);
    for (const { resolve } of this.awaiting.splice(0)) resolve(status);
  }

  private answered(answers: readonly Answer[]): void {
    this.failures = 0;
    for (const [id, result] of answers) {
      const { input, call, index } = this.lines.get(id)!;
      if (result.length > 0) this.choice.observe(input);
      this.lines.delete(id);
      call.results[index] = result;
      if (--call.missing === 0) call.resolve(call.results);
    }
  }

  private failed(message: string, lasting: boolean): void {
    const cause = message.split('\n')[0]!;
    if (lasting) this.abandon(message);
    else if (!this.choice.fallBack(cause) && ++this.failures >= TRIES)
      this.abandon(`The model in ${this.options.folder} cannot run: ${cause}.`);
    this.restart();
  }

  /** Hands whatever is unanswered to a new process. */
  private restart(): void {
    this.unload();
    this.unsent = Array.from(this.lines, ([id, { input }]) => [id, input]);
    if (this.lines.size + this.awaiting.length > 0) this.wake();
  }

  private rest(): void {
    this.child?.hold(false);
    clearTimeout(this.idleTimer);
    if (this.status?.large) this.idleTimer = setTimeout(() => this.unload(), IDLE).unref();
  }

  private unload(): void {
    clearTimeout(this.idleTimer);
    this.child?.stop();
    this.child = undefined;
    if (!this.status) return;
    this.status = undefined;
    this.onStatus?.(undefined);
  }

  private abandon(message: string): void {
    const error = new ModelError(message);
    for (const { call } of this.lines.values()) call.reject(error);
    for (const { reject } of this.awaiting.splice(0)) reject(error);
    this.lines.clear();
    this.unsent = [];
    this.failures = 0;
  }
}
