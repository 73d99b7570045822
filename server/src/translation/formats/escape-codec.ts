/** The escapes by which the published T5-base spells what T5's vocabulary lacks: `š` is `s&cv`, `{` is `&ob`. */

const ACCENTS = new Map(
  Object.entries({
    gr: '\u0300',
    ac: '\u0301',
    cf: '\u0302',
    td: '\u0303',
    mc: '\u0304',
    br: '\u0306',
    da: '\u0307',
    um: '\u0308',
    cv: '\u030c',
    db: '\u0323',
    ce: '\u0327',
    bb: '\u032e',
    lb: '\u0331',
  }),
);
const CHARACTERS = new Map(Object.entries({ '&': '&', ob: '{', cb: '}', al: 'ʾ', ay: 'ʿ' }));

const codesOf = (names: Map<string, string>): Map<string, string> =>
  new Map([...names].map(([code, character]) => [character, `&${code}`]));
const ACCENT_CODES = codesOf(ACCENTS);
const CHARACTER_CODES = codesOf(CHARACTERS);

const UNSAFE = /[^ -~]|[{}^~`<\\&]/gu;

function escapeCharacter(character: string): string {
  if (character === '\n' || character === '\t') return ' ';
  const named = CHARACTER_CODES.get(character);
  if (named) return named;
  const [letter = '', ...accents] = character.normalize('NFD');
  if (accents.length > 0 && letter.search(UNSAFE) < 0 && accents.every((accent) => ACCENT_CODES.has(accent))) {
    return letter + accents.map((accent) => ACCENT_CODES.get(accent)).join('');
  }
  const hex = character.codePointAt(0)!.toString(16);
  return hex.length <= 4 ? `&u${hex.padStart(4, '0')}` : `&U${hex.padStart(6, '0')}`;
}

export function plainIndices(text: string): string {
  return text.replace(/[₀-₉ₓ]/g, (index) => index.normalize('NFKC'));
}

export function escapeText(text: string): string {
  return plainIndices(text.normalize('NFC')).replace(UNSAFE, escapeCharacter);
}

export function unescapeText(text: string): string {
  return text
    .replace(/&(&|u[0-9a-f]{4}|U[0-9a-f]{6}|[a-z]{2})/g, (written, code: string) => {
      if (code.length <= 2) return ACCENTS.get(code) ?? CHARACTERS.get(code) ?? written;
      const point = Number.parseInt(code.slice(1), 16);
      return point <= 0x10ffff ? String.fromCodePoint(point) : written;
    })
    .normalize('NFC');
}
