import { parse } from '../../../server/src/atf/parse';
import type { Hypothesis } from '../../../server/src/inference/protocol';
import type { ModelChoice } from '../../../server/src/translation/model-choice';
import { Translator } from '../../../server/src/translation/translator';
import { unitsOf } from '../../../server/src/translation/units';

export const CHOICE: ModelChoice = {
  name: 'compact',
  byLanguage: {},
  prompt: '',
  inputFormat: 'auto',
  device: 'cpu',
  precision: 'auto',
};

/** A token a word. One written `~word` is unlikely. */
export function hypothesis(script: string, logProbability = -0.05, finished = true): Hypothesis {
  const words = script.split(' ');
  const text = script.replaceAll('~', '');
  let end = -1;
  const ends = words.map((word) => (end += word.replace('~', '').length + 1));
  const logProbabilities = [...words.map((word) => (word.startsWith('~') ? -3 : logProbability)), -0.01];
  return { text, score: logProbability, logProbabilities, ends: [...ends, text.length], finished };
}

type Script = (input: string) => Promise<(string | Hypothesis)[]> | (string | Hypothesis)[];

/** An engine that says what a test tells it to, and records its calls. */
export function scripted(script: Script) {
  const calls: string[][] = [];
  const status = { device: 'cpu', precision: 'int8' } as const;
  const createEngine = (_options, onStatus) => ({
    async ready() {
      onStatus(status);
      return status;
    },
    translate(inputs: readonly string[]) {
      calls.push([...inputs]);
      const resultOf = async (input: string) =>
        (await script(input)).map((each, rank) =>
          typeof each === 'string' ? hypothesis(each, -0.05 * (rank + 1)) : each,
        );
      return Promise.all(inputs.map(resultOf));
    },
    dispose() {},
  });
  return { calls, createEngine, cache: false };
}

export function tablet(lines: string | string[], language = 'akk'): string {
  const numbered = [lines].flat().map((line, at) => `${at + 1}. ${line}`);
  return ['&X000001 = Test', `#atf: lang ${language}`, '#atf: use unicode', '@obverse', ...numbered, ''].join('\n');
}

export const linesOf = (source: string) => parse(source).texts.flatMap((text) => unitsOf(text, 'line'));

/** What the product makes of a line for which the model gives these hypotheses. */
export async function translated(line: string, said: (string | Hypothesis)[] | Script, language = 'akk') {
  const translator = new Translator(CHOICE, scripted(typeof said === 'function' ? said : () => said));
  return (await translator.translate(linesOf(tablet(line, language))))[0];
}
