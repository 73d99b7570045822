/** The cheap evidence from which confidence is predicted. */
import { baseLanguage } from '../../atf/languages';
import type { Hypothesis } from '../../inference/protocol';
import type { Profile } from '../../lexicon/profile';
import { align } from '../alignment';
import { damageOf, isLost } from '../damage';
import { logProbabilityOf, type Rendering } from '../rendering';
import { ENGLISH_WORD } from '../wordings';

export type Signals = Readonly<Record<string, number>>;

function expectedMatch({ text, ends, logProbabilities }: Hypothesis, power: number): number {
  let sum = 0;
  for (let t = 0; t < ends.length - 1; t++) {
    const length = ends[t]! - (ends[t - 1] ?? 0);
    const lp = logProbabilities[t]!;
    const edge = Math.min(length, 2.5);
    sum += (length - edge) * Math.exp(power * lp) + edge * Math.exp(power * (lp + (logProbabilities[t - 1] ?? 0)));
  }
  return sum / Math.max(text.length, 1);
}

function likeness(a: string, b: string): number {
  const as = a.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const bs = b.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const set = new Set<string>(bs);
  const len = (ws: string[]): number => ws.reduce((s, w) => s + w.length, 0);
  return Math.min(1, (2 * len(as.filter((w) => set.has(w)))) / Math.max(1, len(as) + len(bs)));
}

