import { sourceOf } from '../../atf/positions';
import { canonical } from '../../atf/spelling';
import type { Sign, TextLine } from '../../atf/tree';

/** Print has these too, so an editor who types them gets them. */
const PRINT_LETTERS = /[áàéèíìúùḫĝ]/i;
const BRACKET = /([[\]⸢⸣⸤⸥⌈⌉˹˺<>])/;

function respelt(written: string): string {
  const pieces = written.split(BRACKET);
  return pieces
    .map((piece, index) => {
      if (BRACKET.test(piece)) return piece;
      // In `t[u]2` the digit is an index only because of the letter before the bracket.
      const isIndex = /^\d+$/.test(piece) && /\p{L}$/u.test(pieces[index - 2] ?? '');
      return isIndex ? canonical(`a${piece}`).slice(1) : canonical(piece);
    })
    .join('');
}

/** A sign as written, with its qualifier and the brackets inside it, but in Unicode. */
export function printedSign(line: TextLine, sign: Sign): string {
  if (sign.kind === 'gap') return '…';
  const written = sourceOf(line, sign).normalize('NFC');
  const printed = PRINT_LETTERS.test(written) ? written : respelt(written);
  // CDLI writes logograms in lower case, between underscores.
  const capitals = sign.kind !== 'number' && /\p{Lu}/u.test(sign.reading) && !/\p{Lu}/u.test(printed);
  return capitals ? printed.replace(/^[^@~\\(]+/, (name) => name.toUpperCase()) : printed;
}
