import { fullTag, LANGUAGE_TAGS } from '../languages';
import { nearest } from '../nearest';
import { sourceOf } from '../positions';
import type { Line, ProtocolLine, TranslationLine } from '../tree';
import { OPTIONS, PROTOCOLS } from '../vocabulary';
import { insertion, quoted, type Report, replacement, spanOfWord, whole } from './report';

const HEADER_ONLY = new Set(['project', 'atf', 'link', 'key', 'lemmatizer', 'version']);
const TARGET = /^(?:([\w/]+):)?[PQX]\d+\s*=\s*\S/;

export function checkId(line: Line, report: Report): void {
  if (/^\ufeff?&\s*[A-Z]\d{1,7}\s*=\s*\S/.test(line.source)) return;
  const [all, id = '', equals, name] = /&\s*([^\s=]*)\s*(=?)\s*(\S?)/.exec(line.source)!;
  const span = spanOfWord(line, id);
  if (!/^[A-Z]\d{1,7}$/.test(id)) {
    const meant = /^[a-z]\d{1,7}$/.test(id) ? id.toUpperCase() : /^\d{6}$/.test(id) && `P${id}`;
    report.add(
      line,
      span,
      'bad-id',
      'An ID is P, Q or X and six digits, as in "&X000001 = Name".',
      meant ? replacement(span, meant) : undefined,
    );
  } else if (!equals && name) {
    report.add(
      line,
      span,
      'bad-id',
      '= stands between the ID and the name.',
      insertion(line.source.indexOf(all) + all.length - 1, '= '),
    );
  } else report.add(line, whole(line), 'bad-id', 'The ID is followed by = and the name of the text.');
}

/** A protocol that has lost its colon or gained a capital is a comment, and nothing else would ever say so. */
export function checkComment(line: Line, report: Report): void {
  const found = /^#( ?)(tr(?:\.[a-z]{2})?|lem|note|atf|project|link|key)(\s*:|;|(?=\s))\s*(\S*)/i.exec(line.source);
  if (!found) return;
  const [all, blank, name, colon, next] = found;
  const lower = name!.toLowerCase();
  // Comments do start with "note", "key" or "link", and with "Note:".
  if (/^(?:note|key|link|project)$/.test(lower) && (blank || lower !== name || (lower !== 'note' && !colon))) return;
  if (blank && !colon) return;
  const span = { start: 0, end: all.slice(0, all.length - next!.length).trimEnd().length };
  report.add(
    line,
    span,
    'missing-colon',
    `This is read as a comment: the protocol is "#${lower}:".`,
    replacement(span, `#${lower}:`),
  );
}

export function checkInterlinear(line: TranslationLine, report: Report): void {
  const { start } = whole(line);
  const written = line.source.slice(start, line.body.start).trimEnd();
  const proper = `#tr.${line.language}:`;
  const span = { start, end: start + written.length };
  if (written === proper || written === '#tr:' || line.labels.length) {
    const tight = span.end === line.body.start && line.body.end > line.body.start && report.header.dialect === 'oracc';
    if (tight)
      report.add(
        line,
        span,
        'bad-protocol',
        'A blank follows the colon.',
        insertion(span.end, ' ', 'Insert a blank'),
        'warning',
      );
  } else if (!written.endsWith(':')) {
    report.add(
      line,
      span,
      'missing-colon',
      `Without its colon, ${quoted(written)} is read as a comment.`,
      replacement(span, proper),
    );
  } else
    report.add(
      line,
      span,
      'bad-protocol',
      `${quoted(written)} is written "${proper}".`,
      replacement(span, proper),
      'warning',
    );
}

/** The `#name:` lines of one text, and the link symbols that they define. */
export class Protocols {
  private readonly seen = new Set<string>();
  readonly symbols = new Set<string>();
  inBody = false;

  constructor(private readonly report: Report) {}

  next(line: ProtocolLine): void {
    const { report } = this;
    const { name, source } = line;
    const span = { start: source.indexOf('#') + 1, end: source.indexOf('#') + 1 + name.length };
    if (!PROTOCOLS.has(name)) {
      if (name.startsWith('tr.'))
        report.add(
          line,
          span,
          'bad-translation',
          'A translation’s language is a code of two or three letters, as in "#tr.en:".',
        );
      else report.misspelt(line, span, 'unknown-protocol', 'a protocol', [...PROTOCOLS.keys(), 'tr.en', 'tr.ts']);
      return;
    }
    if (source[span.end] !== ':') {
      report.add(
        line,
        span,
        'missing-colon',
        `Without its colon, "#${name}" is read as a comment.`,
        insertion(span.end, ':'),
      );
    }
    if (this.inBody && HEADER_ONLY.has(name)) {
      report.add(
        line,
        span,
        'misplaced-protocol',
        `#${name}: belongs in the header, above the first line.`,
        undefined,
        name === 'atf' || name === 'project' ? undefined : 'hint',
      );
    }
    const body = sourceOf(line, line.body);
    if (name === 'atf') this.atf(line, body);
    else if (name === 'link') this.link(line, body);
    else if (name === 'project') this.project(line, body);
    else if (name === 'lemmatizer' && !/^(?:stop$|sparse\s+do(?:\s+[a-z]{2})+$)/.test(body)) {
      report.add(line, whole(line), 'bad-protocol', '#lemmatizer: takes "stop", or "sparse do" and field codes.');
    }
  }

