import { readFileSync } from 'node:fs';
import { installed } from '../folders';

/** A sign, or a variant form of one, in the ORACC Sign List. */
export class ListedSign {
  readonly name: string;
  /** Empty if Unicode has no character for it. */
  readonly cuneiform: string;
  readonly deprecated: boolean;

  /** A row of `signs.tsv`, where `-` marks a deprecated name or value. */
  constructor(private readonly cells: readonly string[]) {
    this.deprecated = cells[0]!.startsWith('-');
    this.name = cells[0]!.slice(this.deprecated ? 1 : 0);
    this.cuneiform = cells[1]!;
  }

  get values(): readonly string[] {
    const values = this.items(2);
    return this.cells[2]!.includes('-') ? values.filter((value) => !value.startsWith('-')) : values;
  }

  get deprecatedValues(): readonly string[] {
    if (!this.cells[2]!.includes('-')) return [];
    return this.items(2).flatMap((value) => (value.startsWith('-') ? value.slice(1) : []));
  }

  get aliases(): readonly string[] {
    return this.items(3);
  }

  /** The names of the signs that it can stand for. */
  get formOf(): readonly string[] {
    return this.items(4);
  }

  get listNumbers(): readonly string[] {
    return this.items(5);
  }

  private items(column: number): string[] {
    return this.cells[column] ? this.cells[column].split(' ') : [];
  }
}

type SignIndex = ReadonlyMap<string, readonly ListedSign[]>;

let signs: readonly ListedSign[] | undefined;

function listedSigns(): readonly ListedSign[] {
  signs ??= readFileSync(installed('models/lexicon/signs.tsv'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((row) => new ListedSign(row.split('\t')));
  return signs;
}

/** An index that is built when it is first used. Keys from an earlier source come first. */
export function signIndex(...sources: ((sign: ListedSign) => readonly string[])[]): () => SignIndex {
  let index: Map<string, ListedSign[]> | undefined;
  return () => {
    if (index) return index;
    const built = new Map<string, ListedSign[]>();
    for (const keysOf of sources)
      for (const sign of listedSigns())
        for (const key of keysOf(sign)) built.get(key)?.push(sign) ?? built.set(key, [sign]);
    index = built;
    return index;
  };
}

export const byName = signIndex(
  (sign) => [sign.name],
  (sign) => sign.aliases,
);
export const byValue = signIndex((sign) => sign.values);
export const byDeprecatedValue = signIndex((sign) => sign.deprecatedValues);

/** CDLI and eBL write `g` for `ŋ`. */
export const byValueWithG = signIndex((sign) =>
  sign.values.filter((value) => value.includes('ŋ')).map((value) => value.replaceAll('ŋ', 'g')),
);

/** `LAK050` and `LAK50` are one number. */
export const withoutPadding = (listNumber: string): string => listNumber.replace(/^([A-Z]+)0+(?=\d)/, '$1');
export const byListNumber = signIndex((sign) => sign.listNumbers.map(withoutPadding));
