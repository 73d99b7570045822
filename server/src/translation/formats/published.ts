/** The spellings that published models were trained on. None shows them damage or restorations. */
import { baseLanguage } from '../../atf/languages';
import { spell, toAccents, toAscii } from '../../atf/spelling';
import type { Sign } from '../../atf/tree';
import { escapeText, plainIndices, unescapeText } from './escape-codec';
import type { InputFormat, Stretch } from './format';

const SMALL_DETERMINATIVES = new Set(['d', 'm', 'f']);

/** No published model knows `ŋ`, or the `{1}` of the State Archives. */
function plain({ kind, role, reading, qualifier }: Sign): string {
  if (role === 'determinative' && reading === '1' && !qualifier) return 'm';
  const qualified = qualifier && (kind === 'number' || reading.endsWith('ₓ'));
  return (qualified ? `${reading}(${qualifier})` : reading).replaceAll('ŋ', 'g').replaceAll('Ŋ', 'G');
}

function cdli(sign: Sign): string {
  return toAscii(plain(sign));
}

function hittite(sign: Sign): string {
  const reading = plain(sign);
  const capitals = sign.role === 'determinative' && !SMALL_DETERMINATIVES.has(reading);
  return toAccents(capitals ? reading.toUpperCase() : reading);
}

function oldAssyrian(sign: Sign): string {
  return sign.kind === 'gap' || sign.kind === 'unreadable' ? '<gap>' : plainIndices(toAccents(plain(sign)));
}

function spelt({ lines }: Stretch, each: (sign: Sign) => string): string {
  return lines
    .flat()
    .map((word) => spell(word.signs, each).replaceAll('--', '-'))
    .join(' ');
}

const unchanged = (output: string): string => output;

export const asciiFormat: InputFormat = {
  input: (stretch) => spelt(stretch, cdli),
  english: unchanged,
  keepsBrackets: false,
};

export const unicodeFormat: InputFormat = {
  input: (stretch) => spelt(stretch, plain),
  english: unchanged,
  keepsBrackets: false,
};

export const t5BaseFormat: InputFormat = {
  input: (stretch) => escapeText(spelt(stretch, baseLanguage(stretch.language) === 'hit' ? hittite : cdli)),
  english: unescapeText,
  keepsBrackets: false,
};

export const byT5Format: InputFormat = {
  input: (stretch) => spelt(stretch, oldAssyrian).replace(/<gap>(?:[ .-]<gap>)+/g, '<gap>'),
  english: (output) => output.replace(/<(?:big_)?gap>|…/g, '...'),
  keepsBrackets: false,
};
