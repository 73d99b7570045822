import { isAsPrinted } from '../header';
import { sourceOf } from '../positions';
import type { Fault, Header, Problem, Sign, TextLine, Word } from '../tree';
import type { Report } from './report';
import { checkSpelling } from './spelling';

export type SignCheck = (sign: Sign, word: Word, line: TextLine, header: Header) => Problem | undefined;

/** A matrix has codes such as `+` and `,` where a witness agrees with the composite. */
function isMatrix(line: TextLine, { options }: Header): boolean {
  return line.stream === 'witness' && options.has('matrix');
}

/** The faults that the lines around may excuse. */
export function spansLines(line: TextLine, fault: Fault, report: Report): boolean {
  if (isMatrix(line, report.header)) return false;
  if (fault.code === 'dangling-joiner') return /^[[⸢]*$/.test(line.source.slice(line.content.start, fault.start));
  return (fault.code === 'unclosed-bracket' || fault.code === 'unopened-bracket') && isAsPrinted(report.header);
}

/** All that one line of transliteration decides alone, given its header. */
export function checkContent(line: TextLine, report: Report, signs: SignCheck | undefined): void {
  const { header, problems } = report;
  const { faults, words } = line.content;
  if (isMatrix(line, header) || (faults.length && /&[PQX]\d{6}\s*=/.test(line.source))) return;
  for (const fault of faults) {
    // In Aramaic, ORACC's ASCII has ) for aleph and ( for ayin.
    if (/^[()]$/.test(sourceOf(line, fault)) && words.some(({ language }) => language === 'arc')) continue;
    if (!spansLines(line, fault, report)) report.fault(line, fault);
  }
  checkSpelling(line, report);
  if (!signs) return;
  for (const word of words) {
    for (const sign of word.signs) {
      const problem = signs(sign, word, line, header);
      // A sign next to a slip is often only a piece of one.
      if (
        !problem ||
        faults.some(
          ({ start, end, code }) =>
            start <= sign.end && end >= sign.start && (!/bracket|break/.test(code) || /[{(]/.test(line.source[start]!)),
        )
      )
        continue;
      problems.push(
        problem.severity === 'error' && isAsPrinted(header) ? { ...problem, severity: 'warning' } : problem,
      );
    }
  }
}
