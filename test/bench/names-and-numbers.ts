/**
 * How often royal names, Sumerian counts and measures come out right, by line, through the product's translator.
 * The editors' English is the standard, read by the small rules below, which share no code with the checks.
 */
import { Command, Option } from 'commander';
import { tabletsOf } from '../../models/training/corpus';
import { choiceOf, withModelOptions } from '../../server/src/cli/model-options';
import { quantitiesOf } from '../../server/src/lexicon/measures';
import { namesIn } from '../../server/src/lexicon/names';
import { approximate } from '../../server/src/lexicon/numerals/rational';
import { profileOf } from '../../server/src/lexicon/profile';
import { chrfCounts, chrfOf, comparable } from '../../server/src/translation/chrf';
import { routeOf } from '../../server/src/translation/models/routing';
import { Translator } from '../../server/src/translation/translator';

const WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const FIGURE = /(?<![\w/.])(?:(\d+)\/(\d+)|(\d+(?:\.\d+)?)(?: (\d+)\/(\d+))?)/g;
const WORTH = { disz: 1, asz: 1, u: 10, gesz2: 60, "gesz'u": 600, szar2: 3600 };
const SIZES = {
  capacity: { gur: 300, barig: 60, ban2: 10, sila3: 1, sila: 1, shekel: 1 / 60 },
  weight: { talent: 3600, mina: 60, mana: 60, shekel: 1, grain: 1 / 180 },
  area: { bur3: 1800, ese3: 600, iku: 100, sar: 1 },
};

const bare = (english: string) =>
  english
    .replace(/[[\]⟨⟩]|\(\?\)/g, '')
    .normalize('NFKD')
    .replace(/\p{M}|[ʾʿ'’]/gu, '')
    .toLowerCase()
    .replace(/\b[a-z]+\b/g, (word) => `${WORDS.indexOf(word) + 1 || ORDINALS.indexOf(word) + 1 || word}`)
    .replace(/(?<=\d),(?=\d{3})/g, '');
const near = (a: number, b: number) => Math.abs(a - b) < 0.01;

function figuresIn(english: string) {
  const text = bare(english);
  return [...text.matchAll(FIGURE)].map(({ 0: all, 1: a, 2: b, 3: whole, 4: c, 5: d, index }) => ({
    value: a ? a / b : Number(whole) + (c ? c / d : 0),
    before: text.slice(0, index),
    unit: /^ \(?([a-z]+\d?)/.exec(text.slice(index + all.length))?.[1].replace(/s$/, ''),
  }));
}

/** Whether numbers that follow one another, each with a unit, come to this much. */
function hasMeasure(english: string, measure: string, value: number) {
  const figures = figuresIn(english);
  return figures.some((_, first) => {
    let sum = 0;
    for (const { value: count, unit, before } of figures.slice(first)) {
      if (!SIZES[measure][unit]) return false;
      sum += (/(?:less|minus) $/.test(before) ? -1 : 1) * count * SIZES[measure][unit];
      if (near(sum, value)) return true;
    }
    return false;
  });
}

/** Runs of undamaged whole-number signs with no unit, subtraction or break beside them. */
function countsIn(source: string) {
  const runs = source.matchAll(
    /(?<=^\d+\. |[a-z]\d* )(?<!la2 )((?:\d\((?:disz|asz|u|gesz2|gesz'u|szar2)(?:@[ct])?\)(?: |$|-(?:kam|sze3|ta|am3)\S* ?))+)(\S*)/g,
  );
  return [...runs]
    .filter(([, , next]) =>
      !/^(?:$)/.test(next) ? !/^(?:\[|\d|x|n\b|la2|sila3|gin2|ma-na|gu2|sar|gur|sze|GAN2|me\b|li\b)/.test(next) : true,
    )
    .map(([, run]) =>
      [...run.matchAll(/(\d)\(([^)@]+)/g)].reduce((sum, [, count, sign]) => sum + count * WORTH[sign], 0),
    )
    .filter(() => !/ gur\b/.test(source));
}

const spells = (english: string, name: string) =>
  bare(english).replace(/[- ]/g, '').includes(bare(name).replace(/[- ]/g, ''));

/** What a pair must have, each with a test of whether some English has it. Only what the editor has too counts. */
function demandsOf({ lines, english }, profile) {
  const demands: [string, (english: string) => boolean][] = [];
  for (const { source, content } of lines) {
    for (const { partOfSpeech, renderings } of namesIn(content.words, profile))
      if (partOfSpeech === 'RN') demands.push(['Royal names', (text) => renderings.some((name) => spells(text, name))]);
    if (profile.language.startsWith('sux'))
      for (const count of countsIn(source))
        demands.push(['Plain Sumerian counts', (text) => figuresIn(text).some(({ value }) => value === count)]);
    for (const { measure, value, incomplete } of quantitiesOf(content.words, profile.language))
      if (measure !== 'count' && !incomplete)
        demands.push(['Measures', (text) => hasMeasure(text, measure, approximate(value))]);
  }
  return demands.filter(([, isMet]) => isMet(english));
}

async function measure(options) {
  const choice = choiceOf(options);
  const translator = new Translator(choice, { cache: options.cache });
  const tallies = new Map(['Royal names', 'Plain Sumerian counts', 'Measures'].map((kind) => [kind, [0, 0, 0]]));
  const overlaps: number[][] = [[], []];
  const pairs = [...tabletsOf(options.split)].flatMap(({ text, segments }) =>
    segments.map((segment) => ({ text, segment, demands: demandsOf(segment, profileOf(text)) })),
  );
  await Promise.all(
    pairs
      .filter(({ demands }) => options.all || demands.length > 0)
      .map(async ({ text, segment, demands }) => {
        const translations = await translator.translate(segment.lines.map((line) => ({ text, lines: [line] })));
        const raw = translations.flatMap(({ parts }) =>
          parts.map(({ language, output }) => routeOf(choice, language).format.english(output)),
        );
        const versions = [raw.join(' '), translations.map(({ english }) => english ?? '').join(' ')];
        for (const [at, english] of versions.entries())
          overlaps[at] = chrfCounts(comparable(english), comparable(segment.english)).map(
            (count, order) => count + (overlaps[at][order] ?? 0),
          );
        for (const [kind, isMet] of demands) {
          tallies.set(
            kind,
            [true, ...versions.map(isMet)].map((met, at) => tallies.get(kind)[at] + Number(met)),
          );
          if (options.misses && !isMet(versions[1]))
            console.error(
              [
                kind,
                ...segment.lines.map(({ source }) => source),
                `ours: ${versions[1]}`,
                `edition: ${segment.english}`,
              ].join('\n  '),
            );
        }
      }),
  );
  translator.dispose();
  console.log('| | Cases | Best hypothesis | After the checks |\n|---|--:|--:|--:|');
  for (const [kind, [cases, ...right]] of tallies)
    console.log(`| ${kind} | ${cases} | ${right.map((each) => `${((100 * each) / cases).toFixed(1)}%`).join(' | ')} |`);
  console.log(
    `| chrF of ${options.all ? 'all' : 'these'} pairs | | ${overlaps.map((each) => chrfOf(each).toFixed(2)).join(' | ')} |`,
  );
}

await withModelOptions(new Command('names-and-numbers'))
  .addOption(new Option('--split <split>').choices(['dev', 'test']).default('test'))
  .option('--all', 'translate every pair, for the chrF')
  .option('--misses', 'list what came out wrong')
  .option('--no-cache', "don't read or write stored hypotheses")
  .action(measure)
  .parseAsync();