  end(): void {
    const { report } = this;
    const first = report.text.lines[0]!;
    if (first.kind !== 'id' || !this.inBody) return;
    const span = spanOfWord(first, report.header.id ?? '');
    if (!this.seen.has('lang') && !report.header.language)
      report.add(first, span, 'missing-language', 'The text does not declare its language with "#atf: lang".');
    if (!this.seen.has('project')) {
      report.add(first, span, 'missing-project', 'ORACC’s server needs a "#project:" line under this one.');
    }
  }

  private once(line: ProtocolLine, what: string): void {
    if (this.seen.has(what) && !this.inBody)
      this.report.add(
        line,
        whole(line),
        'misplaced-protocol',
        `The text has declared its ${what === 'lang' ? 'language' : what} already.`,
      );
    this.seen.add(what);
  }

  private project(line: ProtocolLine, body: string): void {
    if (!/^[\w-]+(?:\/[\w-]+)*$/.test(body))
      this.report.add(line, whole(line), 'bad-protocol', '#project: takes a name such as saao/saa01.');
    else if (this.seen.has('lang') && !this.seen.has('project')) {
      this.report.add(
        line,
        whole(line),
        'misplaced-protocol',
        '#project: comes first in the header.',
        undefined,
        'hint',
      );
    }
    this.once(line, 'project');
  }

  private atf(line: ProtocolLine, body: string): void {
    const { report } = this;
    const [verb = '', value = ''] = body.split(/\s+/, 2);
    const verbSpan = spanOfWord(line, verb, line.body.start);
    const span = spanOfWord(line, value, verbSpan.end);
    if (verb === 'lang' || nearest(verb, ['lang'])) this.once(line, 'lang');
    if (verb === 'script')
      report.add(
        line,
        verbSpan,
        'bad-protocol',
        '"#atf: script" is obsolete: a script is part of the language tag, as in uga-040.',
      );
    else if (!verb)
      report.add(line, whole(line), 'bad-protocol', '#atf: takes "lang" and a language, or "use" and an option.');
    else if (verb !== 'lang' && verb !== 'use')
      report.misspelt(line, verbSpan, 'unknown-protocol', '"lang" or "use"', ['lang', 'use']);
    else if (!value)
      report.add(
        line,
        verbSpan,
        'bad-protocol',
        verb === 'use' ? '"use" needs an option, such as unicode.' : '"lang" needs a language, such as akk or sux.',
      );
    else if (verb === 'use' && !OPTIONS.has(value))
      report.misspelt(line, span, 'unknown-protocol', 'an option', OPTIONS.keys());
    else if (verb === 'lang' && !fullTag(value.replace('%', '')))
      report.misspelt(line, span, 'unknown-language', 'a language that ATF knows', LANGUAGE_TAGS);
  }

  private link(line: ProtocolLine, body: string): void {
    const { report } = this;
    const [, symbol, rest] = /^(?:def\s+([^\s=]+)\s*=|source\s|parallel\s)\s*(.*)$/s.exec(body) ?? [];
    if (symbol) this.symbols.add(symbol);
    const target = TARGET.exec(rest ?? '');
    if (!target)
      report.add(
        line,
        whole(line),
        'bad-link',
        'A link reads "#link: def A = project:Q000001 = Name", or has "source" or "parallel" for "def A =".',
      );
    else if (symbol && symbol.length > 9)
      report.add(
        line,
        spanOfWord(line, symbol, line.body.start),
        'bad-link',
        'A link symbol has at most 9 characters.',
      );
    else if (!target[1] && report.header.project) {
      const at = line.body.end - rest!.length;
      const span = { start: at, end: at + rest!.search(/[\s=]/) };
      report.add(
        line,
        span,
        'link-without-project',
        'ORACC now wants the project before the ID.',
        insertion(at, `${report.header.project}:`),
      );
    }
  }
}

export function checkLink(line: Line, symbols: Set<string>, report: Report): void {
  const { dialect, project } = report.header;
  const [, operator, symbol, label] = /^\s*(\S\S)\s*(\S*)\s*(\S*)/.exec(line.source)!;
  if (operator === '//') {
    if (dialect === 'oracc' || dialect === 'cdli')
      report.add(line, spanOfWord(line, '//'), 'bad-link', '// links are eBL’s. ORACC and CDLI have >>, << and ||.');
  } else if (!label)
    report.add(
      line,
      whole(line),
      'bad-link',
      `A link names a text and a line, as in "${operator} A o 3".`,
      undefined,
      dialect === 'cdli' ? 'warning' : undefined,
    );
  else if (project && project !== 'cdli' && !symbols.has(symbol!) && !/^[PQX]\d{6}$/.test(symbol!)) {
    report.misspelt(line, spanOfWord(line, symbol!), 'unknown-link', 'defined by "#link: def"', symbols);
    // Every other use of the symbol has the same cause.
    symbols.add(symbol!);
  }
}
