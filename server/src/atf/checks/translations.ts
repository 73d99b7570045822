import { type LabelReference, labelReferences, ownTranslations } from '../alignment';
import { labelIndexOf } from '../label-index';
import { numberOf } from '../lines/classify';
import { lastRowOf, rangeOf } from '../positions';
import type { Fix, Line, TagLine, TranslationLine } from '../tree';
import { checkMarkup, Notes } from './notes';
import { insertion, quoted, type Report, spanOfWord, whole } from './report';

const STYLES = ['labeled', 'parallel', 'unitary'];

/** The `@translation` blocks of a text. */
export class Blocks {
  private readonly opened = new Set<string>();
  private readonly notes: Notes;
  private previous: Line | undefined;
  private openSpans = 0;
  private states = 0;
  private labelled = false;

  /** `textStates` gives the number of `$` lines in the transliteration. */
  constructor(
    private readonly report: Report,
    private readonly textStates: () => number,
  ) {
    this.notes = new Notes(report, 'warning');
  }

  next(line: Line): void {
    const { report } = this;
    if (line.kind === 'translation') this.prose(line);
    else if (line.kind === 'tag' && line.name === 'translation') this.open(line);
    else if (line.kind === 'tag' && line.name === 'note') {
      const start = line.source.trimEnd().length - line.argument.length;
      if (!this.notes.note(line, start))
        report.add(
          line,
          spanOfWord(line, '@note'),
          'note-mark',
          'ORACC wants a mark such as ^1^ after @note.',
          undefined,
          'warning',
        );
    } else if (line.kind === 'state' && !line.source.includes('@(') && report.header.options.has('dollar-alignment')) {
      if (++this.states === this.textStates() + 1) {
        report.add(
          line,
          whole(line),
          'unpaired-state',
          'This project pairs $ lines off, and the transliteration has none left for this one. "$@(LABEL)" places it by a line.',
        );
      }
    }
    if (line.kind !== 'translation') this.openSpans = 0;
    this.previous = line;
  }

  end(): void {
    this.notes.settle();
  }

  private open(line: TagLine): void {
    const { report } = this;
    this.notes.settle();
    this.states = 0;
    this.labelled = false;
    const [style = '', language, code] = line.argument.split(/\s+/);
    const name = `${language} ${code}`;
    const { end } = whole(line);
    if (style && !STYLES.includes(style))
      report.misspelt(
        line,
        spanOfWord(line, style, '@translation'.length),
        'bad-translation',
        'a style of translation',
        STYLES,
      );
    else if (!code) {
      const missing = ['labeled', 'en', 'project'].slice(language ? 2 : style ? 1 : 0).join(' ');
      report.add(
        line,
        whole(line),
        'bad-translation',
        '@translation takes a style, a language and a code: "labeled en project".',
        insertion(end, ` ${missing}`, `Add "${missing}"`),
      );
    } else if (this.opened.has(name))
      report.add(line, whole(line), 'bad-translation', `The text has a translation ${quoted(name)} already.`);
    else if (!/^[a-z]{2,3}(?:-\w+)*$/.test(language!)) {
      report.add(
        line,
        spanOfWord(line, name),
        'bad-translation',
        'The language, such as en, comes before the code.',
        undefined,
        'warning',
      );
    }
    this.opened.add(name);
  }

