import { numberOf } from './lines/classify';
import { Labeller, plainPrimes } from './lines/labels';
import type { AtfText, TextLine } from './tree';

const SURFACES = ['r ', 'b.e. ', 't.e. ', 'l.e. ', 'r.e. ', 'e. ', 's. '];

export interface Match {
  /** Into `LabelIndex.lines`. */
  readonly index: number;
  /** The line is not on the surface that the label names or implies. */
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

interface Written {
  readonly labels: readonly string[];
  readonly indexes: ReadonlyMap<string, number>;
  readonly repeats: readonly [at: number, first: number][];
}

/** Most keystrokes change no label, and a long text's table is the dearest part of checking one. */
let latest: Written | undefined;

function tableOf(lines: readonly TextLine[]): Written {
  const known = latest?.labels;
  if (known?.length === lines.length && lines.every(({ label }, at) => label === known[at])) return latest!;
  const labels = lines.map(({ label }) => label);
  const indexes = new Map<string, number>();
  const repeats: [number, number][] = [];
  labels.forEach((label, at) => {
    const first = indexes.get(label);
    if (first !== undefined) repeats.push([at, first]);
    else if (label) indexes.set(label, at);
  });
  latest = { labels, indexes, repeats };
  return latest;
}

/** A text's numbered lines, and the lenient search by label that ORACC makes for a translation. */
export class LabelIndex {
  readonly lines: readonly TextLine[];
  private aliased: Map<string, number> | undefined;
  private table: Written | undefined;
  private generated: { labels: string[]; indexes: Map<string, number> } | undefined;

  constructor(private readonly text: AtfText) {
    this.lines = text.lines.filter((line): line is TextLine => line.kind === 'text' && line.stream === 'main');
  }

  /** Each line that repeats a label, with the first line that has it. */
  get repeats(): [line: TextLine, first: TextLine][] {
    return this.written.repeats.map(([at, first]) => [this.lines[at]!, this.lines[first]!]);
  }

  private get written(): Written {
    this.table ??= tableOf(this.lines);
    return this.table;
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
    const exact = this.written.indexes.get(written);
    if (exact !== undefined) return { index: exact, elsewhere: false };
    const label = plainPrimes(written).replace(/\s+/g, ' ').trim();
    const forms = [label, label.replace(/(?<=[\d'])[a-z]$|(?<=\d)[a-z](?='+$)/, ''), `${label}'`];
    const search = (prefix: string): number | undefined => {
      for (const form of forms) {
        const index = this.written.indexes.get(prefix + form) ?? this.renumbered?.indexes.get(prefix + form);
        if (index !== undefined) return index;
      }
      return undefined;
    };
    const index = search('') ?? search('o ') ?? this.aliases.get(label);
    if (index !== undefined) return { index, elsewhere: false };
    // SAA counts the lines of the edges with those of the reverse.
    forms.forEach((form, at) => {
      forms[at] = form.replace(/^r /, '');
    });
    for (const surface of SURFACES) {
      const index = search(surface);
      if (index !== undefined) return { index, elsewhere: true };
    }
    return undefined;
  }

  private get aliases(): Map<string, number> {
    if (this.aliased) return this.aliased;
    const aliases = new Map<string, number>();
    const labeller = new Labeller();
    let index = 0;
    for (const line of this.text.lines) {
      if (line.kind === 'tag' && !line.block) labeller.enter(line);
      if (line.kind !== 'text' || line.stream !== 'main') continue;
      const alias = labeller.alias !== labeller.prefix && labeller.alias + numberOf(line);
      if (alias && !aliases.has(alias)) aliases.set(alias, index);
      index++;
    }
    this.aliased = aliases;
    return aliases;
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
