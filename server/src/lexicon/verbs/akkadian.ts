/** Finds the verb forms that a syllabic spelling may write, by building each likely verb's forms and comparing. */
import type { Sense } from '../gloss';
import { inflectionOf, PREFIXES, type Prefix, SUBJECTS, type Tail, tailsWith } from './affixes';
import type { Candidate } from './analysis';
import { type Base, basesOf } from './bases';
import { IRREGULAR } from './paradigms';
import { type Root, rootOf } from './roots';
import { contracted, lengthened, misfit, normalised, type Sounds, soundsOf, spoken } from './sounds';

export interface CountedVerb {
  readonly lemma: Sense;
  readonly count: number;
}

/** All the verbs that share a citation form, and so their forms. */
interface Entry {
  readonly citation: string;
  readonly root: Root | undefined;
  /** The consonants that every form shows. */
  readonly firm: string;
  readonly verbs: CountedVerb[];
  bases?: readonly Base[];
}

/** A spelling, with or without a change of sound undone. */
interface Reading {
  readonly sounds: Sounds;
  readonly change?: readonly [written: string, underlying: string];
  readonly cost: number;
}

interface Match {
  readonly base: Base;
  readonly prefix: Prefix | undefined;
  readonly tail: Tail;
  readonly subject: string;
  readonly predicted: Sounds;
  readonly reading: Reading;
  readonly cost: number;
}

/** Changes of sound that spellings show, mostly after Old Babylonian times. */
const CHANGES = [
  ['lt', 'št', 0.3],
  ['lṭ', 'šṭ', 0.3],
  ['ld', 'šd', 0.3],
  ['ls', 'šs', 0.3],
  ['lz', 'šz', 0.3],
  ['lṣ', 'šṣ', 0.5],
  ['lt', 'ss', 1.5],
  ['ss', 'št', 0.7],
  ['s', 'št', 1.2],
  ['ss', 'lt', 1],
  ['s', 'lt', 2],
  ['št', 'rt', 2],
  ['šk', 'rk', 2],
  ['nd', 'mt', 0.5],
  ['md', 'mt', 0.5],
  ['nt', 'mt', 0.7],
  ['tt', 'mt', 1.2],
  ['t', 'mt', 2.8],
  ['nṭ', 'mṭ', 0.5],
  ['nq', 'mq', 0.5],
  ['nš', 'mš', 0.5],
  ['nṣ', 'mṣ', 0.5],
  ['nh', 'mh', 1],
  ['ng', 'mg', 0.7],
  ['ng', 'mk', 1],
  ['nd', 'dd', 0.5],
  ['md', 'dd', 0.5],
  ['mb', 'bb', 0.5],
  ['ng', 'gg', 0.7],
  ['mg', 'gg', 0.7],
  ['nz', 'zz', 0.7],
  ['mz', 'zz', 0.7],
  ['nṣ', 'ṣṣ', 0.7],
  ['mṣ', 'ṣṣ', 0.7],
  ['nš', 'šš', 1.5],
] as const;

/** No form that fits worse than this is offered. */
const WORST = 10.5;
const FREQUENCY_WEIGHT = 0.7;

function readingsOf(form: string): Reading[] {
  const readings: Reading[] = [{ sounds: soundsOf(form), cost: 0 }];
  for (const [written, underlying, cost] of CHANGES) {
    const at = form.indexOf(written, 1);
    if (at < 0 || (written.length === 1 && !/^[aeiuāēīū].[aeiuāēīū]$/.test(form.slice(at - 1, at + 2)))) continue;
    const sounds = soundsOf(form.slice(0, at) + underlying + form.slice(at + written.length));
    readings.push({ sounds, change: [written.length === 1 ? written + written : written, underlying], cost });
  }
  return readings;
}

