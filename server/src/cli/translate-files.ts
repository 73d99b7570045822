import { setFlagsFromString } from 'node:v8';
import { applyEdits } from '../atf/edits';
import { baseLanguage, languageName } from '../atf/languages';
import { lastRowOf } from '../atf/positions';
import type { AtfText } from '../atf/tree';
import { editsFor, untranslated } from '../features/drafting';
import { languageOf } from '../lexicon/profile';
import { BUNDLED, type ModelChoice } from '../translation/model-choice';
import { inOrder, WINDOWS } from '../translation/streaming';
import { Translator } from '../translation/translator';
import type { Grouping, Translation, Unit } from '../translation/types';
import { labelOfUnit, sourceOfUnit, unitsOf } from '../translation/units';
import { documentsOf, type Input } from './inputs';
import { tell, write } from './output';
import { Progress } from './progress';
import type { TranslateOptions } from './translate';

/** A unit, or with none the end of its file. */
interface Job {
  readonly input: Input;
  readonly unit?: Unit;
}

/** Turns each job's result into output, in order. */
type Writer = (job: Job, translation: Translation | undefined) => string;

const json: Writer = ({ input, unit }, translation) => {
  if (!unit || !translation) return '';
  const { english, language, parts } = translation;
  const details =
    english === null
      ? { confidence: null, reason: translation.reason }
      : {
          confidence: translation.confidence,
          shade: translation.shade,
          calibrated: translation.calibrated,
          reasons: translation.reasons,
          doubts: translation.doubts,
        };
  const record = {
    file: input.name,
    text: unit.text.header.id ?? null,
    firstLine: unit.lines[0]!.row + 1,
    lastLine: lastRowOf(unit.lines.at(-1)!) + 1,
    label: labelOfUnit(unit),
    language: baseLanguage(language),
    languageTag: language,
    languageGuessed: languageOf(unit.text).guessed,
    source: sourceOfUnit(unit),
    translation: english,
    ...details,
    parts,
  };
  return `${JSON.stringify(record)}\n`;
};

function plainText(): Writer {
  let current: AtfText | undefined;
  return ({ input, unit }, translation) => {
    if (!unit || !translation) return '';
    let heading = '';
    if (unit.text !== current) {
      const { id, name } = unit.text.header;
      const { language, guessed } = languageOf(unit.text);
      const title = id ? [`&${id}`, ...(name ? [name] : [])].join(' = ') : input.name;
      const guess = guessed ? `, read as ${languageName(language)}` : '';
      heading = `${current ? '\n' : ''}${title} (machine translation${guess})\n`;
      current = unit.text;
    }
    const label = labelOfUnit(unit) || `line ${unit.lines[0]!.row + 1}`;
    const english =
      translation.english === null
        ? `-     (${translation.reason})`
        : `${translation.shade.padEnd(4)}  ${translation.english}`;
    // Control characters in a file must not reach the terminal.
    return `${heading}${label.padEnd(8)}  ${english}\n`.replace(/[^\P{Cc}\n]/gu, '\ufffd');
  };
}

function atf(): Writer {
  let units: Unit[] = [];
  let english: (string | null)[] = [];
  let joiner: string | undefined;
  return ({ input: { file, bom }, unit }, translation) => {
    if (unit) {
      units.push(unit);
      english.push(translation!.english);
      return '';
    }
    const output = (joiner ?? bom) + applyEdits(file, editsFor(file, units, english));
    joiner = output === '' || output.endsWith(file.eol) ? '' : file.eol;
    [units, english] = [[], []];
    return output;
  };
}

/** Each model starts to load before the tables that its first text needs. */
async function* prepared(inputs: AsyncIterable<Input>, translator: Translator): AsyncIterable<Input> {
  for await (const input of inputs) {
    const first = input.file.texts.find(({ lines }) => lines.some(({ kind }) => kind === 'text'));
    if (first) translator.prepare(first.header.language ?? 'akk');
    else tell(`${input.name} has no line of transliteration.`);
    yield input;
  }
}

async function* jobsOf(
  inputs: AsyncIterable<Input>,
  by: Grouping,
  unitsIn: (text: AtfText, by: Grouping) => readonly Unit[],
): AsyncIterable<Job> {
  for await (const input of inputs) {
    for (const text of input.file.texts) for (const unit of unitsIn(text, by)) yield { input, unit };
    yield { input };
  }
}

/** The model needs every core, and V8's optimiser would spend more on this process's many small functions than it saves. */
function curbOptimiser(): void {
  setFlagsFromString('--no-turbo-inlining');
}

export async function translateFiles(
  paths: readonly string[],
  choice: ModelChoice,
  { by, format, cache, interlinear, cuneiform }: TranslateOptions,
): Promise<void> {
  curbOptimiser();
  const progress = new Progress();
  const fallbacks = new Set<string>();
  const translator = new Translator(choice, {
    cache,
    onStatus(_model, status) {
      if (!status?.fallback || fallbacks.has(status.fallback)) return;
      fallbacks.add(status.fallback);
      progress.clear();
      tell(`Running on ${status.device}. ${status.fallback}`);
    },
  });
  // Where one model serves every language, it can load while the first file is parsed.
  if (Object.keys(choice.byLanguage).length === 0) translator.prepare('akk');
  const inputs = prepared(documentsOf(paths), translator);
  try {
    if (format === 'html' || format === 'csv') {
      const { exportEdition } = await import('./export');
      return await exportEdition(format, inputs, by, (units) => translator.translate(units), {
        interlinear,
        cuneiform,
      });
    }
    const writer = format === 'json' ? json : format === 'atf' ? atf() : plainText();
    const jobs = jobsOf(inputs, by, format === 'atf' ? untranslated : unitsOf);
    const work = async ({ unit }: Job): Promise<Translation | undefined> =>
      unit && (await translator.assess(unit)).translation;
    for await (const batch of inOrder(jobs, work, choice.name === BUNDLED ? WINDOWS.wide : WINDOWS.narrow)) {
      const output = batch.map(([job, translation]) => writer(job, translation)).join('');
      if (output && process.stdout.isTTY) progress.clear();
      await write(output);
      const last = batch.at(-1)?.[0];
      if (last?.unit) progress.show(last.input.name, last.unit.lines[0]!.row + 1, last.input.file.rows.length);
    }
  } finally {
    progress.clear();
    translator.dispose();
  }
}
