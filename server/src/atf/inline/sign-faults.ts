import type { IToken } from 'chevrotain';
import type { Code } from '../codes';
import { isListNumber } from '../spelling';
import type { Fault, Span } from '../tree';
import type { WrittenSign } from './grammar';
import * as T from './tokens';

export function spanOf({ startOffset, image }: IToken): Span {
  return { start: startOffset, end: startOffset + image.length };
}

/** A fault in a token, with the text that should replace it, if that is known. */
export function faultAt(token: IToken, code: Code, message: string, text?: string): Fault {
  const span = spanOf(token);
  if (text === undefined) return { code, message, ...span };
  return {
    code,
    message,
    ...span,
    repair: { title: text ? `Change to ${text}` : `Remove ${token.image}`, text, ...span },
  };
}

function compoundFault(token: IToken): Fault | undefined {
  const inside = token.image.slice(token.image.indexOf('|') + 1, -1);
  const wrong = (message: string, text?: string): Fault => faultAt(token, 'bad-compound', message, text);
  if (/^[.+×&%:]|[.+×&%:@]$|[.+×&%:]{2}|[.+×&%:]\)|\([.+×&%:]/.test(inside.replace('...', 'X').replaceAll('++', '+'))) {
    return wrong('Each operator in a compound stands between two signs.');
  }
  if (inside.split('(').length !== inside.split(')').length)
    return wrong('The parentheses of this compound do not pair off.');
  if (!/[.+×x&%:]|@[\p{Lu}(]/u.test(inside)) return wrong('Bars stand round two signs or more.', inside);
  if (/^\([^()]*\)$|(?<![\dn])\(\p{Lu}+[\d₀-₉]*\)/u.test(inside) && !/[ₓ!xX]\(/.test(inside)) {
    return wrong('These parentheses group nothing.');
  }
  return undefined;
}

function graphemeFault(token: IToken): Fault | undefined {
  const { image } = token;
  if (!/[\p{Lu}$~]/u.test(image)) return undefined;
  if (/^[$~]\p{Ll}/u.test(image)) {
    return faultAt(token, 'bad-sign', `${image[0]} stands only before a name in capitals.`, image.slice(1));
  }
  const letters = image.replace(/^[$~]|[[\]⸢⸣]/g, '');
  if (!/\p{Ll}/u.test(letters.replace(/(?:x|vy?)$/, '')) || !/\p{Lu}/u.test(letters) || isListNumber(letters))
    return undefined;
  const capitals = letters.replace(/\P{Lu}/gu, '').length > letters.replace(/\P{Ll}/gu, '').length;
  const message = 'A sign is either a reading in lower case or a name in capitals.';
  return faultAt(token, 'mixed-case', message, capitals ? image.toUpperCase() : image.toLowerCase());
}

function tailFault({ body, tail }: WrittenSign): Fault | undefined {
  const qualifier = tail.find((token) => token.tokenType === T.Qualifier);
  const corrected = tail.some((token) => token.tokenType === T.Flags && token.image.includes('!'));
  const isNumber = body.tokenType === T.Numeral;
  if (qualifier?.image === '()') return faultAt(qualifier, 'bad-sign', 'These parentheses are empty.', '');
  if (qualifier && !corrected) {
    if (body.image === 'x' && /^\(\p{Ll}/u.test(qualifier.image))
      return faultAt(body, 'bad-sign', 'An unknown count is n, not x.', 'n');
    if (isNumber && /^\(\d+\(/.test(qualifier.image))
      return faultAt(qualifier, 'bad-sign', 'A number cannot be the unit of another.');
  }
  for (const token of tail) {
    if (token.tokenType !== T.Modifier || token.image[0] !== '@') continue;
    if (!/^@(?:[cfgstnzkrhv]|aš|\d+)$/.test(token.image)) {
      return faultAt(
        token,
        'bad-sign',
        `${token.image} is no modifier: they are @c, @f, @g, @h, @k, @n, @r, @s, @t, @v, @z and angles.`,
      );
    }
    if (isNumber && !qualifier && token.image !== '@v')
      return faultAt(token, 'bad-sign', 'A number without a unit takes only @v.');
  }
  return undefined;
}

/** What is wrong with the form of one sign, whatever the sign list holds. */
export function signFault(sign: WrittenSign): Fault | undefined {
  const { body } = sign;
  const { tokenType: type, image } = body;
  if (type === T.Gap && image[0] === '<')
    return faultAt(body, 'foreign-notation', 'ATF writes a gap as [...].', '[...]');
  if (type === T.Gap && image[0] === '.' && image.length !== 3)
    return faultAt(body, 'bad-ellipsis', 'A gap is exactly three dots.', '...');
  const fault = type === T.Grapheme ? graphemeFault(body) : type === T.Compound ? compoundFault(body) : undefined;
  return fault ?? (sign.tail.length ? tailFault(sign) : undefined);
}