function holdsInOrder(skeleton: string, consonants: string): boolean {
  let at = 0;
  for (const consonant of consonants) {
    at = skeleton.indexOf(consonant, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

function withTail(base: Base, { form }: Tail): string {
  if (/^[aiuāīū]/.test(form))
    return base.open.endsWith('°') ? base.open + contracted(form[0]!) + form.slice(1) : base.open + form;
  if (form[0] === 'š' && /[dtṭsṣzš]$/.test(base.form)) return `${base.form.slice(0, -1)}ss${form.slice(1)}`;
  return form && base.form.endsWith('n') ? base.form.slice(0, -1) + form[0] + form : base.form + form;
}

function prefixFor(prefix: Prefix, base: Base, root: Root | undefined): string {
  const form = root?.coloured ? prefix.form.replace('a', 'E') : prefix.form;
  return base.longPrefix ? form.slice(0, -1) + lengthened(form.at(-1)!) : form;
}

function bestMatch(entry: Entry, reading: Reading, assyrian: boolean, rival: Match | undefined): Match | undefined {
  const { skeleton } = reading.sounds;
  let best = rival;
  entry.bases ??= basesOf(entry.citation, entry.root);
  for (const base of entry.bases) {
    const inflection = inflectionOf(base.tense);
    // The last consonant may have fallen together with a suffix.
    const head = base.skeleton.slice(0, -1);
    if (!skeleton.startsWith(head) && !skeleton.startsWith(head, 1)) continue;
    for (const prefix of base.prefix ? PREFIXES[base.prefix] : [undefined]) {
      const lead = prefix ? soundsOf(prefix.form).skeleton : '';
      if (!skeleton.startsWith(lead + head) || (prefix?.precative && base.tense !== 'preterite')) continue;
      const rest = skeleton.slice(lead.length + head.length);
      const subjects = SUBJECTS[inflection === 'finite' ? prefix!.person : inflection];
      const front = prefix ? prefixFor(prefix, base, entry.root) : '';
      for (const tails of [tailsWith(inflection, rest.slice(1)), rest ? tailsWith(inflection, rest) : []])
        for (const tail of tails) {
          const subject = subjects[tail.ending];
          const prior = reading.cost + base.cost + (prefix?.cost ?? 0) + tail.cost;
          if (!subject || prior >= (best?.cost ?? WORST)) continue;
          const predicted = soundsOf(front + withTail(base, tail));
          if (predicted.skeleton !== skeleton) continue;
          const cost = prior + misfit(predicted, reading.sounds, assyrian);
          if (cost < (best?.cost ?? WORST)) best = { base, prefix, tail, subject, predicted, reading, cost };
        }
    }
  }
  return best;
}

function describe({ base, prefix, tail, subject, predicted, reading }: Match): Pick<Candidate, 'normalised' | 'parse'> {
  const form = normalised(predicted, reading.sounds);
  return {
    normalised: reading.change ? form.replace(reading.change[1], reading.change[0]) : form,
    parse: [`${base.stem} ${prefix?.precative ? 'precative' : base.tense}`, subject, ...tail.labels].join(', '),
  };
}

export class AkkadianVerbs {
  private readonly entries = new Map<string, Entry>();

  constructor(verbs: Iterable<CountedVerb>) {
    for (const verb of verbs) {
      const { citation } = verb.lemma;
      if (this.entries.get(citation)?.verbs.push(verb)) continue;
      const root = rootOf(citation);
      const irregular = IRREGULAR.has(citation);
      if (!root && !irregular) continue;
      const firm = irregular ? '' : root!.radicals.join('a').replace(/^[nw]|[ndtṭ]$/g, '');
      this.entries.set(citation, { citation, root, firm: soundsOf(firm).skeleton, verbs: [verb] });
    }
  }

  /** Each verb's best form for these readings. `assyrian` allows for vowel harmony. */
  candidates(syllables: readonly string[], assyrian: boolean): Candidate[] {
    const readings = readingsOf(spoken(syllables));
    const candidates: Candidate[] = [];
    for (const entry of this.entries.values()) {
      let best: Match | undefined;
      for (const reading of readings)
        if (holdsInOrder(reading.sounds.skeleton, entry.firm)) best = bestMatch(entry, reading, assyrian, best);
      if (!best) continue;
      const description = describe(best);
      for (const { lemma, count } of entry.verbs)
        candidates.push({ lemma, ...description, cost: best.cost - FREQUENCY_WEIGHT * Math.log(count + 1) });
    }
    return candidates;
  }
}