function ofPiece({ chosen, rivals, source, english, objections, corrections }: Rendering): Record<string, number> {
  const lps = chosen.logProbabilities;
  const total = logProbabilityOf(chosen);
  const d = damageOf(source.map(({ word }) => word));
  const aligned = align(english, source);
  const major = aligned.filter((w) => !w.minor);
  const whole = source.filter(({ word }) => !word.signs.some((s) => isLost(s) || s.kind === 'number'));
  const n = Math.max(whole.length, 1);
  const anchored = new Set(aligned.filter((w) => w.anchored).map((w) => w.source));
  const counts = whole.map(({ glosses }) => Math.log1p(glosses[0]?.guess ? 0 : (glosses[0]?.count ?? 0)));
  const weights = rivals.map((r) => Math.exp(logProbabilityOf(r) - total));
  const likes = rivals.map((r) => likeness(chosen.text, r.text));
  const z = 1 + weights.reduce((a, b) => a + b, 0);
  const letters = english.replace(/[^\p{L}\p{N}]/gu, '').length;
  const ratio = Math.log((letters + 3) / (d.legible + 1));
  const chars = Math.max(1, english.length);
  const ws = [...chosen.text.matchAll(ENGLISH_WORD)];
  let tok = 0,
    punct = 0,
    brk = 0;
  const W = ws.map(({ 0: w, index }) => {
    let lp = 0;
    while (tok < lps.length - 1 && chosen.ends[tok]! <= index) punct += lps[tok++]!;
    while (tok < lps.length - 1 && (chosen.ends[tok - 1] ?? 0) < index + w.length) lp += lps[tok++]!;
    return {
      n: w.length,
      p: Math.exp(lp),
      t: /^\d/.test(w) ? 0.9 : Math.max(0, ...source.map((s) => s.wordings.get(w) ?? 0)),
      w,
    };
  });
  const tot = W.reduce((s, w) => s + w.n, 0) || 1;
  const mean = (f: (w: (typeof W)[0], i: number) => number) => W.reduce((s, w, i) => s + w.n * f(w, i), 0) / tot;
  const exp = new Map<string, number>();
  for (const s of source) for (const [e, x] of s.wordings) exp.set(e, Math.max(x, exp.get(e) ?? 0));
  const said = new Set(W.map((w) => w.w));
  const rec = (pw: number) => {
    let a = 1,
      b = 2;
    for (const [e, x] of exp) {
      b += e.length * x ** pw;
      if (said.has(e)) a += e.length * x ** pw;
    }
    return a / b;
  };
  let miss = 0;
  for (const [e, x] of exp) if (!said.has(e)) miss += e.length * x * x;
  return {
    wp: mean((w) => w.p),
    wsq: mean((w) => Math.sqrt(w.p)),
    wt: mean((w) => w.t),
    wt2: mean((w) => w.t ** 2),
    wpt: mean((w) => w.p * w.t),
    wz: mean((w) => Number(w.t === 0)),
    wzp: mean((w) => Number(w.t === 0) * w.p),
    wbi: mean((w, i) => w.p * (W[i + 1]?.p ?? 1)),
    rec1: rec(1),
    rec2: rec(2),
    rec3: rec(3),
    miss: miss / (miss + tot),
    unworded: whole.filter((s) => s.wordings.size === 0).length / n,
    probability: Math.exp(total / lps.length),
    meanProbability: lps.reduce((s, x) => s + Math.exp(x), 0) / lps.length,
    match: expectedMatch(chosen, 1),
    matchSoft: expectedMatch(chosen, 0.4),
    matchHard: expectedMatch(chosen, 3),
    perCharacter: Math.log(0.01 - total / (chosen.text.length + 1)),
    perSign: Math.log(0.03 - total / (d.legible + 1)),
    whole: Math.exp(total),
    surprise: Math.log(0.2 - total),
    least: Math.exp(Math.min(...lps)),
    first: Math.exp(lps[0]!),
    end: Math.exp(lps.at(-1)!),
    best: Math.exp(Math.max(...lps)),
    share: 1 / z,
    mass: Math.min(1, Math.exp(total) * z),
    rivals: Math.min(rivals.length, 3) / 3,
    agreement: (1 + weights.reduce((s, w, i) => s + w * likes[i]!, 0)) / z,
    flatAgreement: likes.length ? likes.reduce((a, b) => a + b, 0) / likes.length : 1,
    ratio,
    ratio2: (ratio - 1.2) ** 2,
    lost: d.lost / (d.lost + d.legible),
    anyLost: Number(d.lost > 0),
    restored: d.restored / (d.legible || 1),
    worn: d.worn / (d.legible || 1),
    gaps: (english.match(/\.\.\./g)?.length ?? 0) / (aligned.length + 1),
    digits: english.replace(/\D/g, '').length / chars,
    capitals: major.filter((w) => /\p{Lu}/u.test(english[w.start]!)).length / Math.max(1, major.length),
    minor: 1 - major.length / Math.max(1, aligned.length),
    wordLength: letters / Math.max(1, aligned.length),
    parentheses: Number(/\([^?]/.test(english)),
    unknown: whole.filter(({ glosses }) => glosses.length === 0).length / n,
    guessed: whole.filter(({ glosses }) => glosses[0]?.guess).length / n,
    frequency: counts.reduce((a, b) => a + b, 0) / n,
    rarest: Math.min(8, ...counts),
    ambiguity: whole.reduce((s, { glosses }) => s + 1 - (glosses[0]?.share ?? 1), 0) / n,
    verbs: whole.filter(({ glosses }) => glosses[0]?.partOfSpeech[0] === 'V').length / n,
    names: whole.filter(({ glosses }) => /^[A-Z]N$/.test(glosses[0]?.partOfSpeech ?? '')).length / n,
    numerals: source.filter(({ word }) => word.signs[0]?.kind === 'number').length / source.length,
    anchored: major.filter((w) => w.anchored).length / Math.max(1, major.length),
    unrendered: whole.filter((w) => w.glosses.length > 0 && !anchored.has(w)).length / n,
    objections: Math.min(objections.length, 2),
    corrections: Math.min(corrections.length, 1),
    stop: Number(/[.!?]["\]]?$/.test(english) && !/\.\.\]?$/.test(english)),
  };
}

export function signalsOf(renderings: readonly Rendering[], profile: Profile): Signals {
  const length = renderings.reduce((sum, { english }) => sum + english.length + 1, 0);
  const signals: Record<string, number> = {};
  for (const rendering of renderings)
    for (const [name, value] of Object.entries(ofPiece(rendering)))
      signals[name] = (signals[name] ?? 0) + (value * (rendering.english.length + 1)) / length;
  signals.length = Math.log(length);
  signals.words = Math.log(renderings.reduce((sum, { source }) => sum + source.length, 0));
  signals[baseLanguage(profile.language)] = 1;
  signals[`period ${profile.period}`] = 1;
  signals[`genre ${profile.genre}`] = 1;
  return signals;
}
