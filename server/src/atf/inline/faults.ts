import type { IToken } from 'chevrotain';
import type { Fault } from '../tree';
import type { Element, WrittenSign } from './grammar';
import { faultAt, signFault, spanOf } from './sign-faults';
import { formOf } from './signs';
import * as T from './tokens';

function strayFault(token: IToken): Fault {
  const { image } = token;
  if (image === '|')
    return faultAt(token, 'bad-compound', 'This | has no partner: a compound stands between two bars.');
  if (image === '^') return faultAt(token, 'note-mark', 'A note mark stands between two carets, as in ^1^.');
  if (image === '\ufffd')
    return faultAt(token, 'unknown-character', 'A character was lost here. The file may not be UTF-8.');
  if (/[@~]/.test(image))
    return faultAt(
      token,
      'bad-sign',
      `${image} needs a sign before it and a lower-case letter or digits after it.`,
      '',
    );
  const name = `U+${image.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
  const shown = /\p{C}/u.test(image) ? `The character ${name}` : /[ -~]/.test(image) ? image : `${image} (${name})`;
  return faultAt(token, 'unknown-character', `${shown} has no meaning here.`, '');
}

/** Walks a chunk's elements and knows what may follow what. */
class Sequence {
  /** The last element that is no editorial bracket. `edge` lets anything follow. */
  private last: 'start' | 'sign' | 'joiner' | 'edge' | 'brace' = 'start';
  private joiner: IToken | undefined;
  private flags = '';
  private signs = 0;
  private parenthesis = false;
  private afterGap = false;
  /** The run of braces being read, and whether a sign touches it from the left. */
  private braces: { first: IToken; touched: boolean | undefined; depth: number } | undefined;

  next(element: Element): Fault | undefined {
    if ('body' in element) return this.sign(element);
    const { tokenType: type, image } = element;
    if (type === T.Joiner) return this.join(element);
    if (type === T.Bracket) return this.bracket(element);
    if (type === T.Flags) return this.flag(element);
    if (type === T.Stray) return strayFault(element);
    if (type === T.OpenRemark) {
      const close = image[1] === '=' ? ')' : `${image[1]})`;
      const { end } = spanOf(element);
      const repair = { title: `Insert ${close}`, start: end, end, text: close };
      return {
        ...faultAt(
          { ...element, image: image.slice(0, 2) },
          'unclosed-remark',
          `This remark is not closed by ${close}.`,
        ),
        repair,
      };
    }
    if (type === T.Modifier && this.last !== 'sign')
      return faultAt(element, 'bad-sign', `${image} follows no sign.`, '');
    if (type === T.Raised) {
      this.last = 'edge';
      return faultAt(
        element,
        'foreign-notation',
        'ATF writes a determinative in braces.',
        `{${formOf(element).lower}}`,
      );
    }
    if (type === T.Wrap || type === T.Remark || type === T.Shift) {
      this.last = 'edge';
      if (!this.braces?.depth) this.braces = undefined;
    }
    return undefined;
  }

  end(): Fault | undefined {
    if (this.last === 'joiner')
      return faultAt(this.joiner!, 'dangling-joiner', `No sign follows this ${this.joiner!.image}.`, '');
    return this.leaveBraces(false);
  }

  private sign(sign: WrittenSign): Fault | undefined {
    const { body, tail } = sign;
    const touches = this.last === 'sign' && !this.parenthesis && body.tokenType !== T.Punctuation;
    const loose = this.leaveBraces(true);
    const doubtful = this.afterGap || body.tokenType === T.Gap;
    this.afterGap = body.tokenType === T.Gap;
    this.last = body.tokenType === T.Punctuation ? 'edge' : 'sign';
    this.parenthesis = false;
    this.flags = '';
    this.signs++;
    if (touches) {
      const at = body.startOffset;
      const repair = { title: 'Insert -', start: at, end: at, text: '-' };
      return {
        ...faultAt(body, 'missing-joiner', `${body.image} touches the sign before it: a joiner or a blank is missing.`),
        repair,
        doubtful,
      };
    }
    let fault = signFault(sign) ?? loose;
    for (const token of tail) {
      if (token.tokenType === T.Flags) fault ??= this.flag(token);
      else this.flags = this.flags.replace('!', '');
    }
    return fault;
  }

  private flag(token: IToken): Fault | undefined {
    const { image } = token;
    if (image[0] === '(')
      return faultAt(
        token,
        'foreign-notation',
        'ATF writes flags without parentheses.',
        image.includes('?') ? '?' : '!',
      );
    if (this.signs === 0 || this.last === 'joiner')
      return faultAt(token, 'stray-flag', `${image} follows no sign.`, '');
    const fresh = [...new Set(image)].filter((flag) => !this.flags.includes(flag)).join('');
    this.flags += image;
    return fresh === image ? undefined : faultAt(token, 'repeated-flag', 'A sign takes each flag only once.', fresh);
  }

  private join(token: IToken): Fault | undefined {
    const { image } = token;
    const { last, joiner } = this;
    const loose = this.leaveBraces(image !== '-' && !this.braces?.touched);
    if (image === ',' && token.startOffset === 0) return undefined;
    this.last = 'joiner';
    this.joiner = token;
    if (last === 'joiner' && joiner!.image + image !== '.:') {
      if (image === '/')
        return faultAt(token, 'foreign-notation', 'ATF marks signs written below the line with ;.', ';');
      return faultAt(token, 'doubled-joiner', 'Two joiners follow each other.', '');
    }
    if (last === 'start') return faultAt(token, 'dangling-joiner', `No sign stands before this ${image}.`, '');
    if (image === '=' || image === '˽') return faultAt(token, 'foreign-notation', `${image} is no joiner in ATF.`, '-');
    return loose;
  }

  private bracket(token: IToken): Fault | undefined {
    const { image } = token;
    if (image === '{' || image === '{+') {
      this.braces ??= { first: token, touched: this.last === 'edge' ? undefined : this.last === 'sign', depth: 0 };
      this.braces.depth++;
      this.last = 'edge';
    } else if (image[0] === '}' || image === ')}') {
      if (this.braces) this.braces.depth = Math.max(0, this.braces.depth - (image === '}}' ? 2 : 1));
      this.last = 'brace';
      this.flags = '';
    } else if (/^(?:\{[{(]|<\(|°)$/.test(image)) this.last = 'edge';
    // `3(diš` lacks a bracket, not a joiner.
    else if (/[()]/.test(image)) this.parenthesis = true;
    return undefined;
  }

  private leaveBraces(touchesSign: boolean): Fault | undefined {
    const { braces } = this;
    if (!braces || braces.depth) return undefined;
    this.braces = undefined;
    if (braces.touched !== touchesSign) return undefined;
    const message = touchesSign
      ? 'This determinative touches signs on both sides: put a joiner on the side that it does not belong to.'
      : 'This determinative touches no sign.';
    return faultAt(braces.first, 'loose-determinative', message);
  }
}

/** What is wrong inside a chunk. A stray character upsets all that follows it, so it ends the search. */
export function chunkFaults(elements: readonly Element[]): readonly Fault[] {
  const faults: Fault[] = [];
  const sequence = new Sequence();
  for (const element of elements) {
    const fault = sequence.next(element);
    if (fault && !faults.some(({ code }) => code === fault.code)) faults.push(fault);
    if ('tokenType' in element && element.tokenType === T.Stray) return faults;
  }
  const last = sequence.end();
  return last && !faults.some(({ code }) => code.endsWith('joiner')) ? [...faults, last] : faults;
}
