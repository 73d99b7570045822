import { LRUCache } from 'lru-cache';
import type { Engine } from '../inference/engine';
import { fingerprint } from '../inference/fingerprint';
import type { EngineOptions, EngineStatus, Result } from '../inference/protocol';
import type { HypothesisCache } from './cache';

export type EngineFactory = (
  options: EngineOptions,
  onStatus: (status: EngineStatus | undefined) => void,
) => Pick<Engine, 'ready' | 'translate' | 'dispose'>;

const REMEMBERED = 8192;

interface Request {
  readonly input: string;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/** Four decimals are all that confidence needs, and they halve a record in the cache. */
function rounded(result: Result): Result {
  const round = (value: number): number => Math.round(Math.max(value, -1e4) * 1e4) / 1e4;
  return result.map(({ text, score, logProbabilities, ends, finished }) => ({
    text,
    score: round(score),
    logProbabilities: logProbabilities.map(round),
    ends: [...ends],
    finished,
  }));
}

/** One model behind its caches. Inputs asked for together go to the engine together, and a repeated one only once. */
export class Runner {
  private readonly engine: ReturnType<EngineFactory>;
  private readonly recent = new LRUCache<string, Promise<Result>>({ max: REMEMBERED });
  private requests: Request[] = [];
  /** It outlasts an idle model, so that what is cached does not load the model again. */
  private fingerprint: string | undefined;

  constructor(
    private readonly options: EngineOptions,
    createEngine: EngineFactory,
    private readonly cache: HypothesisCache | undefined,
    onStatus: (status: EngineStatus | undefined) => void,
  ) {
    this.engine = createEngine(options, (status) => {
      if (status) this.runsOn(status);
      onStatus(status);
    });
  }

  async ready(): Promise<void> {
    if (this.fingerprint === undefined) this.runsOn(await this.engine.ready());
  }

  run(input: string): Promise<Result> {
    const known = this.recent.get(input);
    if (known) return known;
    const result = new Promise<Result>((resolve, reject) => {
      if (this.requests.push({ input, resolve, reject }) === 1) queueMicrotask(() => void this.flush());
    });
    this.recent.set(input, result);
    return result;
  }

  dispose(): void {
    this.engine.dispose();
  }

  private runsOn(status: EngineStatus): void {
    const next = fingerprint(this.options, status);
    if (this.fingerprint !== undefined && this.fingerprint !== next) this.recent.clear();
    this.fingerprint = next;
  }

  private async flush(): Promise<void> {
    try {
      await this.ready();
    } catch (error) {
      this.fail(this.requests.splice(0), error);
      return;
    }
    for (const request of this.requests.splice(0)) {
      const cached = this.cache?.get(this.fingerprint!, request.input);
      if (cached) request.resolve(cached);
      else this.ask(request).catch((error: unknown) => this.fail([request], error));
    }
  }

  /** A call for each input, since the engine answers a call all at once. It batches the calls itself. */
  private async ask({ input, resolve }: Request): Promise<void> {
    const asked = this.fingerprint!;
    const result = rounded((await this.engine.translate([input]))[0]!);
    // If the device changed meanwhile, there is no telling which one gave this.
    if (asked === this.fingerprint) this.cache?.set(asked, input, result);
    resolve(result);
  }

  private fail(requests: readonly Request[], error: unknown): void {
    for (const { input, reject } of requests) {
      this.recent.delete(input);
      reject(error);
    }
  }
}
