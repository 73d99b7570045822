import { type Example, type Sample, samplesOf } from '../../server/src/translation/confidence/samples';
import { BUNDLED } from '../../server/src/translation/model-choice';
import { Translator } from '../../server/src/translation/translator';
import { type Split, tabletsOf } from '../training/corpus';

type CorpusExample = Example & { readonly domain: string; readonly lines: number };
export type CorpusSample = Sample<CorpusExample>;

function* examplesOf(split: Split): Iterable<CorpusExample> {
  for (const { text, domain, segments } of tabletsOf(split))
    for (const { lines, english } of segments)
      if (lines.length > 0) yield { unit: { text, lines }, english, domain, lines: lines.length };
}

/** The bundled model, at its default settings on the CPU, on the editors' own units. */
export async function corpusSamples(split: Split): Promise<CorpusSample[]> {
  const translator = new Translator({
    name: BUNDLED,
    byLanguage: {},
    prompt: '',
    inputFormat: 'auto',
    device: 'cpu',
    precision: 'auto',
  });
  return samplesOf(examplesOf(split), translator).finally(() => translator.dispose());
}
