import type { Convention } from './convert-sign';
import type { Header } from './tree';

const ACCENTS = /[áéíúàèìùḫ]/i;
const UNICODE = /[šṣṭŋʾ₀-₉]/i;
const LOW_SUBSCRIPT = /(?<![₀-₉])[₂₃](?![₀-₉])/;
const ASCII = /sz|[st],[a-z]|[a-z]\d/i;

/** The convention that a new sign should have: the header's, or where it leaves a choice, that of some text nearby. */
export function conventionOf({ dialect, options }: Header, nearby: string): Convention {
  if (dialect === 'ebl') return 'unicode';
  if (dialect !== 'free' && !options.has('unicode')) return 'ascii';
  if (dialect !== 'free' && !options.has('legacy')) return 'unicode';
  const sample = nearby.normalize();
  if (ACCENTS.test(sample) && !LOW_SUBSCRIPT.test(sample)) return 'accents';
  return dialect === 'free' && !UNICODE.test(sample) && ASCII.test(sample) ? 'ascii' : 'unicode';
}
