import { ModelError } from '../../errors';
import { type Decoding, readDecoding, readShortcuts } from '../checkpoint/generation';
import { readTokenizer, type Tokenizer } from '../checkpoint/tokenizer';
import type { Compiled } from '../compile';
import { Network } from '../network';
import type { Answer, Question } from '../protocol';
import type { Runtime } from '../runtime';
import { Search } from './beams';

const env = (name: string, fallback: number) => Number(process.env[name] ?? fallback);
/** A step is worth taking for this many beams. With fewer, new lines are let in first. */
const ENOUGH_BEAMS = env('X_ENOUGH', 40);
/** How many lines start together, and how many of their tokens. */
export const COHORT_LINES = env('X_LINES', 48);
const COHORT_TOKENS = env('X_TOKENS', 1024);
/** The encoder reads this many tokens at once: more would not stay in the processor's cache. */
const ENCODER_TOKENS = env('X_ENC', 256);
/** The most bytes for the encoder's rows of the lines in progress. Their beams' rows come to about as much. */
const SOURCE_BYTES = 48e6;
/** No piece is longer than this, so a longer input need not be tokenised to be refused. */
const CHARACTERS_PER_TOKEN = 32;

interface Waiting {
  readonly id: number;
  readonly tokens: readonly number[];
  readonly urgent: boolean;
}

interface Running extends Waiting {
  readonly search: Search;
}

/**
 * The lines that one thread is translating. A step takes lines that are equally far on, so that no beam is padded. The
 * lines that are least far go first: when few of them are left they wait, and the next cohort picks them up in passing.
 */
export class Batch {
  private waiting: Waiting[] = [];
  /** The least advanced group is last. */
  private readonly groups: Running[][] = [];
  private answers: Answer[] = [];
  private tokensHeld = 0;

  static async open(runtime: Runtime, compiled: Compiled, threads: number): Promise<Batch> {
    const { folder, beams, precision } = compiled.setup;
    const tokenizer = readTokenizer(folder);
    const own = readDecoding(folder, tokenizer.outputLimit);
    const shortcuts = precision === 'int8' ? readShortcuts(folder) : undefined;
    const decoding = { ...own, beams: beams ?? own.beams, shortcuts };
    return new Batch(await Network.open(runtime, compiled, threads), tokenizer, decoding, folder);
  }

  private constructor(
    private readonly network: Network,
    private readonly tokenizer: Tokenizer,
    private readonly decoding: Decoding,
    private readonly folder: string,
  ) {}

  get busy(): boolean {
    return this.waiting.length + this.groups.length + this.answers.length > 0;
  }

  /** How many lines have yet to start. */
  get backlog(): number {
    return this.waiting.length;
  }

  /** Urgent lines start at once and wait for no others. */
  add(questions: readonly Question[], urgent = false): void {
    const { encode, inputLimit } = this.tokenizer;
    const lines: Waiting[] = [];
    for (const [id, input] of questions) {
      const tokens = input.length > inputLimit * CHARACTERS_PER_TOKEN ? [] : encode(input);
      if (tokens.some((token) => !(token < this.network.architecture.vocabulary)))
        throw new ModelError(`The model in ${this.folder} is damaged: its tokenizer has pieces that its weights lack.`);
      if (tokens.length === 0 || tokens.length > inputLimit) this.answers.push([id, []]);
      else lines.push({ id, tokens, urgent });
    }
    this.waiting = urgent ? lines.concat(this.waiting) : this.waiting.concat(lines);
  }

  /** Does one step's work, and gives the lines that it ended. */
  async advance(): Promise<Answer[]> {
    const cohort = this.nextCohort();
    if (cohort.length > 0) await this.start(cohort);
    if (this.groups.length > 0) await this.step();
    const { answers } = this;
    this.answers = [];
    return answers;
  }

  private nextCohort(): Waiting[] {
    const front = this.groups.at(-1) ?? [];
    const urgent = this.waiting[0]?.urgent;
    if (!urgent && (beamsOf(front) >= ENOUGH_BEAMS || front.some((line) => line.urgent))) return [];
    const capacity = Math.min(SOURCE_BYTES / this.network.rowBytes, 3 * COHORT_TOKENS);
    const room = Math.min(COHORT_TOKENS, capacity - (urgent ? 0 : this.tokensHeld));
    if (!urgent && front.length > 0 && (room < capacity / 4 || this.groups.length > 8)) return [];
    const lines = urgent ? this.waiting.filter((line) => line.urgent) : this.waiting;
    return this.waiting.splice(0, Math.min(COHORT_LINES, fitting(lines, room)));
  }

  private async start(cohort: Waiting[]): Promise<void> {
    const { network, decoding } = this;
    const release = (slot: number) => network.past.release(slot);
    const group: Running[] = [];
    cohort.sort((a, b) => a.tokens.length - b.tokens.length);
    while (cohort.length > 0) {
      const lines = cohort.splice(0, fitting(cohort, ENCODER_TOKENS));
      const sources = await network.encode(lines.map(({ tokens }) => tokens));
      for (const [index, line] of lines.entries()) {
        group.push({ ...line, search: new Search(decoding, sources[index]!, release) });
        this.tokensHeld += line.tokens.length;
      }
    }
    this.groups.push(group);
  }

  private async step(): Promise<void> {
    const { network, groups } = this;
    let group = groups.pop()!;
    const { steps } = group[0]!.search;
    if (groups.at(-1)?.[0]?.search.steps === steps) group = groups.pop()!.concat(group);
    const searches = group.map(({ search }) => search);
    const count = Math.min(network.architecture.vocabulary, Math.max(...searches.map(({ wanted }) => wanted)));
    const ranking = await network.step(searches, steps, this.decoding.beams, count);
    let row = 0;
    for (const { id, search } of group) {
      const rows = search.beams.length;
      search.advance(ranking, row);
      row += rows;
      if (search.beams.length === 0) this.finish(id, search);
    }
    const live = group.filter(({ search }) => search.beams.length > 0);
    if (live.length > 0) groups.push(live);
  }

  private finish(id: number, search: Search): void {
    for (const slot of search.source) this.network.source.release(slot);
    this.tokensHeld -= search.source.length;
    const hypotheses = search.found().map(({ tokens, score, logProbabilities, finished }) => {
      const { text, ends } = this.tokenizer.decode(tokens);
      return { text, score, logProbabilities, ends, finished };
    });
    this.answers.push([id, hypotheses]);
  }
}

function beamsOf(group: readonly Running[]): number {
  return group.reduce((sum, { search }) => sum + search.beams.length, 0);
}

/** How many of the first lines fit into `room` tokens once padded: at least one, if there is one. */
function fitting(lines: readonly Waiting[], room: number): number {
  let longest = 0;
  const over = lines.findIndex(({ tokens }, index) => {
    longest = Math.max(longest, tokens.length);
    return index > 0 && longest * (index + 1) > room;
  });
  return over < 0 ? lines.length : over;
}
