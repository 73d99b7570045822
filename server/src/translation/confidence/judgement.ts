/** Confidence, held down where the fit cannot be trusted, and the reasons for it in words. */
import { baseLanguage, languageName } from '../../atf/languages';
import type { Profile } from '../../lexicon/profile';
import { signOf } from '../../lexicon/signs';
import type { GlossedWord } from '../alignment';
import { damageOf } from '../damage';
import { type Rendering, unlikelyWords } from '../rendering';
import { SHADES } from '../shades';
import type { Shade, Untranslated } from '../types';
import { type Calibration, predict } from './calibration';
import { type Signals, wholeWords } from './signals';

const NUMBERS = 'no one two three four five six seven eight nine ten'.split(' ');
const spelt = (count: number): string => NUMBERS[count] ?? String(count);
const counted = (count: number, noun: string): string => `${spelt(count)} ${noun}${count === 1 ? '' : 's'}`;

const ABOVE: Record<Exclude<Shade, 'high'>, Shade> = { fair: 'high', low: 'fair', poor: 'low' };
/** chrF hardly notices a wrong name or number, so no fit would lower the confidence enough for one. */
const OBJECTED = 0.9;
/** English nearly always takes more words than cuneiform. */
const SPARE_WORDS = 2;
const MAX_REASONS = 12;
const CEILING_BEND = 0.1;

/** Bends a confidence under a shade's top, so that lines held down keep their order. */
function heldTo(shade: keyof typeof ABOVE, confidence: number): number {
  const knee = SHADES[ABOVE[shade]].from - CEILING_BEND;
  return confidence <= knee ? confidence : knee + ((CEILING_BEND - 0.01) * (confidence - knee)) / (1 - knee);
}

export function kindOf({ language, period, genre }: Profile): string {
  return `${baseLanguage(language)}, ${period}, ${genre}`;
}

function isSignless({ word }: GlossedWord): boolean {
  return word.signs.some((sign) => sign.role !== 'determinative' && !signOf(sign));
}

export function whyScarce({ period, genre }: Profile): string | undefined {
  if (genre === 'literary') return 'this looks like literature, which the model has hardly seen';
  if (genre === 'letter' && period === 'Old Babylonian')
    return 'this looks like an Old Babylonian letter, a kind of text that the model has hardly seen';
  return undefined;
}

function limitOfKind(profile: Profile, { measured, units }: Calibration): [keyof typeof ABOVE, string] | undefined {
  if (measured.includes(kindOf(profile))) return undefined;
  const { period, genre } = profile;
  const language = baseLanguage(profile.language);
  const scarce = whyScarce(profile);
  if (scarce) return ['low', scarce];
  if (units === 0) return ['fair', 'confidence has not been calibrated for this model'];
  const fits = (kind: string): boolean =>
    kind.split(', ').every((part, at) => [part, 'unknown'].includes([language, period, genre][at]!));
  if (measured.some(fits)) return undefined;
  const kind = [period, languageName(language), genre].filter((part) => part !== 'unknown').join(' ');
  return ['fair', `confidence was never measured on ${kind} texts`];
}

export function judge(
  renderings: readonly Rendering[],
  omissions: readonly Pick<Untranslated, 'reason' | 'untrained'>[],
  signals: Signals,
  profile: Profile,
  calibration: Calibration,
): { confidence: number; reasons: string[] } {
  let confidence = predict(calibration, signals);
  const reasons: string[] = [];
  let limit: keyof typeof ABOVE | undefined;
  const hold = (shade: keyof typeof ABOVE, reason: string): void => {
    if (!limit || SHADES[shade].from < SHADES[limit].from) limit = shade;
    reasons.push(reason);
  };

  for (const { reason, untrained } of omissions) {
    const partly = `part has no English: ${reason.replace(/^(?:The|There|Only|Nothing|A)\b/, (word) => word.toLowerCase()).slice(0, -1)}`;
    if (untrained) hold('low', partly);
    else reasons.push(partly);
  }
  for (const { objections, corrections, fault, said, source } of renderings) {
    if (wholeWords(source).length > said.length + SPARE_WORDS)
      hold('low', 'the English is much shorter than the source, so something is left out');
    if (fault === 'looped') hold('poor', 'the model repeated itself, and the repeats were cut');
    if (fault === 'unfinished') hold('poor', 'the model did not finish, so the English is cut short');
    for (const { kind, message } of objections) hold(kind === 'negation' ? 'low' : 'fair', message);
    for (const correction of corrections) reasons.push(`"${correction}" was put in from the source`);
  }

  const source = renderings.flatMap((rendering) => rendering.source);
  const { legible, restored, worn, lost } = damageOf(source.map(({ word }) => word));
  const ofSigns = (count: number): string => `${spelt(count)} of ${counted(legible, 'sign')}`;
  if (restored === legible) reasons.push('every sign is restored');
  else if (restored > 0) reasons.push(`${ofSigns(restored)} restored`);
  if (worn > 0) reasons.push(`${ofSigns(worn)} damaged`);
  if (lost > 0) reasons.push('part of the text is lost');

  const whole = wholeWords(source);
  const unknown = whole.filter(({ glosses }) => glosses.length === 0);
  if (2 * unknown.filter(isSignless).length >= Math.max(whole.length, 1))
    hold('poor', 'this is not made of known signs');
  else if (unknown.length > 1 && 3 * unknown.length >= 2 * whole.length)
    hold('low', `${spelt(unknown.length)} of ${counted(whole.length, 'word')} unknown`);
  else if (unknown.length > 0) reasons.push(counted(unknown.length, 'unknown word'));

  const unlikely = renderings.flatMap(unlikelyWords);
  if (unlikely.length > 3) reasons.push(`the model was unsure of ${counted(unlikely.length, 'word')}`);
  else if (unlikely.length > 0) reasons.push(`the model was unsure of "${unlikely.join('", "')}"`);

  const ofKind = limitOfKind(profile, calibration);
  if (ofKind) hold(...ofKind);
  if (renderings.some(({ objections }) => objections.length > 0)) confidence *= OBJECTED;
  if (limit) confidence = heldTo(limit, confidence);
  return { confidence: Math.round(confidence * 1000) / 1000, reasons: [...new Set(reasons)].slice(0, MAX_REASONS) };
}
