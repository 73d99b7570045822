/** Puts other numbers and names into real pairs, so that the model learns to copy them and not to remember them. */
import type { MarkedWord, SourceWord } from '../../../server/src/translation/formats/compact';
import type { Example } from './example';
import { consonantsOf } from './links';

interface Name {
  /** Names of one kind can stand for each other. */
  readonly kind: string;
  readonly source: SourceWord;
  readonly english: MarkedWord;
}

const NAME = /(?<=^["(]?)\p{Lu}[\p{L}ʾ-]*(?:'(?!s\b)[\p{L}-]+)*(?=(?:'s)?[,;:.!?")]*$)/u;

/** A seeded generator (mulberry32), so that the same corpus gives the same pairs. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

function ordinalEnding(value: number): string {
  return (Math.floor(value / 10) % 10 !== 1 && ['th', 'st', 'nd', 'rd'][value % 10]) || 'th';
}

export class Variations {
  private readonly names = new Map<SourceWord, Name>();
  private readonly spellings = new Map<string, Map<string, string>>();
  private readonly lists = new Map<string, [source: string, english: string][]>();

  constructor(private readonly random: () => number) {}

  /** Notes the names whose spelling and English are surely linked. */
  collect({ lines, english, domain }: Example, links: Float32Array): void {
    const words = lines.flat();
    for (const [at, link] of links.entries()) {
      if (link < 0.5) continue;
      const [source, word] = [words[at % words.length]!, english[Math.floor(at / words.length)]!];
      const name = NAME.exec(word.text)?.[0];
      if (!name || source.text.includes('…')) continue;
      const determinative = /^\{(?:m|f|uru|kur)\}/.exec(source.text)?.[0];
      const consonants = consonantsOf(name);
      const isSpeltOut = consonants.length >= 2 && consonants === consonantsOf(source.text);
      if (!isSpeltOut && (determinative !== '{m}' || name.length < 4 || link < 0.65)) continue;
      const kind = `${domain} ${determinative ?? `${source.text.startsWith('{d}')} ${source.text.includes('{ki}')}`}`;
      this.names.set(source, { kind, source, english: word });
      if (!this.spellings.get(kind)?.set(source.text, name)) this.spellings.set(kind, new Map([[source.text, name]]));
    }
  }

  private otherName(kind: string): [source: string, english: string] {
    if (!this.lists.has(kind)) this.lists.set(kind, [...this.spellings.get(kind)!]);
    const list = this.lists.get(kind)!;
    return list[Math.floor(this.random() * list.length)]!;
  }

  /** Undefined for a pair with nothing to vary. */
  vary(example: Example): Example | undefined {
    const source = example.lines.flat();
    const changed = new Map<MarkedWord, string>();
    for (const word of source) {
      const name = this.names.get(word);
      const partner = name && example.english.filter(({ text }) => text === name.english.text);
      if (partner?.length === 1 && !changed.has(partner[0]!)) {
        const [spelling, english] = this.otherName(name!.kind);
        changed.set(word, spelling).set(partner[0]!, partner[0]!.text.replace(NAME, english));
      }
      // 1 is left alone, since its noun is singular.
      const digits = word.numeral
        ? /(?<![\p{L}\d/+]|\d\.)(?:[2-9]|\d{2,})(?![\d/]|\.\d)/u.exec(word.text)?.[0]
        : undefined;
      if (!digits) continue;
      const pattern = new RegExp(`(?<![\\p{L}\\d/]|\\d[.,])${digits}(st|nd|rd|th)?(?![\\p{L}\\d/]|[.,]\\d)`, 'u');
      const [sources, partners] = [source, example.english].map((side) =>
        side.filter(({ text }) => pattern.test(text)),
      );
      if (sources!.length !== 1 || partners!.length !== 1) continue;
      const value = 2 + Math.floor(10 ** (0.5 + this.random() * (digits.length + 1.2)));
      const figures = (_: string, ending?: string): string => `${value}${ending ? ordinalEnding(value) : ''}`;
      for (const side of [word, partners![0]!]) changed.set(side, side.text.replace(pattern, figures));
    }
    if (changed.size === 0) return undefined;
    const put = <T extends MarkedWord>(word: T): T => (changed.has(word) ? { ...word, text: changed.get(word) } : word);
    return { ...example, lines: example.lines.map((words) => words.map(put)), english: example.english.map(put) };
  }
}
