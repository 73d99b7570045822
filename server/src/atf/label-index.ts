import { numberOf } from './lines/classify';
import { plainPrimes } from './lines/labels';
import type { AtfText, TextLine } from './tree';

const SURFACES = ['r ', 'b.e. ', 't.e. ', 'l.e. ', 'r.e. ', 'e. ', 's. '];

export interface Match {
  /** Into `LabelIndex.lines`. */
  readonly index: number;
  /** The label names no surface, and the line is not on the obverse. */
  readonly elsewhere: boolean;
}

/** The labels that ORACC gives a text without `mylines`: it counts the lines itself, and adds a prime after a break. */
function generatedLabels({ lines }: AtfText): string[] {
  const labels: string[] = [];
  let count = 0;
  let primes = '';
  let prefix: string | undefined;
  for (const line of lines) {
    if (line.kind === 'tag' && !line.block && /^(?:object|surface|column|fragment)$/.test(line.level)) {
      [count, primes, prefix] = [0, '', undefined];
    } else if (
      line.kind === 'state' &&
      !line.block &&
      line.reports === 'break' &&
      line.source[line.body.start] !== '('
    ) {
      const skipped = /(\d+) lines? (?:effaced|illegible|traces)/.exec(line.source);
      if (skipped) count += Number(skipped[1]);
      else if (/broken|missing|lacuna/.test(line.source)) [count, primes] = [0, `${primes.slice(0, 9)}'`];
    } else if (line.kind === 'text' && line.stream === 'main') {
      const own = line.label.slice(0, line.label.length - numberOf(line).length);
      if (prefix !== undefined && own !== prefix) [count, primes] = [0, ''];
      prefix = own;
      labels.push(`${prefix}${++count}${primes}`);
    }
  }
  return labels;
}

/** A text's numbered lines, and the lenient search by label that ORACC makes for a translation. */
export class LabelIndex {
  readonly lines: readonly TextLine[];
  /** Each line that repeats a label, with the first line that has it. */
  readonly repeats: [line: TextLine, first: TextLine][] = [];
  private readonly written = new Map<string, number>();
  private generated: { labels: string[]; indexes: Map<string, number> } | undefined;

  constructor(private readonly text: AtfText) {
    const lines: TextLine[] = [];
    for (const line of text.lines) {
      if (line.kind !== 'text' || line.stream !== 'main') continue;
      const first = this.written.get(line.label);
      if (first !== undefined) this.repeats.push([line, lines[first]!]);
      else if (line.label) this.written.set(line.label, lines.length);
      lines.push(line);
    }
    this.lines = lines;
  }

  get renumbered(): LabelIndex['generated'] {
    const { dialect, options } = this.text.header;
    if (dialect !== 'oracc' || options.has('mylines')) return undefined;
    if (!this.generated) {
      const labels = generatedLabels(this.text);
      this.generated = { labels, indexes: new Map(labels.map((label, at) => [label, at] as const).reverse()) };
    }
    return this.generated;
  }

  find(written: string): Match | undefined {
    const exact = this.written.get(written);
    if (exact !== undefined) return { index: exact, elsewhere: false };
    const label = plainPrimes(written).replace(/\s+/g, ' ').trim();
    const forms = [label, label.replace(/(?<=[\d'])[a-z]$|(?<=\d)[a-z](?='+$)/, ''), `${label}'`];
    const search = (prefix: string): number | undefined => {
      for (const form of forms) {
        const index = this.written.get(prefix + form) ?? this.renumbered?.indexes.get(prefix + form);
        if (index !== undefined) return index;
      }
      return undefined;
    };
    for (const prefix of ['', 'o ', ...SURFACES]) {
      const index = search(prefix);
      if (index !== undefined) return { index, elsewhere: SURFACES.includes(prefix) };
    }
    return undefined;
  }

  /** The label by which a translation can name a line, if there is one. */
  labelFor(index: number): string | undefined {
    const labels = [this.renumbered?.labels[index], this.lines[index]!.label];
    return labels.find((label) => label && !label.includes(')') && this.find(label)?.index === index);
  }
}

const indexes = new WeakMap<AtfText, LabelIndex>();

export function labelIndexOf(text: AtfText): LabelIndex {
  let index = indexes.get(text);
  if (!index) {
    index = new LabelIndex(text);
    indexes.set(text, index);
  }
  return index;
}
