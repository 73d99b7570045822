/** What the model's process takes and gives: strings in, hypotheses out. */

export const DEVICES = ['auto', 'cpu', 'webgpu', 'dml', 'cuda'] as const;
export const PRECISIONS = ['auto', 'int8', 'float32'] as const;

export interface EngineOptions {
  /** A Hugging Face T5 folder. */
  readonly folder: string;
  readonly device: (typeof DEVICES)[number];
  readonly precision: (typeof PRECISIONS)[number];
  /** Overrides `generation_config.json`. */
  readonly beams?: number;
  /** The folder of another onnxruntime-node package. */
  readonly runtime?: string;
}

/** What a loaded model runs on. */
export interface EngineStatus {
  readonly device: 'cpu' | 'webgpu' | 'dml' | 'cuda';
  readonly precision: 'int8' | 'float32';
  /** Why this is not the device that was asked for. */
  readonly fallback?: string;
  /** The runtime's version and the processor's kind of arithmetic, on which the last bits of a score depend. */
  readonly arithmetic?: string;
  /** Whether the model holds enough memory to be let go when idle. */
  readonly large?: boolean;
}

export interface Hypothesis {
  /** As the tokenizer decodes it. */
  readonly text: string;
  /** What the search ranked it by. */
  readonly score: number;
  /** One for each token, the end token last. */
  readonly logProbabilities: readonly number[];
  /** Where in `text` each token ends. */
  readonly ends: readonly number[];
  /** False if it reached the limit on length before its end token. */
  readonly finished: boolean;
}

/** The hypotheses, best first. There are none for an input that is longer than the model can read. */
export type Result = readonly Hypothesis[];

export type Device = EngineStatus['device'];

/** The options once `auto` has been settled. */
export interface Setup extends Omit<EngineOptions, 'device' | 'precision'> {
  readonly device: Device;
  readonly precision: EngineStatus['precision'];
}

export type Question = readonly [id: number, input: string];
export type Answer = readonly [id: number, result: Result];

export type Request =
  | { readonly kind: 'load'; readonly setup: Setup }
  | { readonly kind: 'probe'; readonly setup: Setup; readonly inputs: readonly string[] }
  | { readonly kind: 'translate'; readonly questions: readonly Question[] };

export type Reply =
  | { readonly kind: 'ready'; readonly status: EngineStatus }
  | { readonly kind: 'probed'; readonly device: Device }
  | { readonly kind: 'answers'; readonly answers: readonly Answer[] }
  /** `lasting` if the fault is in the model's files or the installation, so that another try is of no use. */
  | { readonly kind: 'failed'; readonly message: string; readonly lasting: boolean };
