/** Scores a model through the product's own translator, a whole tablet at a time. */
import { writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { choiceOf, type ModelOptions, withModelOptions } from '../../server/src/cli/model-options';
import { comparable } from '../../server/src/translation/chrf';
import { loopIn } from '../../server/src/translation/loops';
import { Translator } from '../../server/src/translation/translator';
import type { Grouping, Translation, Unit } from '../../server/src/translation/types';
import { sourceOfUnit, unitsOf } from '../../server/src/translation/units';
import { CORPUS, rowsOf, type Tablet, tabletOf, tabletsOf } from './corpus';
import { withFractions } from './data/english';
import { type Scores, scoresOf } from './scores';

interface Options extends ModelOptions {
  readonly split: 'dev' | 'test';
  readonly domains: readonly string[];
  readonly by: readonly Grouping[];
  readonly published?: boolean;
  readonly corpus: string;
  readonly cache: boolean;
  readonly sideBySide?: string;
}

interface Reading {
  readonly tablet: Tablet;
  readonly units: readonly Unit[];
  readonly translations: readonly Translation[];
}

const AKKADEMIA = 'akkademia';
const DOMAINS = ['na-letters', 'na-other', 'royal', 'akkadian-other', 'old-assyrian', 'sumerian', AKKADEMIA];

/** Akkademia's test sentences have no dev part. Each is a tablet of one line. */
function tabletsIn(domain: string, { split, corpus }: Options): Tablet[] {
  if (domain !== AKKADEMIA) return [...tabletsOf(split, corpus)].filter((tablet) => tablet.domain === domain);
  if (split === 'dev') return [];
  const rows = rowsOf<{ text: string; collection: string; tr: string; en: string }>('akkademia-test', corpus);
  return rows.map((row) => tabletOf([{ ...row, domain, lang: 'akk', lines: [row.tr] }]));
}

/** A unit with no English counts as a gap. */
function score(readings: readonly Reading[], published: boolean): Scores {
  return scoresOf(
    readings.map(({ tablet, translations }) => {
      const english = translations.map((translation) => translation.english ?? '…').join(' ');
      const reference = tablet.segments.map((segment) => segment.english).join(' ');
      if (published) return [english, reference];
      const repaired = tablet.domain === 'old-assyrian' ? withFractions(reference) : reference;
      return [comparable(english), comparable(repaired)];
    }),
  );
}

function countLoops(readings: readonly Reading[], textsOf: (translation: Translation) => readonly string[]): number {
  return readings.flatMap(({ units, translations }) =>
    units.filter(({ lines }, at) => {
      const words = lines.flatMap((line) => line.content.words);
      return textsOf(translations[at]!).some((text) => loopIn(text, words));
    }),
  ).length;
}

function sideBySide({ tablet, units, translations }: Reading): string {
  const edition = new Map(tablet.segments.map(({ lines, english }) => [lines.at(-1), english]));
  const rows = units.flatMap((unit, at) => [
    `${sourceOfUnit(unit)}\n  ours: ${translations[at]!.english ?? '(none)'}`,
    ...unit.lines.flatMap((line) => (edition.has(line) ? `  edition: ${edition.get(line)}` : [])),
  ]);
  return `## ${tablet.domain} ${tablet.id}\n${rows.join('\n')}\n`;
}

async function evaluate(options: Options): Promise<void> {
  const translator = new Translator(choiceOf(options), { cache: options.cache });
  const read = async (tablet: Tablet, by: Grouping): Promise<Reading> => {
    const units = unitsOf(tablet.text, by);
    return { tablet, units, translations: await translator.translate(units) };
  };
  const all: Reading[][] = [];
  console.log('| Domain | Tablets | By | chrF | BLEU | Length | √(BLEU × chrF++) |');
  console.log('|---|--:|---|--:|--:|--:|--:|');
  try {
    for (const domain of options.domains) {
      const tablets = tabletsIn(domain, options);
      for (const by of options.by) {
        if (tablets.length === 0 || (domain === AKKADEMIA && by === 'passage')) continue;
        const readings = await Promise.all(tablets.map((tablet) => read(tablet, by)));
        all.push(readings);
        const { chrf, bleu, length, deepPast } = score(readings, options.published === true);
        const figures = [chrf.toFixed(1), bleu.toFixed(1), length.toFixed(2), deepPast.toFixed(1)];
        console.log(`| ${[domain, tablets.length, by, ...figures].join(' | ')} |`);
      }
    }
  } finally {
    translator.dispose();
  }
  const readings = all.flat();
  const loops = countLoops(readings, ({ english }) => [english ?? '']);
  const raw = countLoops(readings, ({ parts }) => parts.map((part) => part.output));
  const units = readings.reduce((sum, reading) => sum + reading.units.length, 0);
  console.log(`\nOf ${units} units, ${loops} loop. The model's best hypothesis loops in ${raw}.`);
  if (options.sideBySide) writeFileSync(options.sideBySide, readings.map(sideBySide).join('\n'));
}

await withModelOptions(new Command('evaluate'))
  .description('Prints chrF and BLEU for each domain of the corpus, by line and by passage.')
  .addOption(
    new Option('--split <split>', 'choose on dev, and use test only to report').choices(['dev', 'test']).default('dev'),
  )
  .option('--domains <domain...>', 'the domains to score', DOMAINS)
  .addOption(new Option('--by <unit...>').choices(['line', 'passage']).default(['line', 'passage']))
  .option('--published', 'score against the English as published, brackets and all')
  .option('--side-by-side <file>', "write each tablet's English beside its edition's")
  .option('--corpus <dir>', 'the folder with the splits', CORPUS)
  .option('--no-cache', "don't read or write stored hypotheses")
  .action(evaluate)
  .parseAsync();
