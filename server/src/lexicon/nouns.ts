/** Finds the Akkadian noun or adjective that a syllabic spelling writes, where only known endings set the two apart. */
import { type Gloss, lemmaKey, type Sense } from './gloss';
import { spoken } from './verbs/sounds';
import { type TableSense, wordTable } from './word-table';

/** Without what the script leaves open: length, doubling, aleph, e or i, and t or ṭ. */
function bare(form: string): string {
  return form
    .replace(/[āâ]/g, 'a')
    .replace(/[eēêīîyj]/g, 'i')
    .replace(/[ūû]/g, 'u')
    .replaceAll('ḫ', 'h')
    .replaceAll('ṭ', 't')
    .replaceAll('ʾ', '')
    .replace(/(.)\1+/g, '$1');
}

const PRONOUN = '(?:i?a|k[aiu]|š[ua]|ni|[kš]unu|[kš]ina)';

/** Endings, with or without `-ma`, and what speaks against each. */
type Endings = readonly (readonly [RegExp, cost: number])[];

const endings = (...list: (readonly [string, number])[]): Endings =>
  list.map(([pattern, cost]) => [new RegExp(`^${pattern}(?:ma|(?<=m)a)?$`), cost]);

const INFLECTED = endings(
  ['[aiu]m?', 0],
  [`[aiu]${PRONOUN}`, 0.5],
  [`(?:at|an|ut|it)[aiu](?:m|${PRONOUN})?`, 1.5],
  ['(?:aku?|at[ai]?|anu|atunu)', 1.5],
);
/** A stem that ended in a vowel, as those of `annû` and `rabû` did. */
const CONTRACTED = endings(['i[au]m?', 0.5], [`i(?:at|ut)[aiu](?:m|${PRONOUN})?`, 1.5]);
const CONSTRUCT = endings(['', 0.5], ['(?:k[ai]|š[ua]|ni|[kš]unu|[kš]ina)', 0.5]);
/** A dental and the š of a pronoun have become s, as in `aššassu`. */
const FUSED = endings(['(?:u|a|unu|ina)', 0.5]);

interface Stem {
  readonly lemma: TableSense;
  readonly endings: Endings;
}

const SHORTEST_STEM = 3;

function shapesOf(citation: string): [string, Endings][] {
  const written = /^(\p{Ll}[\p{Ll}ʾ]+)([uû])$/u.exec(citation);
  if (!written) return [];
  const stem = bare(written[1]!);
  if (written[2] === 'û')
    return [
      [stem, INFLECTED],
      [stem, CONTRACTED],
    ];
  // Two consonants at the end are parted by a vowel, as in `šipir` and `šerikat`.
  const construct = stem.replace(/([aiu])([^aiu])([^aiu])$/, (_, vowel, first, last) =>
    last === 't' ? `${vowel}${first}at` : vowel + first + vowel + last,
  );
  const shapes: [string, Endings][] = [
    [stem, INFLECTED],
    [construct, CONSTRUCT],
  ];
  return /[dtsṣzš]$/.test(construct) ? [...shapes, [`${construct.slice(0, -1)}s`, FUSED]] : shapes;
}

export function isNominal({ partOfSpeech }: Sense): boolean {
  return /^(?:N|AJ|DP|NU|XP)$/.test(partOfSpeech);
}

let stems: Map<string, Stem[]> | undefined;

function stemsByShape(): Map<string, Stem[]> {
  if (stems) return stems;
  const lemmas = new Map<string, TableSense>();
  for (const sense of wordTable('akk').lemmas()) {
    if (!sense.guideWord || !isNominal(sense)) continue;
    const count = sense.count + (lemmas.get(lemmaKey(sense))?.count ?? 0);
    lemmas.set(lemmaKey(sense), { ...sense, sense: '', count });
  }
  stems = new Map();
  for (const lemma of lemmas.values())
    for (const [shape, endings] of shapesOf(lemma.citation))
      if (shape.length >= SHORTEST_STEM && !stems.get(shape)?.push({ lemma, endings }))
        stems.set(shape, [{ lemma, endings }]);
  return stems;
}

/** On the scale of a verb's `Candidate.cost`. */
const BASE_COST = 1;
const FREQUENCY_WEIGHT = 0.55;
const MOST = 3;

/** Likeliest first, each with what speaks against it. */
export function nounsOf(syllables: readonly string[]): (Gloss & { readonly cost: number })[] {
  const form = bare(spoken(syllables));
  const found: { lemma: TableSense; cost: number }[] = [];
  for (let cut = SHORTEST_STEM; cut <= form.length; cut++)
    for (const { lemma, endings } of stemsByShape().get(form.slice(0, cut)) ?? []) {
      // An ending's first sound may be the same as the stem's last, and so have fallen away.
      const ending = endings.find(([pattern]) => pattern.test(form.slice(cut)) || pattern.test(form.slice(cut - 1)));
      if (ending) found.push({ lemma, cost: BASE_COST + ending[1] - FREQUENCY_WEIGHT * Math.log(1 + lemma.count) });
    }
  const all = found.reduce((sum, { cost }) => sum + Math.exp(-cost), 0);
  return found
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MOST)
    .map(({ lemma: { modelLabelled, ...lemma }, cost }) => ({
      ...lemma,
      count: 0,
      share: Math.exp(-cost) / all,
      origin: modelLabelled ? 'model-labelled' : 'table',
      guess: true,
      basis: 'from its stem and a known ending',
      cost,
    }));
}
