import type { EngineOptions } from '../inference/protocol';
import type { InputFormat } from './formats/format';

/** The name of the model that ships with the product. */
export const BUNDLED = 'compact';
export const MAX_BEAMS = 16;
export const FORMAT_NAMES = ['auto', 'compact', 't5base', 'ascii', 'unicode', 'byt5'] as const;

/** The user's settings or flags. */
export interface ModelChoice extends Omit<EngineOptions, 'folder'> {
  /** `compact`, a Hugging Face name or a folder. */
  readonly name: string;
  readonly byLanguage: Readonly<Record<string, string>>;
  /** Empty for the model's own. */
  readonly prompt: string;
  readonly inputFormat: (typeof FORMAT_NAMES)[number];
}

/** A model that is on this machine. */
export interface Model {
  readonly name: string;
  readonly folder: string;
  readonly format: InputFormat;
}
