import type { ModelChoice } from '../model-choice';
import { compactFormat } from './compact';
import type { InputFormat } from './format';
import { asciiFormat, byT5Format, t5BaseFormat, unicodeFormat } from './published';

export type FormatName = Exclude<ModelChoice['inputFormat'], 'auto'>;

const FORMATS: Record<FormatName, InputFormat> = {
  compact: compactFormat,
  t5base: t5BaseFormat,
  ascii: asciiFormat,
  unicode: unicodeFormat,
  byt5: byT5Format,
};

/** The format, with a prompt before each input. A prompt that ends in a colon gets its blank. */
export function formatNamed(name: FormatName, prompt: string): InputFormat {
  const format = FORMATS[name];
  const prefix = prompt.replace(/:$/, ': ');
  return { ...format, input: (stretch) => prefix + format.input(stretch) };
}
