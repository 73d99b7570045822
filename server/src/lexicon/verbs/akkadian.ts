/** Finds the verb forms that a syllabic spelling may write, by building each likely verb's forms and comparing. */
import type { Period } from '../kinds';
import { inflectionOf, PREFIXES, type Prefix, SUBJECTS, type Tail, tailsWith } from './affixes';
import type { Candidate } from './analysis';
import { type Base, basesOf } from './bases';
import { IRREGULAR, type Tense } from './paradigms';
import { type Root, rootOf } from './roots';
import { type Reading, readingsOf } from './sound-changes';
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
  /** The skeleton of the radicals that every form shows, and of all that any may. */
  readonly firm: string;
  readonly all: string;
  readonly verbs: Verb[];
  bases?: readonly Base[];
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

/** No form that fits worse than this is offered. */
const WORST = 10.5;
/** Nor one that fits this much worse than another. */
const BEHIND = 4.5;
/** For a feminine plural subject, or an Assyrian ending in a Babylonian text. */
const RARE = 1.3;
/** A homonym that is this much less likely than its verb's best is left out. */
const HOMONYM = 0.7;

/** Whether a skeleton has a verb's firm consonants in order, and no other that only a radical can give. */
function mayHold(skeleton: string, { firm, all }: Entry): boolean {
  let found = 0;
  for (let at = 0; at < skeleton.length; at++) {
    const consonant = skeleton[at]!;
    if (consonant === firm[found]) found++;
    else if ((at === 0 ? 'bhr' : 'bhlr').includes(consonant) && !all.includes(consonant)) return false;
  }
  return found === firm.length;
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
      const radicals = root?.radicals.join('') ?? citation;
      const firm = irregular ? '' : soundsOf(radicals.replace(/^[nw]|[ndtṭ]$/g, '')).skeleton;
      this.entries.set(citation, { citation, root, firm, all: soundsOf(radicals).skeleton, verbs: [verb] });
    }
  }

  /** How many citation forms it can inflect. */
  get size(): number {
    return this.entries.size;
  }

  /** Each citation form's best fit in each stem. `assyrian` allows for vowel harmony. */
  fits(syllables: readonly string[], assyrian: boolean, citations?: readonly string[]): Fit[] {
    const readings = readingsOf(spoken(syllables));
    const fits: Fit[] = [];
    const best = new Map<string, Match>();
    let worst = WORST;
    for (const entry of citations?.flatMap((citation) => this.entries.get(citation) ?? []) ?? this.entries.values()) {
      for (const reading of readings)
        if (mayHold(reading.sounds.skeleton, entry)) match(entry, reading, assyrian, worst, best);
      for (const each of best.values()) {
        fits.push(fitOf(entry.verbs, each));
        worst = Math.min(worst, each.cost + BEHIND);
      }
      best.clear();
    }
    return fits;
  }

  /** Each verb's likeliest form. */
  candidates(syllables: readonly string[], period: Period, citations?: readonly string[]): Candidate[] {
    const best = new Map<Verb, Candidate>();
    for (const fit of this.fits(syllables, period.endsWith('Assyrian'), citations))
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
