import { memoised } from '../atf/memo';
import type { Sense } from './gloss';
import type { Genre, Kind, Period } from './kinds';
import { rowsNamed, type SortedRows } from './sorted-rows';

const TABLE_LANGUAGES = ['akk', 'sux', 'hit'] as const;
export type TableLanguage = (typeof TABLE_LANGUAGES)[number];

/** The first character of the rows that are not spellings. */
export const GROUP_ROW = '!';
export const SENSE_ROW = '#';

const SHORTLIST = 80;

/** The lemmatised texts of one kind. */
export interface Group extends Kind {
  readonly words: number;
}

export interface TableSense extends Sense {
  /** In all spellings. */
  readonly count: number;
  readonly modelLabelled: boolean;
}

export interface Count {
  readonly group: Group;
  readonly count: number;
}

export interface Attestation {
  readonly sense: TableSense;
  readonly counts: readonly Count[];
}

export interface Spelling {
  readonly key: string;
  /** As editions most often write it. */
  readonly form: string;
  /** In all groups. */
  readonly count: number;
  attestations(): readonly Attestation[];
}

/**
 * One language's spellings. Its rows are
 * `!group, period, genre, words`, `#sense, citation, guide word, sense, part of speech, count, model-labelled` and
 * `key, form, count, sense:group=count,group=count sense:…`, with the form left out where it is the key.
 */
export class WordTable {
  private readonly groups = new Map<string, Group>();
  private readonly senses = new Map<string, TableSense>();

  private readonly ofKey = memoised((key) => [...this.spellingsFrom(`${key}\t`)], 5000);
  private readonly commonest = memoised(
    (prefix) => [...this.spellingsFrom(prefix)].sort((a, b) => b.count - a.count).slice(0, SHORTLIST),
    200,
  );

  constructor(private readonly rows: SortedRows) {
    for (const [id, period, genre, words] of rows.startingWith(GROUP_ROW))
      this.groups.set(id!.slice(1), { period: period as Period, genre: genre as Genre, words: Number(words) });
  }

  spellingsOf(key: string): readonly Spelling[] {
    return this.ofKey(key);
  }

  *spellingsFrom(prefix: string): Iterable<Spelling> {
    if (prefix.startsWith(GROUP_ROW) || prefix.startsWith(SENSE_ROW)) return;
    for (const [key, form, count, senses] of this.rows.startingWith(prefix)) {
      let parsed: readonly Attestation[] | undefined;
      yield {
        key: key!,
        form: form || key!,
        count: Number(count),
        attestations: () => (parsed ??= senses!.split(' ').map((each) => this.attestation(each))),
      };
    }
  }

  /** The commonest spellings whose keys start alike. */
  commonestFrom(prefix: string): readonly Spelling[] {
    return this.commonest(prefix);
  }

  /** Every lemma, once for each of its senses. */
  *lemmas(): Iterable<TableSense> {
    for (const row of this.rows.startingWith(SENSE_ROW)) yield senseOf(row);
  }

  private attestation(written: string): Attestation {
    const [id, counts] = written.split(':') as [string, string];
    if (!this.senses.has(id)) this.senses.set(id, senseOf(this.rows.withKey(SENSE_ROW + id)[0]!));
    return {
      sense: this.senses.get(id)!,
      counts: counts.split(',').map((each) => {
        const fields = each.split('=');
        return { group: this.groups.get(fields[0]!)!, count: Number(fields[1] ?? 1) };
      }),
    };
  }
}

function senseOf(row: readonly string[]): TableSense {
  const [, citation = '', guideWord = '', sense = '', partOfSpeech = '', count, modelLabelled] = row;
  return { citation, guideWord, sense, partOfSpeech, count: Number(count), modelLabelled: Boolean(modelLabelled) };
}

const tables = new Map<TableLanguage, WordTable>();

export function wordTable(language: TableLanguage): WordTable {
  if (!tables.has(language)) tables.set(language, new WordTable(rowsNamed(`words-${language}`)));
  return tables.get(language)!;
}

export function hasTable(language: string): language is TableLanguage {
  return (TABLE_LANGUAGES as readonly string[]).includes(language);
}
