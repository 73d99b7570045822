import { LEGEND, SHADES } from '../../translation/shades';
import type { Shade } from '../../translation/types';
import { type Html, html } from './html';
import { INLINE_MARKS, SHADE_MARKS } from './shades';

export function markOf(symbol: string): Html {
  return html`<span class="mark" aria-hidden="true" data-mark="${symbol}"></span>`;
}

export function legend(): Html {
  const shades = (Object.keys(SHADES) as Shade[]).map(
    (shade) =>
      html`<li class="${shade}">${markOf(SHADE_MARKS[shade])}${SHADES[shade].words.replace(' confidence', '')}</li>`,
  );
  return html`<div class="legend">
    <ul aria-label="Legend">
      <li>Machine English, confidence:</li>${shades}
      <li><span class="doubt">doubtful word</span></li>
      <li class="own">${markOf(INLINE_MARKS.own)}editor’s own</li>
    </ul>
    <p>${LEGEND}</p>
  </div>`;
}
