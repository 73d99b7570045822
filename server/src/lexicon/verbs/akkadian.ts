/** Finds the verb forms that a syllabic spelling may write, by building each likely verb's forms and comparing. */
import type { Period } from '../kinds';
import { inflectionOf, PREFIXES, type Prefix, SUBJECTS, type Tail, tailsWith } from './affixes';
import type { Candidate } from './analysis';
import { type Base, basesOf } from './bases';
import { IRREGULAR, type Tense } from './paradigms';
import { type Root, rootOf } from './roots';
import { headMisfit, lengthened, misfit, normalised, rootVowel, type Sounds, soundsOf, spoken } from './sounds';
import { type Habit, usageCost, type Verb } from './usage';

/** A form that fits a spelling, before the verb's own usage is weighed. */
interface Fit extends Habit, Omit<Candidate, 'lemma'> {
  readonly verbs: readonly Verb[];
}

/** All the verbs that share a citation form, and so their forms. */
interface Entry {
  readonly citation: string;
  readonly root: Root | undefined;
  /** The consonants that every form shows. */
  readonly firm: string;
  readonly verbs: Verb[];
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
  ['nš', 'šš', 0.5],
  ['qṭ', 'qt', 0.2],
  ['nk', 'kk', 0.5],
  ['nm', 'mm', 0.3],
  ['ds', 'ss', 0.3],
  ['ts', 'ss', 0.3],
  ['ṭs', 'ss', 0.3],
  ['tš', 'ss', 0.5],
  ['dš', 'ss', 0.5],
] as const;

/** No form that fits worse than this is offered. */
const WORST = 10.5;
/** Nor one that fits this much worse than another. */
const BEHIND = 4.5;
/** For a feminine plural subject, or an Assyrian ending in a Babylonian text. */
const RARE = 1.3;
/** A homonym that is this much less likely than its verb's best is left out. */
const HOMONYM = 0.7;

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
  if (/^[aiuāīū]/.test(form)) return base.open + form;
  if (form && base.open.endsWith('°')) return base.form.slice(0, -1) + lengthened(base.form.at(-1)!) + form;
  if (form[0] === 'š' && /[dtṭsṣzš]$/.test(base.form)) return `${base.form.slice(0, -1)}ss${form.slice(1)}`;
  return form && base.form.endsWith('n') ? base.form.slice(0, -1) + form[0] + form : base.form + form;
}

function prefixFor(prefix: Prefix, base: Base, root: Root | undefined): string {
  const form = root?.coloured ? prefix.form.replace('a', 'E') : prefix.form;
  return base.longPrefix ? form.slice(0, -1) + lengthened(form.at(-1)!) : form;
}

/** Whether the base's last consonant may have fallen together with a suffix, to give the first of `rest`. */
function fuses({ form, last }: Base, rest: string): boolean {
  return (
    rest !== '' && !/[aeiuVEû]$/.test(form) && (last === 'n' || last === rest[0] || (last === 'd' && rest[0] === 's'))
  );
}

/** Puts the best match of each stem into `best`. */
function match(entry: Entry, reading: Reading, assyrian: boolean, worst: number, best: Map<string, Match>): void {
  const { skeleton } = reading.sounds;
  entry.bases ??= basesOf(entry.citation, entry.root).sort((a, b) => a.cost - b.cost);
  for (const base of entry.bases) {
    if (reading.cost + base.cost >= worst) break;
    if (!skeleton.startsWith(base.head) && !skeleton.startsWith(base.head, 1)) continue;
    const inflection = inflectionOf(base.tense);
    const stem = base.stem[0]!;
    for (const prefix of base.prefix ? PREFIXES[base.prefix] : [undefined]) {
      const lead = prefix?.skeleton ?? '';
      if (!skeleton.startsWith(lead) || !skeleton.startsWith(base.head, lead.length)) continue;
      if (prefix?.precative && base.tense !== 'preterite') continue;

      const opening = reading.cost + base.cost + (prefix?.cost ?? 0);
      const rest = skeleton.slice(lead.length + base.head.length);
      const endings = [
        (rest[0] ?? '') === base.last ? tailsWith(inflection, rest.slice(1)) : [],
        fuses(base, rest) ? tailsWith(inflection, rest) : [],
      ];
      const cheapest = Math.min(endings[0]![0]?.cost ?? WORST, endings[1]![0]?.cost ?? WORST);
      if (opening + cheapest >= (best.get(stem)?.cost ?? worst)) continue;
      const front = prefix ? prefixFor(prefix, base, entry.root) : '';
      const least = opening + headMisfit(soundsOf(front + base.open), reading.sounds, assyrian);
      const subjects = SUBJECTS[inflection === 'finite' ? prefix!.person : inflection];
      for (const tails of endings)
        for (const tail of tails) {
          const limit = best.get(stem)?.cost ?? worst;
          if (least + tail.cost >= limit) break;
          const subject = subjects[tail.ending];
          const predicted = subject && soundsOf(front + withTail(base, tail));
          if (!predicted || predicted.skeleton !== skeleton) continue;
          const rare =
            (tail.ending === 'ā' && prefix && prefix.person !== '2') || (tail.assyrian && !assyrian) ? RARE : 0;
          const cost = opening + tail.cost + rare + misfit(predicted, reading.sounds, assyrian);
          if (cost < limit) best.set(stem, { base, prefix, tail, subject, predicted, reading, cost });
        }
    }
  }
}

