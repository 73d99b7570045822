import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { parse } from '../../../server/src/atf/parse';
import type { Word } from '../../../server/src/atf/tree';
import type { Sense } from '../../../server/src/lexicon/gloss';
import { CORPUS } from '../../training/corpus';

/** A row of `lemmas.tsv.gz`. */
export interface LemmaRow extends Sense {
  readonly source: string;
  readonly tag: string;
  readonly form: string;
  readonly count: number;
}

function readCorpus(name: string): string[] {
  return gunzipSync(readFileSync(join(CORPUS, name)))
    .toString()
    .split('\n')
    .filter(Boolean);
}

export function readLemmaRows(): LemmaRow[] {
  return readCorpus('lemmas.tsv.gz')
    .slice(1)
    .map((row) => {
      const [source = '', tag = '', form = '', citation = '', guideWord = '', sense = '', partOfSpeech = '', count] =
        row.normalize().split('\t');
      return { source, tag, form, citation, guideWord, sense, partOfSpeech, count: Number(count) || 0 };
    });
}

/** One of our own word lists, beside this file. */
export function readList(name: string): string[][] {
  return readFileSync(join(import.meta.dirname, name), 'utf8')
    .split('\n')
    .filter((row) => row && !row.startsWith('#'))
    .map((row) => row.split('\t'));
}

/** The words of each line, as the editor would read them. */
export function wordsOfLines(lines: readonly string[], language: string): (readonly Word[])[] {
  const header = [
    '&X000001 = Forms',
    `#atf: lang ${language}`,
    '#atf: use unicode',
    '#atf: use legacy',
    '#atf: use math',
  ];
  const source = header.concat(lines.map((line, at) => `${at + 1}. ${line.replace(/\s+/g, ' ')}`)).join('\n');
  const words: (readonly Word[])[] = lines.map(() => []);
  for (const line of parse(source, { dialect: 'oracc' }).texts[0]!.lines)
    if (line.kind === 'text') words[line.row - header.length] = line.content.words;
  return words;
}

/** Writes rows as `SortedRows` reads them. */
export function writeRows(folder: string, name: string, rows: readonly (readonly (string | number)[])[]): void {
  const sorted = rows.map((row) => Buffer.from(`${row.join('\t')}\n`)).sort(Buffer.compare);
  const path = join(folder, `${name}.tsv.gz`);
  // A running editor never reads half a table.
  writeFileSync(`${path}.part`, gzipSync(Buffer.concat(sorted), { level: 9 }));
  renameSync(`${path}.part`, path);
}

export function add<K>(counts: Map<K, number>, key: K, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

export function commonest<K>(counts: ReadonlyMap<K, number>): K | undefined {
  let best: K | undefined;
  for (const [key, count] of counts) if (best === undefined || count > counts.get(best)!) best = key;
  return best;
}

export function entryOf<K, V>(map: Map<K, V>, key: K, create: () => NoInfer<V>): V {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}
