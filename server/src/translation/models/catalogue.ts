import type { FormatName } from '../formats/named';
import { BUNDLED } from '../model-choice';

export interface KnownModel {
  readonly name: string;
  readonly description: string;
  readonly format: FormatName;
  readonly prompt: string;
  /** The base languages that it was trained on. */
  readonly languages: readonly string[];
  /** What to know before downloading it. */
  readonly caveat?: string;
}

export const T5_BASE = 'montycrypto/atf-to-english-t5base';
const ATLAS_PROMPT = 'translate Akkadian to English: ';

export const CATALOGUE: readonly KnownModel[] = [
  {
    name: T5_BASE,
    description: 'T5-base for Sumerian, Akkadian and Hittite. Once it is installed, Hittite goes to it.',
    format: 't5base',
    prompt: ATLAS_PROMPT,
    languages: ['sux', 'akk', 'hit'],
    caveat: 'The English that it learned Hittite from was machine-made from German glosses.',
  },
  {
    name: 'montycrypto/atf-to-english',
    description: 'T5-small for Sumerian and Akkadian.',
    format: 'ascii',
    prompt: ATLAS_PROMPT,
    languages: ['sux', 'akk'],
  },
  {
    name: BUNDLED,
    description: 'The bundled model for Sumerian and Akkadian: small and fast.',
    format: 'compact',
    prompt: '',
    languages: ['sux', 'akk'],
  },
];

export function knownModel(name: string): KnownModel | undefined {
  return CATALOGUE.find((model) => model.name === name);
}