  private prose(line: TranslationLine): void {
    const { report, previous } = this;
    const { source, labels, block } = line;
    // Most lines of a long translation are a number and plain words.
    if (labels[0]?.start === 0 && !/[@^{}]/.test(source)) {
      this.labelled = false;
      this.openSpans = 0;
      return;
    }
    const start = whole(line).start;
    if (source.startsWith('@(', start) && !source.includes(')')) {
      report.add(line, { start, end: start + 2 }, 'bad-translation', 'This @( is not closed by ) after the label.');
    } else if (
      labels.length === 0 &&
      source[start] !== '@' &&
      block &&
      !this.labelled &&
      (previous?.kind !== 'tag' || previous.name !== 'note')
    ) {
      const message =
        block.style === 'parallel'
          ? 'A line of a parallel translation starts with its number and a dot. Indent it to continue the line above.'
          : 'This paragraph has no label, such as "@(o 1)".';
      if (previous?.kind !== 'translation' || previous.labels.length)
        report.add(line, whole(line), 'bad-translation', message);
    } else if (
      labels.length &&
      block?.style === 'labeled' &&
      previous?.kind === 'translation' &&
      lastRowOf(previous) + 1 === line.row
    ) {
      report.add(line, labels[0]!, 'unended-paragraph', 'ORACC expects a blank line between paragraphs.');
    }
    if (source[start] === '@' || labels.length) this.labelled = source[start] === '@';
    if (source.includes('^')) this.notes.marksIn(line, line.body.start);
    this.openSpans = checkMarkup(line, line.body.start, report, labels.length ? 0 : this.openSpans);
  }
}

/** Offers the lines with the same number, or else the last line. */
function labelFixes({ line, span, label }: LabelReference, report: Report): Fix[] {
  const { lines } = labelIndexOf(report.text);
  const digits = (text: string): string | undefined => /\d+(?=\D*$)/.exec(text.slice(-40))?.[0];
  const alike = lines.filter((each) => digits(numberOf(each)) === digits(label));
  return (alike.length ? alike.slice(0, 4) : lines.slice(-1)).map((each) => ({
    title: `Change to ${each.label}`,
    edits: [{ range: rangeOf(line, span), newText: each.label }],
  }));
}

export function checkLabels(report: Report): void {
  const index = labelIndexOf(report.text);
  let previous: LabelReference | undefined;
  let lost = false;
  const ambiguous = index.repeats.length > 0;
  for (const reference of labelReferences(report.text)) {
    const { line, span, label, match } = reference;
    const parallel = line.block?.style === 'parallel';
    if (!match) {
      // A wrong or missing tag in a parallel translation, or a wrong range, spoils the labels after it.
      if (!lost || (!parallel && span === line.labels[0])) {
        report.add(
          line,
          span,
          'unknown-label',
          `The text has no line ${quoted(label)}.`,
          parallel ? undefined : () => labelFixes(reference, report),
        );
      }
      lost = true;
      continue;
    }
    lost = false;
    if (match.elsewhere)
      report.add(
        line,
        span,
        'label-elsewhere',
        `The text has no such line, so this label is taken for ${quoted(reference.target!.label)}.`,
      );
    const generated = line.block && index.renumbered?.labels[match.index];
    if (generated && generated.replaceAll("'", '') !== reference.target!.label.replaceAll("'", '')) {
      const message = `Without "#atf: use mylines", ORACC renumbers this line as ${quoted(generated)}.`;
      report.add(line, span, 'needs-mylines', message, report.using('mylines'));
    }
    if (line.block && previous?.line.block === line.block && !match.elsewhere && !previous.match!.elsewhere) {
      const step = match.index - previous.match!.index;
      if (previous.line === line && step <= 0) {
        report.add(line, span, 'label-order', 'A range ends after its start.');
      } else if (step < 0 && !ambiguous && !/^@(?:label|\([^)]*\))\+/.test(line.source)) {
        report.add(
          line,
          span,
          'label-order',
          `${quoted(label)} comes before ${quoted(previous.label)}, which is translated above.`,
        );
      }
    }
    if (!line.block) {
      if ((index.lines[match.index + 1]?.row ?? line.row) < line.row)
        report.add(line, span, 'label-order', 'A translation reaches to a line below its own.');
    }
    previous = reference;
  }
  if (report.header.dialect === 'ebl') checkOverlaps(report);
}

function checkOverlaps(report: Report): void {
  const reached = new Map<string, number>();
  for (const { lines, source, language } of ownTranslations(report.text)) {
    if (lines[0] && lines[0].row <= (reached.get(language) ?? -1)) {
      const span = { start: 0, end: source[0]!.source.indexOf(':') + 1 };
      report.add(source[0]!, span, 'label-order', 'A translation above reaches to this line already.');
    }
    reached.set(language, lines.at(-1)?.row ?? -1);
  }
}
