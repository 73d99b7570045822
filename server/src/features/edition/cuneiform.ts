import { Mark, type Sign } from '../../atf/tree';
import { signOf } from '../../lexicon/signs';
import { type Content, html } from './html';

/** What an editor added was never on the tablet. */
const NOT_WRITTEN = Mark.Supplied | Mark.Surrogate;

function glyphOf(sign: Sign): Content {
  if (sign.marks & NOT_WRITTEN || sign.kind === 'letters') return undefined;
  // The State Archives of Assyria write `o` for a space with no sign.
  if (sign.reading === 'o') return undefined;
  if (sign.kind === 'gap') return html`<span class="lost">…</span>`;
  const glyph = sign.kind === 'unreadable' ? undefined : signOf(sign)?.cuneiform;
  if (!glyph) return html`<span class="lost">${sign.kind === 'unreadable' ? '×' : '□'}</span>`;
  return sign.marks & (Mark.Broken | Mark.Erased) ? html`<span class="restored">${glyph}</span>` : glyph;
}

/** A word's signs in their standard forms. Of alternatives joined by `/`, only the first: they are one sign. */
export function cuneiformOf(signs: readonly Sign[]): Content {
  return signs.filter((sign) => sign.joiner !== '/').map(glyphOf);
}
