import type { Shade } from './types';

/** Best first, each with the confidence at which it starts. */
export const SHADES: Readonly<Record<Shade, { readonly from: number; readonly words: string }>> = {
  high: { from: 0.7, words: 'high confidence' },
  fair: { from: 0.5, words: 'fair confidence' },
  low: { from: 0.3, words: 'low confidence' },
  poor: { from: 0, words: 'very low confidence' },
};

export const LEGEND =
  "Confidence is how close the English is likely to be to an editor's wording. It is not the chance that it is right.";

export function shadeOf(confidence: number): Shade {
  return (Object.keys(SHADES) as Shade[]).find((shade) => confidence >= SHADES[shade].from) ?? 'poor';
}

export function isDoubtful(shade: Shade): boolean {
  return shade === 'low' || shade === 'poor';
}
