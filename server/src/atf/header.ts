import type { InlineContext } from './inline/inline';
import { fullTag } from './languages';
import type { Dialect, Header } from './tree';

/** How far into a text its header and the signs of its dialect are looked for, so that a keystroke stays cheap. */
const HORIZON = 200;

/** Options that ORACC switches on by the start of a project's name. `dashes` and `dollar-alignment` have no `use`. */
const IMPLIED: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^(?:cams|dccmt)/, ['mylines', 'math', 'dashes']],
  [/^dcclt/, ['lexical', 'math']],
  [/^saa/, ['mylines', 'dashes', 'dollar-alignment']],
  [/^(?:rinap|cmawro)/, ['mylines', 'dollar-alignment']],
  [/^(?:hbtin|test)/, ['dashes']],
  [/^pfa/, ['mylines']],
];

const ID_LINE = /^\ufeff?&\s*([^\s=]*)\s*=?(.*)$/s;
// A missing colon is reported on its own line, and must not cost the text its language too.
const PROTOCOL = /^\s*#\s*(project|atf|lemmatizer)\b\s*:?\s*(.*)$/s;
const NUMBERED = /^\s*[^\s[]{0,30}[^\s.]\.(?:\s|$)/;
const EBL_ONLY = /^\/\/ |\(\$___\$\)|^#tr\.\w\w\.\(|^\$ end of side/;
const AS_PRINTED = /[áéíúàèìùÁÉÍÚÀÈÌÙḫḪ⸢⸣⌈⌉˹˺′…]|<(?:big_)?gap>|^\s*(?:Vs|Rs)\./;

interface Evidence {
  oracc: boolean;
  ebl: boolean;
  structure: boolean;
  printed: boolean;
  /** It has `š`, `ṣ` or `ṭ`. */
  lettered: boolean;
  /** It has spellings such as `sza2`. */
  ascii: boolean;
  numbered: number;
  bare: number;
}

function weigh(rows: readonly string[], first: number, end: number): Evidence {
  const found = {
    oracc: false,
    ebl: false,
    structure: false,
    printed: false,
    lettered: false,
    ascii: false,
    numbered: 0,
    bare: 0,
  };
  for (let at = first; at < end; at++) {
    const row = rows[at]!;
    if (row.startsWith('@translation')) return { ...found, oracc: true };

    found.ebl ||= EBL_ONLY.test(row);
    found.structure ||= /^\ufeff?[@$]/.test(row);
    if (/^\s*(?:[&#@$]|[/>|<=]{2}|$)/.test(row)) continue;
    if (NUMBERED.test(row)) found.numbered++;
    else if (!/^\s/.test(row)) found.bare++;
    const composed = row.normalize();
    found.printed ||= AS_PRINTED.test(composed);
    found.lettered ||= /[šṣṭ]/i.test(composed);
    found.ascii ||= /sz|[a-z]\d/i.test(row.replace(NUMBERED, ''));
  }
  return found;
}

function headlessDialect(found: Evidence): Dialect {
  if (found.ebl) return 'ebl';
  if (found.printed || found.oracc || !found.structure || found.bare >= found.numbered) return 'free';
  return found.ascii ? 'cdli' : 'ebl';
}

/** Hittite and Old Assyrian have conventions of their own, which their editors keep even in ATF. */
export function isAsPrinted({ dialect, language }: Header): boolean {
  return dialect === 'free' || language === 'hit' || language === 'akk-x-oldass';
}

/** Whether lines open with 1, 2, 3 and no dot. In a list of goods, numbers do not count up for long. */
function countsUp(rows: readonly string[], first: number, end: number): boolean {
  let [previous, steps, others] = [0, 0, 0];
  for (let at = first; at < end; at++) {
    const count = Number(/^\s*(\d+)[ \u00a0]+\S/.exec(rows[at]!)?.[1]);
    if (Number.isNaN(count)) continue;
    if (previous > 0 && count === previous + 1) steps++;
    else others++;
    previous = count;
  }
  return steps >= 2 * others && steps > 0;
}

export interface Setting {
  readonly header: Header;
  readonly context: InlineContext;
}

/** Reads the header of the text in rows `first` to `last`, and tells its dialect unless one is given. */
export function settingOf(rows: readonly string[], first: number, last: number, chosen?: Dialect): Setting {
  const end = Math.min(last + 1, first + HORIZON);
  const [, id, name] = ID_LINE.exec(rows[first]!) ?? [];
  const options = new Set<string>();
  let type: Header['type'] = 'transliteration';
  let project: string | undefined;
  let language: string | undefined;
  let alternate: string | undefined;
  let sparse: string | undefined;
  let oracc = false;
  let numbered = false;
  let digits = 0;
  let printed = 0;
  for (let at = first; at < end; at++) {
    const row = rows[at]!;
    const initial = row.charCodeAt(0);
    if (initial >= 48 && initial <= 57) {
      numbered ||= NUMBERED.test(row);
      digits++;
      if (!project && AS_PRINTED.test(row)) printed++;
      continue;
    }
    if (row.startsWith('@composite')) type = 'composite';
    else if (row.startsWith('@score')) {
      type = 'score';
      for (const mode of ['matrix', 'unparsed']) if (row.includes(mode)) options.add(mode);
    } else if (row.startsWith('@translation')) oracc = true;
    const found = initial !== 64 && initial !== 36 && PROTOCOL.exec(row);
    if (!found) continue;
    const [verb, value, extra] = found[2]!.trim().split(/\s+/, 3);
    if (found[1] === 'project') project ??= verb || undefined;
    else if (verb === 'use' && value) options.add(value);
    else if (verb === 'sparse') sparse = found[2]!.replace(/^sparse\s+do/, '');
    else if (verb === 'lang' && value && !language) {
      language = fullTag(value.replace('%', ''));
      alternate = extra && fullTag(extra.replace(/[_%]/g, ''));
    }
  }
  // `#lem:` is no evidence: lemmatising a text must not change its rules.
  oracc ||= (project ?? 'cdli') !== 'cdli' || options.has('unicode') || !id?.startsWith('P');
  let dialect: Dialect = chosen ?? (oracc ? 'oracc' : 'cdli');
  if (!chosen && !project) {
    if (id === undefined) {
      const found = weigh(rows, first, end);
      dialect = language ? 'free' : headlessDialect(found);
      if (found.ebl) language ??= 'akk';
    } else if (options.size === 0 && printed * 2 > digits) dialect = 'free';
    else if (!numbered || language === 'hit' || language === 'akk-x-oldass') {
      const found = weigh(rows, first, end);
      const asPrinted = found.printed || (numbered && found.lettered && !options.has('unicode'));
      if (type !== 'score' && ((found.bare && !found.numbered && !found.structure) || asPrinted)) dialect = 'free';
    }
  }
  if (chosen === 'ebl') language ??= 'akk';
  for (const [prefix, implied] of IMPLIED)
    if (project && prefix.test(project)) for (const each of implied) options.add(each);
  if (dialect === 'free' && countsUp(rows, first, end)) options.add('dotless');
  if (options.has('lexical')) options.add('mylines');
  return {
    header: { id: id || undefined, name: name?.trim() || undefined, dialect, project, language, options, type },
    context: { language, alternate, lexical: options.has('lexical'), sparse },
  };
}
