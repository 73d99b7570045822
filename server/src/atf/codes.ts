import type { Dialect, Severity } from './tree';

export interface Rule extends Partial<Readonly<Record<Dialect, Severity | 'off'>>> {
  /** Unless the dialect has its own. In a free transliteration an error is a warning. */
  readonly severity: Severity;
  readonly finds: string;
  /** Its problems in a text have one cause, so only the first is reported. */
  readonly once?: boolean;
}

const rule =
  (severity: Severity) =>
  (finds: string, more: Omit<Rule, 'severity' | 'finds'> = {}): Rule => ({ severity, finds, ...more });
const [error, warning, hint] = [rule('error'), rule('warning'), rule('hint')];
const ONLY_ORACC = { cdli: 'off', ebl: 'off', free: 'off' } as const;

/** Every problem's code. docs/checking.md lists them in this order. */
export const CODES = {
  'too-long': error('A line or word past the limit', { free: 'error' }),
  'before-first-text': error('Content above the first `&` line'),
  'bad-id': error('An `&` line that is not `&P123456 = Name`', { ebl: 'off' }),
  'repeated-id': error('Two texts with one ID'),
  'misplaced-id': error('An `&` line run into the line before'),
  'unknown-line': error('A line of no known kind'),
  'stray-indent': error('An indented line with nothing to continue', { free: 'off', cdli: 'warning' }),

  'missing-colon': warning('A protocol without its colon, which makes it a comment'),
  'bad-protocol': error('A protocol that is incomplete or malformed'),
  'unknown-protocol': error('An unknown protocol, directive or option', { cdli: 'warning' }),
  'misplaced-protocol': warning('A header protocol that is repeated or stands among the lines'),
  'protocol-in-comment': hint('A protocol straight after a comment', ONLY_ORACC),
  'missing-project': hint('An ORACC text without `#project:`', ONLY_ORACC),
  'missing-language': hint('A text without `#atf: lang`', { ebl: 'off', free: 'off' }),
  'unknown-language': error('An unknown language code', { ebl: 'hint' }),

  'unknown-tag': error('An unknown `@` tag'),
  'custom-division': hint('A division with a name of the editor’s own, such as `@law 1`', { once: true }),
  'bad-tag': error('A tag with a missing or wrong argument'),
  'misplaced-tag': error('A tag where it may not stand', { cdli: 'warning' }),
  'unmatched-division': error('`@div` and `@end` that do not pair off'),
  'odd-surface': hint('A surface that the object does not have', { oracc: 'off', ebl: 'off', free: 'off' }),

  'bad-state': error('A `$` line that is neither strict nor in parentheses', { cdli: 'warning' }),
  'needless-parentheses': hint('A loose `$` line that is valid as a strict one', { ...ONLY_ORACC, once: true }),
  'missing-seal': hint('`$ seal 2` without `@seal 2`', { ebl: 'off', free: 'off' }),

  'bad-line-number': error('A line number that is missing or lacks its dot or blank'),
  'repeated-label': error('Two lines with one label; a warning where ORACC renumbers', {
    cdli: 'warning',
    free: 'hint',
  }),
  'numbering-gap': hint('A line number that does not follow the one before', { free: 'off' }),
  'too-many-primes': error('More than four breaks in a column that ORACC renumbers', { ...ONLY_ORACC, once: true }),
  'stream-order': error('`={`, `=.`, `=:` and `==` out of order or with no line', { ebl: 'off' }),

  'needs-unicode': error('Unicode in a text without `#atf: use unicode`', { ebl: 'off', free: 'hint', once: true }),
  'needs-legacy': error('Accents, `ḫ` or a bracket inside a sign without `#atf: use legacy`', {
    cdli: 'warning',
    ebl: 'off',
    free: 'off',
    once: true,
  }),
  'ascii-spelling': error('`sza2` for `ša₂` in a Unicode text', { free: 'off', ebl: 'warning', once: true }),
  'ascii-times': hint('`x` for `×` in a Unicode text', { free: 'off', once: true }),
  'look-alike': error('A character that only looks like ATF’s, as word processors write them', {
    free: 'off',
    once: true,
  }),
  decomposed: warning('A letter stored as a base and a combining mark', { free: 'off', once: true }),
  'unknown-character': error('A character that has no meaning where it stands', { free: 'hint' }),
  'foreign-notation': error('Notation from another tradition, such as `<gap>`', { free: 'off', once: true }),

  'missing-joiner': error('Two signs that touch', { free: 'hint' }),
  'doubled-joiner': error('Two joiners in a row', { ebl: 'warning' }),
  'dangling-joiner': error('A joiner at the start or end of a word', { ebl: 'off', free: 'off', cdli: 'warning' }),
  'split-word': error('`-;` at the end of a line with no `-` at the start of the next', { ebl: 'off', free: 'off' }),
  'dot-in-sumerian': error('`.` between Sumerian signs outside `|…|`', { ...ONLY_ORACC, once: true }),
  'name-joiner': warning('`--` in a project that does not use it', { ebl: 'off', free: 'off', once: true }),
  'bad-ellipsis': error('Two or four dots for `...`', { free: 'off', once: true }),
  'loose-determinative': error('A determinative that touches signs on both sides or on neither', { ...ONLY_ORACC }),
  'repeated-flag': error('The same flag twice on a sign', { free: 'off' }),
  'stray-flag': error('A flag that follows no sign', { free: 'off' }),
  'damage-in-break': error('`#` inside `[ ]`', { ebl: 'warning' }),
  'unclosed-bracket': error('A bracket that is not closed in its line'),
  'unopened-bracket': error('A bracket that was not opened in its line'),
  'nested-bracket': error('A bracket inside one that may not hold it', { ebl: 'warning', free: 'off' }),
  'break-in-perhaps': error('`[` inside `( )`', { oracc: 'off', cdli: 'off', free: 'off' }),
  'unclosed-remark': error('`($`, `(#` or `(=` without its end'),
  'bad-sign': error('A malformed sign, modifier or number', { free: 'hint' }),
  'mixed-case': error('A sign in both capitals and lower case', { free: 'off' }),
  'bad-compound': error('A malformed compound', { free: 'hint' }),

  'unknown-sign': error('A reading or name that is not in the sign list'),
  'unknown-compound': warning('A compound that is not in the sign list'),
  'unknown-numeral': error('A numeral that is not in the sign list'),
  'deprecated-sign': warning('A reading or name that the sign list has withdrawn'),
  'compound-spelling': warning('A compound that is not in its standard form'),
  'unknown-qualifier': error('A qualifier that names no sign'),
  'wrong-qualifier': hint('A qualifier that names another sign'),
  'needless-qualifier': hint('A qualifier that the reading does not need'),
  'missing-qualifier': error('A reading with `ₓ` and no qualifier'),
  'bare-vacat': hint('`vacat` outside `($ $)`'),

  'note-mark': error('A note mark and its note that do not pair off'),
  'lemma-count': error('More or fewer lemmas than words'),
  'bad-lemma': error('A malformed or empty lemma'),
  'incomplete-lemma': hint('A new (`+`) lemma without a part that the glossary may not supply', { once: true }),
  'stale-lemma': hint('A lemma whose word has been edited since (in the editor)'),
  'guessed-lemma': hint('A guessed lemma, which ends in `|X` (in the editor)'),
  'misplaced-lemmas': error('A second `#lem:`, or one with no line'),

  'bad-translation': error('A malformed or repeated `@translation`, paragraph or `#tr` line'),
  'unknown-label': error('A translation label that names no line'),
  'label-order': error('Labels that do not ascend, or translations that overlap'),
  'label-elsewhere': hint('A label that matches only on another surface', { once: true }),
  'needs-mylines': hint('A translation of lines that ORACC will renumber', { ...ONLY_ORACC, once: true }),
  'unpaired-state': error('More `$` lines in a translation than in its text, where the project pairs them', ONLY_ORACC),
  'unended-paragraph': hint('A paragraph with no blank line after it', { ...ONLY_ORACC, once: true }),
  'bad-markup': error('A stray `@`, `}` or `^` in a translation, note or heading', { cdli: 'off', free: 'off' }),

  'bad-link': error('A malformed link or `#link:`'),
  'link-without-project': warning('`#link:` without the project before the ID', ONLY_ORACC),
  'unknown-link': error('A link symbol that no `#link: def` defines', ONLY_ORACC),

  'total-disagrees': hint('A `šunigin` that is not the sum of its entries'),
} as const;

export type Code = keyof typeof CODES;
