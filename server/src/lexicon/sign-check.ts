import { conventionOf } from '../atf/convert-detect';
import { spelt } from '../atf/convert-sign';
import { baseLanguage } from '../atf/languages';
import { memoised } from '../atf/memo';
import { rangeOf, sourceOf } from '../atf/positions';
import { type Fix, type Header, Mark, type Problem, type Sign, type TextLine, type Word } from '../atf/tree';
import { faultOf, type Remedy, type SignFault } from './sign-faults';
import { byValue } from './sign-list';

const MAX_FIXES = 8;

/** The sign list is made for these. Its cover of the other cuneiform languages is too thin to call a reading wrong. */
const COVERED = new Set(['sux', 'akk']);
const OTHER_SCRIPTS = new Set(['qpc', 'qpe', 'peo', 'uga', 'hlu', 'egy', 'arc', 'grc', 'xco']);

const isPlainValue = memoised((reading) => !reading.endsWith('ₓ') && byValue().has(reading.toLowerCase()));
/** The counts that the sign list has a numeral for in a unit: `3` in `diš`. Accounts are full of them. */
const listedCounts = memoised((unit) => {
  const counts = Array.from({ length: 9 }, (_, at) => String(at + 1));
  return new Set(counts.filter((count) => byValue().has(`${count}(${unit})`)));
});
const baseOf = memoised(baseLanguage, 200);

/** The fault of each distinct sign, filled in on first use. */
const verdictOf = memoised((): { fault?: SignFault | null } => ({}));

/** A prefix, the reading or compound, and what follows it. */
const WRITTEN = /^([$~]?)(\|.*?\||[^(@~\\!?#*]*)([^(]*)(\(.*\))?(.*)$/su;

function fixOf(remedy: Remedy, sign: Sign, line: TextLine, header: Header): Fix {
  const [, prefix, reading, between, qualifier, after] = WRITTEN.exec(sourceOf(line, sign))!;
  const convention = conventionOf(header, line.source);
  // The tree has `_lugal_` in capitals and `{LU₂}` in lower case, whatever the writer's choice.
  const capitals = reading === reading!.toUpperCase();
  const readings = remedy.readings?.map((each) =>
    spelt(each.startsWith('|') ? each : capitals ? each.toUpperCase() : each.toLowerCase(), convention, header),
  );
  const named = remedy.qualifier && `(${spelt(remedy.qualifier, convention, header)})`;
  const newText = [
    prefix,
    readings?.join(capitals ? '.' : '-') ?? reading,
    between,
    remedy.corrected && '!',
    remedy.qualifier === undefined ? qualifier : named,
    after,
  ].join('');
  return { title: `Change to ${newText}`, edits: [{ range: rangeOf(line, sign), newText }] };
}

function bareVacat(sign: Sign, line: TextLine): Problem {
  const range = rangeOf(line, sign);
  return {
    code: 'bare-vacat',
    severity: 'hint',
    message: 'A remark such as "vacat" goes between ($ and $).',
    range,
    fixes: () => [{ title: 'Change to ($vacat$)', edits: [{ range, newText: '($vacat$)' }] }],
  };
}

/** Checks one sign against the sign list. */
export function signCheck(sign: Sign, word: Word, line: TextLine, header: Header): Problem | undefined {
  const { kind, reading, qualifier, modifiers, marks } = sign;
  if (kind === 'gap' || kind === 'letters') return undefined;
  if (!qualifier && (kind === 'number' || kind === 'unreadable' || isPlainValue(reading))) return undefined;
  if (kind === 'number' && listedCounts(qualifier!).has(reading)) return undefined;
  const language = word.language && baseOf(word.language);
  if (language && OTHER_SCRIPTS.has(language)) return undefined;
  if (reading === 'vacat') return bareVacat(sign, line);
  // A Hittite clitic may begin in the middle of a sign: `a-pa-a-š=a`.
  if (!/[aeiu]/i.test(reading) && word.signs.some(({ joiner }) => joiner === '=')) return undefined;
  // ORACC's server checks only the texts of a project.
  const dialect = header.dialect === 'oracc' && (header.project ?? 'cdli') === 'cdli' ? 'cdli' : header.dialect;
  // The legible half of `l[u` or `r]i` need not be a reading.
  if (marks & Mark.PartlyBroken && dialect !== 'oracc') return undefined;
  const verdict = verdictOf(`${dialect} ${kind} ${reading} ${qualifier} ${modifiers} ${marks & Mark.Corrected}`);
  if (verdict.fault === undefined) verdict.fault = faultOf(sign, dialect) ?? null;
  if (!verdict.fault) return undefined;
  const { code, severity, predicate, remedies } = verdict.fault;
  const written = sourceOf(line, sign);
  const problem: Problem = {
    code,
    severity: severity === 'error' && language && !COVERED.has(language) ? 'warning' : severity,
    message: `"${written}" ${predicate}`,
    range: rangeOf(line, sign),
  };
  // A new reading would have no place for a bracket that cuts the old one.
  if (!remedies || /[[\]⸢⸣<>]/.test(written)) return problem;
  return {
    ...problem,
    fixes: () =>
      remedies(language)
        .slice(0, MAX_FIXES)
        .map((remedy) => fixOf(remedy, sign, line, header)),
  };
}
