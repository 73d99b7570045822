import { fullTag } from '../languages';
import type { Sign } from '../tree';
import { type Pair, Pairs } from './brackets';
import { type Script, scriptOf, UNDECLARED } from './roles';

/** The language at a point in a line, as `%` shifts and `_…_` change it. */
export class Shifts {
  script = UNDECLARED;
  /** What `_…_` makes of the signs inside it. */
  underscored: Sign['role'] | undefined;
  private home = UNDECLARED;
  /** The script to go back to when each kind of bracket closes. */
  private readonly outer: Script[] = [];

  reset(language: string | undefined): void {
    if (language !== this.home.tag) this.home = language ? scriptOf(language) : UNDECLARED;
    this.script = this.home;
    this.underscored = undefined;
  }

  /** Gives false for a code that ATF does not have. */
  shift(code: string, inUnderscores: boolean): boolean {
    // These change the script or its size, or mark a foreign word.
    if (/^(?:\d+|fw)$/.test(code)) return true;
    const current = this.script.tag?.replace(/-949$/, '');
    const known = code === 'g' ? current : code === 'n' && current ? `${current}-949` : fullTag(code);
    // Whatever an unknown code means, the words after it are not in the language before it.
    const tag = known ?? (code === 'g' ? undefined : (ANATOLIAN.get(code) ?? 'qcu'));
    if (inUnderscores) this.underscore(tag);
    else this.script = tag ? scriptOf(tag) : UNDECLARED;
    return tag === known;
  }

  open(pair: Pair, alternate: string | undefined): void {
    this.outer[pair.index] = this.script;
    if (pair === Pairs.underscore) this.underscore(alternate);
  }

  close(pair: Pair): void {
    if (pair === Pairs.underscore) this.underscored = undefined;
    if (SCOPES.has(pair)) this.script = this.outer[pair.index]!;
  }

  /** Sumerian inside `_…_` is a logogram and Akkadian in Hittite an Akkadogram; both stay words of their host. */
  private underscore(tag: string | undefined): void {
    const host = this.outer[Pairs.underscore.index]!;
    const inner = scriptOf(tag ?? (host.base === 'sux' ? 'akk' : 'sux'));
    if (inner.base === 'sux' && host.base !== 'sux') this.underscored = 'logogram';
    else this.underscored = inner.base === 'akk' && host.base === 'hit' ? 'akkadogram' : undefined;
    this.script = this.underscored ? host : inner;
  }
}

/** What Hittitologists type for languages that ATF has other codes for. */
const ANATOLIAN = new Map(Object.entries({ hur: 'xhu', luw: 'xlu', hat: 'xht', pal: 'plq' }));

/** The brackets whose end is also the end of a shift inside them. */
const SCOPES = new Set([Pairs.surrogate, Pairs.gloss, Pairs.remark, Pairs.brace, Pairs.underscore]);
