import { isDoubtful, SHADES } from '../../translation/shades';
import type { Translation, Unit } from '../../translation/types';
import { labelOfUnit } from '../../translation/units';
import { type Content, html } from './html';
import { printedLabel } from './labels';

const MAX_BARS = 80;
const MAX_NAMED = 8;

export interface Judged {
  readonly unit: Unit;
  readonly translation: Translation | undefined;
}

const confidenceOf = ({ translation }: Judged): number => (translation?.english ? translation.confidence : 2);
const labelOf = ({ unit }: Judged): string => printedLabel(labelOfUnit(unit));

/** A bar for each unit, the taller the more doubtful. In a long text a bar stands for the worst of several. */
export function doubtStrip(judged: readonly Judged[], row: number): Content {
  if (judged.length === 0) return undefined;
  const width = Math.ceil(judged.length / MAX_BARS);
  const bars = Array.from({ length: Math.ceil(judged.length / width) }, (_, index) => {
    const worst = judged
      .slice(index * width, (index + 1) * width)
      .reduce((a, b) => (confidenceOf(b) < confidenceOf(a) ? b : a));
    const shade = worst.translation?.english ? worst.translation.shade : undefined;
    const title = [labelOf(worst), shade && SHADES[shade].words].filter(Boolean).join(': ');
    return html`<span class="${shade ?? 'none'}" data-at="${worst.unit.lines[0]!.row - row}" title="${title}"></span>`;
  });
  const doubtful = judged.filter(({ translation }) => translation?.english && isDoubtful(translation.shade));
  const named = doubtful.slice(0, MAX_NAMED).map(labelOf).join(', ');
  const summary = `Doubtful: ${doubtful.length} of ${judged.length}. ${named}${doubtful.length > MAX_NAMED ? ' and more' : ''}`;
  return html`<div class="strip" role="img" aria-label="${summary.trim()}">${bars}</div>`;
}