/** The tense whose root vowel each tense of the G stem has. */
const VOWEL_OF: Partial<Record<Tense, Tense>> = {
  preterite: 'preterite',
  imperative: 'preterite',
  present: 'present',
  perfect: 'present',
};

function fitOf(verbs: readonly Verb[], { base, prefix, tail, subject, predicted, reading, cost }: Match): Fit {
  const form = normalised(predicted, reading.sounds);
  const like = base.stem === 'G' ? VOWEL_OF[base.tense] : undefined;
  const vowel = like && rootVowel(predicted, reading.sounds);
  return {
    verbs,
    stem: base.stem[0]!,
    vowel: vowel && `${like}:${vowel}`,
    normalised: reading.change ? form.replace(reading.change[1], reading.change[0]) : form,
    parse: [`${base.stem} ${prefix?.precative ? 'precative' : base.tense}`, subject, ...tail.labels].join(', '),
    cost,
  };
}

function rateOf({ periods }: Verb): number {
  return Math.max(0, ...periods.values());
}

export class AkkadianVerbs {
  private readonly entries = new Map<string, Entry>();

  constructor(verbs: readonly Verb[]) {
    // With common verbs first, a good fit soon rules out most forms of the rest.
    for (const verb of verbs.toSorted((a, b) => rateOf(b) - rateOf(a))) {
      const { citation } = verb.lemma;
      if (this.entries.get(citation)?.verbs.push(verb)) continue;
      const root = rootOf(citation);
      const irregular = IRREGULAR.has(citation);
      if (!root && !irregular) continue;
      const firm = irregular ? '' : root!.radicals.join('').replace(/^[nw]|[ndtṭ]$/g, '');
      this.entries.set(citation, { citation, root, firm: soundsOf(firm).skeleton, verbs: [verb] });
    }
  }

  /** How many citation forms it can inflect. */
  get size(): number {
    return this.entries.size;
  }

  /** Each citation form's best fit in each stem. `assyrian` allows for vowel harmony. */
  fits(syllables: readonly string[], assyrian: boolean): Fit[] {
    const readings = readingsOf(spoken(syllables));
    const fits: Fit[] = [];
    const best = new Map<string, Match>();
    let worst = WORST;
    for (const entry of this.entries.values()) {
      for (const reading of readings)
        if (holdsInOrder(reading.sounds.skeleton, entry.firm)) match(entry, reading, assyrian, worst, best);
      for (const each of best.values()) {
        fits.push(fitOf(entry.verbs, each));
        worst = Math.min(worst, each.cost + BEHIND);
      }
      best.clear();
    }
    return fits;
  }

  /** Each verb's likeliest form. */
  candidates(syllables: readonly string[], period: Period): Candidate[] {
    const best = new Map<Verb, Candidate>();
    for (const fit of this.fits(syllables, period.endsWith('Assyrian')))
      for (const verb of fit.verbs) {
        const cost = fit.cost + usageCost(verb, period, fit);
        if (cost < (best.get(verb)?.cost ?? Number.POSITIVE_INFINITY))
          best.set(verb, { lemma: verb.lemma, normalised: fit.normalised, parse: fit.parse, cost });
      }
    const all = [...best.values()];
    return all.filter(
      ({ lemma, cost }) => !all.some((other) => other.lemma.citation === lemma.citation && other.cost + HOMONYM < cost),
    );
  }
}
