import { ModelError } from '../../errors';
import { damaged } from '../checkpoint/files';
import { type Decoding, readDecoding } from '../checkpoint/generation';
import { readTokenizer, type Tokenizer } from '../checkpoint/tokenizer';
import type { Compiled } from '../compile';
import { CpuNetwork } from '../cpu/cpu-network';
import { GraphNetwork } from '../network/graph-network';
import type { Network } from '../network/network';
import type { Answer, Question } from '../protocol';
import type { Runtime } from '../runtime';
import { Search } from './beams';

/**
 * New lines are let in while a step has fewer `beams` than this, and the encoder reads so many `tokens` at once. More
 * would not stay in a processor's cache. A large model's weights never do, so more beams share each reading of them, and
 * a GPU's time goes mostly on starting each operator.
 */
const ROOM = {
  small: { beams: 64, tokens: 512 },
  large: { beams: 128, tokens: 256 },
  gpu: { beams: 384, tokens: 1024 },
};
/** The most bytes for the keys and values of the sources in progress. Their beams' come to about as much. */
const SOURCE_BYTES = 40e6;
/** No piece is longer than this, so a longer input need not be tokenised to be refused. */
const CHARACTERS_PER_TOKEN = 32;

interface Waiting {
  readonly id: number;
  readonly tokens: readonly number[];
  readonly urgent: boolean;
}

interface Running extends Omit<Waiting, 'tokens'> {
  readonly search: Search;
}

/** The lines that one thread is translating. Each leaves as soon as it is done, and others take its place. */
export class Batch {
  private waiting: Waiting[] = [];
  private running: Running[] = [];
  private answers: Answer[] = [];

  static async open(runtime: Runtime, compiled: Compiled): Promise<Batch> {
    const { folder, beams } = compiled.setup;
    const tokenizer = readTokenizer(folder);
    const own = readDecoding(folder, tokenizer.outputLimit);
    const highest = Math.max(own.start, ...own.ends);
    if (highest >= compiled.architecture.vocabulary)
      throw damaged(folder, 'generation_config.json', `names token ${highest}, which the weights lack`);
    const decoding = { ...own, beams: beams ?? own.beams, shortcuts: compiled.shortcuts };
    const { plan } = compiled;
    const network = await (plan.kind === 'kernels'
      ? CpuNetwork.open(runtime, compiled, plan)
      : GraphNetwork.open(runtime, compiled, plan));
    return new Batch(network, tokenizer, decoding, compiled);
  }

  private constructor(
    private readonly network: Network,
    private readonly tokenizer: Tokenizer,
    private readonly decoding: Decoding,
    private readonly compiled: Compiled,
  ) {}

  get busy(): boolean {
    return this.waiting.length + this.running.length + this.answers.length > 0;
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
      if (tokens.some((token) => !(token < this.compiled.architecture.vocabulary)))
        throw new ModelError(
          `The model in ${this.compiled.setup.folder} is damaged: its tokenizer has pieces that its weights lack.`,
        );
      if (tokens.length === 0 || tokens.length > inputLimit) this.answers.push([id, []]);
      else lines.push({ id, tokens, urgent });
    }
    this.waiting = urgent ? lines.concat(this.waiting) : this.waiting.concat(lines);
  }

  /** Does one step's work, and gives the lines that it ended. */
  async advance(): Promise<Answer[]> {
    for (let lines = this.admit(); lines.length > 0; lines = this.admit()) await this.start(lines);
    if (this.running.length > 0) await this.step();
    const { answers } = this;
    this.answers = [];
    return answers;
  }

  close(): Promise<void> {
    return this.network.close();
  }

  private admit(): Waiting[] {
    const { waiting, running } = this;
    const { device, large } = this.compiled.status;
    const room = device === 'cpu' ? ROOM[large ? 'large' : 'small'] : ROOM.gpu;
    if (waiting[0]?.urgent) {
      const urgent = waiting.filter((line) => line.urgent);
      return waiting.splice(0, fitting(urgent, room.tokens));
    }
    let beams = 0;
    let tokens = 0;
    for (const { search, urgent } of running) {
      if (urgent) return [];
      beams += search.beams.length;
      tokens += search.source.length;
    }
    const full = beams >= room.beams || tokens * this.network.slotBytes >= SOURCE_BYTES;
    return full ? [] : waiting.splice(0, fitting(waiting, room.tokens));
  }

  private async start(lines: readonly Waiting[]): Promise<void> {
    const { network, decoding } = this;
    const slots = await network.encode(lines.map(({ tokens }) => tokens));
    for (const { id, tokens, urgent } of lines)
      this.running.push({
        id,
        urgent,
        search: new Search(decoding, slots.splice(0, tokens.length), network.pastSlots),
      });
  }

  private async step(): Promise<void> {
    const { network, running } = this;
    const searches = running.map(({ search }) => search);
    const count = Math.min(this.compiled.architecture.vocabulary, Math.max(...searches.map(({ wanted }) => wanted)));
    const rankings = await network.step(searches, count);
    let row = 0;
    for (const { id, search } of running) {
      const rows = search.beams.length;
      search.advance(rankings, row);
      row += rows;
      if (search.beams.length === 0) this.finish(id, search);
    }
    this.running = running.filter(({ search }) => search.beams.length > 0);
  }

  private finish(id: number, search: Search): void {
    for (const slot of search.source) this.network.sourceSlots.release(slot);
    const hypotheses = search.found().map(({ tokens, score, logProbabilities, finished }) => {
      const { text, ends } = this.tokenizer.decode(tokens);
      return { text, score, logProbabilities, ends, finished };
    });
    this.answers.push([id, hypotheses]);
  }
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
