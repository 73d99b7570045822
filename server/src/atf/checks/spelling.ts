import { isAsPrinted } from '../header';
import { BRACKET_LOOKALIKES } from '../inline/brackets';
import { baseLanguage } from '../languages';
import { sourceOf } from '../positions';
import { canonical, isListNumber } from '../spelling';
import { Mark, type Sign, type TextLine } from '../tree';
import { quoted, type Report, replacement } from './report';

const LOOKALIKES = new Map([
  ...BRACKET_LOOKALIKES,
  ...'şṣ ŞṢ șṣ ȘṢ ţṭ ŢṬ țṭ ȚṬ ĝŋ ĜŊ ’ʾ ‘ʾ ʼʾ ˀʾ ₊ₓ …... –- ‐- ‑- −- ⁄/ ½1/2 ⅓1/3 ⅔2/3 ¼1/4 ¾3/4 ⅙1/6 ⅚5/6'
    .split(' ')
    .map((entry) => [entry[0]!, entry.slice(1)] as const),
  ['g̃', 'ŋ'],
  ['G̃', 'Ŋ'],
  ['\u00a0', ' '],
  ['\u202f', ' '],
]);
const LOOKALIKE = new RegExp(
  `${[...LOOKALIKES.keys()].join('|')}|[\\u00ad\\u200b-\\u200f\\u202a-\\u202e\\u2060\\ufeff]`,
  'g',
);
const ANY_LOOKALIKE = new RegExp(LOOKALIKE.source);
const NOT_ASCII = /[^\t-~]/;
const ACCENT = /[áéíúàèìùÁÉÍÚÀÈÌÙḫḪ]/;
/** True of every line with a joiner that not all texts may use, or with a bracket inside a sign. */
const OTHER_JOINER = /[^.]\.[^.]|--|[,—˽]|[^\s.-]\[|\][^\s.-]/g;
/** Cheap, and true of every line that has an ASCII spelling. */
const MAYBE_ASCII = /[a-zA-Zšṣṭŋ'ŠṢṬŊ]\]?[0-9]|[sS][zZ]|[stST],|[a-zA-Z]'|'[a-zA-Z]|x\(|x[A-ZŠ]/;

/** A line with its number blanked out, and its remarks and alphabetic words, which are free text. */
function signText({ source, content }: TextLine): string {
  const remarks = content.symbols.filter(({ kind }) => kind === 'remark');
  const alphabetic = content.words.filter(({ signs }) => signs.some(({ kind }) => kind === 'letters'));
  let masked = '';
  for (const { start, end } of [{ start: 0, end: content.start }, ...remarks, ...alphabetic].sort(
    (a, b) => a.start - b.start,
  )) {
    masked = (masked + source.slice(masked.length, start)).padEnd(end);
  }
  return masked + source.slice(masked.length, content.end);
}

function checkLookalikes(line: TextLine, report: Report): void {
  const { options, dialect } = report.header;
  const ascii = !options.has('unicode') && dialect !== 'ebl';
  for (const { 0: written, index: start } of signText(line).matchAll(LOOKALIKE)) {
    if ((dialect === 'ebl' && /ĝ/i.test(written)) || (options.has('legacy') && /[⸤⸥]/.test(written))) continue;
    const proper = LOOKALIKES.get(written) ?? '';
    const text = ascii && proper === 'ʾ' ? "'" : proper;
    const span = { start, end: start + written.length };
    const message = !text
      ? 'An invisible character stands here.'
      : text === ' '
        ? 'This is a no-break space, where ATF has a plain one.'
        : `ATF writes ${text} where this has ${written}.`;
    const title = text.trim() ? `Change to ${text}` : text ? 'Change to a plain space' : 'Remove it';
    report.add(line, span, 'look-alike', message, replacement(span, text, title), text === ' ' ? 'warning' : undefined);
  }
}

function checkCharacters(line: TextLine, report: Report): void {
  const { header } = report;
  const { source } = line;
  if (ANY_LOOKALIKE.test(source)) checkLookalikes(line, report);
  if (/[\u0300-\u036f]/.test(source)) {
    for (const { 0: written, index: start } of source.matchAll(/\p{L}\p{M}{1,3}/gu)) {
      const span = { start, end: start + written.length };
      const text = written.normalize('NFC');
      const message = `${text} is stored as a letter and a separate mark, which other ATF tools refuse.`;
      if (text !== written) report.add(line, span, 'decomposed', message, replacement(span, text));
    }
  }
  if (header.options.has('unicode') || header.dialect === 'ebl' || (header.dialect === 'free' && !header.id)) return;
  for (const { 0: written, index: start } of signText(line).matchAll(/[a-zA-Z]\p{M}|[^\t-~]/gu)) {
    // Those have a message of their own.
    if (ANY_LOOKALIKE.test(written) || /[\p{C}\ufffd]/u.test(written)) continue;
    if (header.options.has('legacy') && ACCENT.test(written)) continue;
    const message = `${written.normalize('NFC')} is not ASCII, and the text does not declare "#atf: use unicode".`;
    report.add(line, { start, end: start + written.length }, 'needs-unicode', message, report.using('unicode'));
    return;
  }
}

function checkUnicodeSpelling(line: TextLine, sign: Sign, report: Report): void {
  const written = sourceOf(line, sign);
  if (!MAYBE_ASCII.test(written) || ACCENT.test(written) || isListNumber(written) || /[[\]⸢⸣<>]/.test(written)) return;
  const proper = canonical(written);
  if (proper === written.normalize('NFC') || ANY_LOOKALIKE.test(written)) return;
  const code = proper.replaceAll('×', 'x') === written.replaceAll('×', 'x') ? 'ascii-times' : 'ascii-spelling';
  report.add(
    line,
    sign,
    code,
    `${quoted(written)} is spelt ${quoted(proper)} in a Unicode text.`,
    replacement(sign, proper),
  );
}

function checkLegacy(line: TextLine, sign: Sign, report: Report): void {
  const written = sourceOf(line, sign);
  const what =
    sign.marks & Mark.PartlyBroken && /^[^(|]*[[\]]/.test(written)
      ? 'A bracket inside a sign'
      : ACCENT.test(written.normalize('NFC')) && 'An accent or ḫ';
  if (!what) return;
  // `ḫ` is one of ORACC's Unicode letters.
  if (what === 'An accent or ḫ' && !ACCENT.test(written.normalize('NFC').replace(/ḫ/gi, ''))) {
    if (report.header.options.has('unicode')) return;
  }
  const cdli = report.header.dialect === 'cdli';
  const message = cdli ? `${what} is not CDLI's convention.` : `${what} needs "#atf: use legacy".`;
  report.add(
    line,
    sign,
    'needs-legacy',
    message,
    cdli ? undefined : report.using('legacy'),
    isAsPrinted(report.header) ? 'warning' : undefined,
  );
}

/** Whether a line's characters and joiners are those that its text declares. */
export function checkSpelling(line: TextLine, report: Report): void {
  const { options, dialect } = report.header;
  const ascii = !NOT_ASCII.test(line.source);
  if (!ascii) checkCharacters(line, report);
  if (dialect === 'free') return;
  const unicode = (options.has('unicode') || dialect === 'ebl') && MAYBE_ASCII.test(line.source);
  // A bracket that is a slip may well stand inside a sign.
  const slipped = line.content.faults.some(({ code }) => code === 'unclosed-bracket' || code === 'unopened-bracket');
  const strict = !options.has('legacy') && dialect !== 'ebl' && !slipped;
  const accents = strict && !ascii && options.has('unicode') && /[à-ùÀ-Ù]|\u0300|\u0301/.test(line.source);
  OTHER_JOINER.lastIndex = line.content.start;
  if (!unicode && !accents && !OTHER_JOINER.test(line.source)) return;
  for (const word of line.content.words) {
    for (const sign of word.signs) {
      if (sign.kind === 'letters') continue;
      if (unicode) checkUnicodeSpelling(line, sign, report);
      if (accents || (strict && sign.marks & Mark.PartlyBroken)) checkLegacy(line, sign, report);
      if (sign.joiner === '-' || sign.joiner === '') continue;
      if (sign.joiner === '--' && !options.has('dashes')) {
        report.add(
          line,
          word,
          'name-joiner',
          'Only some ORACC projects, such as SAA and CAMS, join the parts of a name with --.',
        );
      } else if (
        sign.joiner === '.' &&
        sign.kind === 'value' &&
        !options.has('math') &&
        word.language &&
        baseLanguage(word.language) === 'sux'
      ) {
        report.add(
          line,
          word,
          'dot-in-sumerian',
          'Sumerian signs are joined by -, or by . inside the bars of a compound.',
        );
      } else if (sign.joiner === ',' && dialect !== 'ebl' && !(sign.kind === 'number' && options.has('math'))) {
        report.add(line, word, 'foreign-notation', 'A comma is no joiner in this dialect of ATF.');
      }
    }
  }
}
