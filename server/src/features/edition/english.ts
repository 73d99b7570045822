import type { OwnTranslation } from '../../atf/alignment';
import type { AtfText } from '../../atf/tree';
import { SHADES } from '../../translation/shades';
import type { Translation } from '../../translation/types';
import { labelOfUnit } from '../../translation/units';
import { type Html, html } from './html';
import { printedLabel } from './labels';
import { markOf } from './legend';
import { INLINE_MARKS, piecesOf } from './shades';

/** `explain` spells out why there is no English, where a text has not said it yet. */
export function machineEnglish(translation: Translation | undefined, stale: boolean, explain: boolean): Html {
  if (!translation)
    return html`<p class="machine pending">${markOf(INLINE_MARKS.stale)}<span class="unseen">Being translated</span></p>`;
  if (translation.english === null) {
    const { reason } = translation;
    return html`<p class="machine none" title="${reason}">${markOf('–')}<span class="${explain ? 'reason' : 'unseen'}">${reason}</span></p>`;
  }
  const { english, shade, confidence, reasons, doubts } = translation;
  const about = `Machine English, ${SHADES[shade].words}`;
  const pieces = piecesOf(english, doubts).map(({ text, doubtful }) =>
    doubtful ? html`<span class="doubt">${text}</span>` : text,
  );
  const title = [`${about} (${Math.round(confidence * 100)} of 100)`, ...reasons].join('; ');
  return html`<p class="machine ${stale ? 'pending' : shade}" title="${title}">
    ${markOf(INLINE_MARKS[stale ? 'stale' : shade])}<span class="unseen">${about}: </span><span class="words">${pieces}</span>
  </p>`;
}

/** `row` is its block's. The credit is printed wherever the mark alone would leave something unsaid. */
export function ownEnglish(text: AtfText, own: OwnTranslation, row: number, ranged: boolean): Html {
  const { prose, language, draft, lines, source } = own;
  const who = draft ? 'Machine draft in the file' : 'Editor';
  const name = /^[a-z]{2,3}$/.test(language)
    ? new Intl.DisplayNames('en', { type: 'language' }).of(language)
    : language;
  const facts = [ranged && printedLabel(labelOfUnit({ text, lines })), language !== 'en' && name];
  const credit = [who, ...facts].filter(Boolean).join(' · ');
  return html`<p class="${draft ? 'draft' : 'own'}${ranged && ' ranged'}" data-at="${(source[0]?.row ?? row) - row}">
    ${markOf(draft ? '◇' : INLINE_MARKS.own)}<span class="${credit === 'Editor' ? 'unseen' : 'credit'}">${credit} </span>
    <span class="words" lang="${language}" dir="auto">${prose}</span>
  </p>`;
}
