import { InputError } from '../errors';
import { isWorded, ownEnglishOf } from '../features/own-english';
import { shippedCalibration, storeCalibration } from '../translation/confidence/calibration';
import { crossValidated, fit } from '../translation/confidence/fitting';
import { spearman } from '../translation/confidence/ranking';
import { type Example, samplesOf } from '../translation/confidence/samples';
import type { ModelChoice } from '../translation/model-choice';
import { Translator } from '../translation/translator';
import { documentsOf } from './inputs';
import { tell, write } from './output';
import { Progress } from './progress';

const LEAST_UNITS = 30;

async function* examplesIn(paths: readonly string[], progress: Progress): AsyncIterable<Example> {
  for await (const { name, file } of documentsOf(paths)) {
    for (const text of file.texts) {
      progress.show(name, text.firstRow, file.rows.length);
      for (const own of ownEnglishOf(text))
        if (isWorded(own)) yield { unit: { text, lines: own.lines }, english: own.prose };
    }
  }
}

/** Fits each model that the files' languages are routed to. */
export async function calibrateOn(paths: readonly string[], choice: ModelChoice): Promise<void> {
  const translator = new Translator(choice);
  const progress = new Progress();
  const all = await samplesOf(examplesIn(paths, progress), translator).finally(() => {
    progress.clear();
    translator.dispose();
  });
  const groups = [...new Set(all.map(({ model }) => model.folder))].map((folder) =>
    all.filter(({ model }) => model.folder === folder),
  );
  if (!groups.some(({ length }) => length >= LEAST_UNITS)) {
    throw new InputError(
      `Calibration needs ${LEAST_UNITS} lines or passages with your own English that one model can translate, ` +
        `and these files have ${all.length}. Machine drafts do not count.`,
    );
  }
  for (const samples of groups) {
    const { model } = samples[0]!;
    if (samples.length < LEAST_UNITS) {
      tell(`${model.name} is left as it was: it has only ${samples.length} of the ${LEAST_UNITS} translations needed.`);
      continue;
    }
    const earlier = shippedCalibration(model);
    const predicted = crossValidated(samples, earlier);
    const actual = samples.map(({ chrf }) => chrf);
    const error = predicted.reduce((sum, each, at) => sum + Math.abs(each - actual[at]!), 0) / samples.length;
    const path = storeCalibration(model, fit(samples, earlier));
    await write(
      `Calibrated ${model.name} on ${samples.length} lines and passages.\n` +
        `Cross-validated: Spearman ${(spearman(predicted, actual) || 0).toFixed(2)}, mean error ${(100 * error).toFixed(1)} chrF.\n` +
        `Stored in ${path}. Delete that file to undo this.\n`,
    );
  }
}
