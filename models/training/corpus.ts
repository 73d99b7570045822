/** Reads the parallel corpus as parsed tablets. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from '../../server/src/atf/parse';
import type { AtfText, TextLine } from '../../server/src/atf/tree';
import { installed } from '../../server/src/folders';

export const CORPUS = installed('../shared/corpus');

export type Split = 'train' | 'dev' | 'test';

interface Row {
  readonly text: string;
  readonly collection: string;
  readonly domain: string;
  readonly lang: string;
  readonly lines: readonly string[];
  readonly en: string;
}

/** Lines that an editor translated together. */
export interface Segment {
  readonly lines: readonly TextLine[];
  /** As published. */
  readonly english: string;
}

export interface Tablet {
  readonly id: string;
  readonly domain: string;
  readonly collection: string;
  readonly text: AtfText;
  /** In the tablet's order. */
  readonly segments: readonly Segment[];
}

export function rowsOf<T>(name: string, folder: string): T[] {
  const lines = gunzipSync(readFileSync(join(folder, `${name}.jsonl.gz`))).toString();
  return lines.split('\n').flatMap((line) => (line ? (JSON.parse(line) as T) : []));
}

/** Bare numbered lines under `#atf: lang`, with nothing to show where the editor's sentences end. */
export function tabletOf(rows: readonly Row[]): Tablet {
  const { text: id, domain, collection, lang } = rows[0]!;
  const numbered = rows.flatMap((row) => row.lines).map((line, at) => `${at + 1}. ${line.replace(/\s+/g, ' ')}`);
  const text = parse([`#atf: lang ${lang}`, ...numbered].join('\n')).texts[0]!;
  const byRow = new Map(text.lines.flatMap((line) => (line.kind === 'text' ? [[line.row, line] as const] : [])));
  let row = 0;
  const segments = rows.map(({ lines, en }) => ({ lines: lines.flatMap(() => byRow.get(++row) ?? []), english: en }));
  return { id, domain, collection, text, segments };
}

/** Leaves out the lines that CDLI marks as untranslated, with `xxx`. */
export function* tabletsOf(split: Split, folder = CORPUS): Generator<Tablet> {
  const tablets = new Map<string, Row[]>();
  for (const row of rowsOf<Row>(split, folder)) {
    if (row.en.includes('xxx')) continue;
    const key = [row.text, row.collection, row.domain, row.lang].join();
    if (!tablets.get(key)?.push(row)) tablets.set(key, [row]);
  }
  for (const rows of tablets.values()) yield tabletOf(rows);
}
