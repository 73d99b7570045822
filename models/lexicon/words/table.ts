import { isName } from '../../../server/src/lexicon/gloss';
import { spellingKey } from '../../../server/src/lexicon/spelling-key';
import { GROUP_ROW, SENSE_ROW } from '../../../server/src/lexicon/word-table';
import type { Entry } from './entries';
import { add, commonest, entryOf } from './rows';
import { kindOfSource, seriesOf } from './sources';

/** Counts by sense, group and series. */
type Counts = Map<string, Map<string, Map<string, number>>>;

/**
 * Ur III sources tag a name and leave it unread. Where another source reads it, its count goes there. They also tag a
 * god as the temple or star that is named after it, so but for a person's name the tag gives way too.
 */
function withNamesRead(entries: readonly Entry[]): Entry[] {
  const read = new Map<string, Entry>();
  for (const entry of entries)
    if (entry.citation && isName(entry.partOfSpeech))
      for (const key of [`${entry.exact} ${entry.partOfSpeech}`, entry.exact])
        if (entry.count >= (read.get(key)?.count ?? 0)) read.set(key, entry);
  return entries.map((entry) => {
    if (entry.citation) return entry;
    const known =
      read.get(`${entry.exact} ${entry.partOfSpeech}`) ??
      (entry.partOfSpeech === 'PN' ? undefined : read.get(entry.exact));
    return known
      ? { ...entry, citation: known.citation, guideWord: known.guideWord, partOfSpeech: known.partOfSpeech }
      : entry;
  });
}

/** The rows that `WordTable` reads. */
export function tableOf(entries: readonly Entry[]): (string | number)[][] {
  const spellings = new Map<string, { key: string; forms: Map<string, number>; counts: Counts }>();
  for (const entry of withNamesRead(entries)) {
    const kind = kindOfSource(entry.source, entry.tag);
    if (!kind) throw new Error(`The source ${entry.source} has no period and genre in sources.ts.`);
    const { forms, counts } = entryOf(spellings, entry.exact, () => ({
      key: entry.key ?? spellingKey(entry.exact.split('-')),
      forms: new Map(),
      counts: new Map(),
    }));
    add(forms, entry.form, entry.count);
    const sense = [entry.citation, entry.guideWord, entry.sense, entry.partOfSpeech, entry.modelLabelled ? 'm' : ''];
    const groups = entryOf(counts, sense.join('\t'), () => new Map());
    add(
      entryOf(groups, `${kind.period}\t${kind.genre}`, () => new Map()),
      seriesOf(entry.source),
      entry.count,
    );
  }

  const senses = new Map<string, { id: string; count: number }>();
  const groups = new Map<string, { id: string; count: number }>();
  const counted = (totals: typeof senses, name: string, count: number): string => {
    const total = entryOf(totals, name, () => ({ id: totals.size.toString(36), count: 0 }));
    total.count += count;
    return total.id;
  };
  const rows: (string | number)[][] = [];
  for (const { key, forms, counts } of spellings.values()) {
    let all = 0;
    const attestations = [...counts].map(([sense, byGroup]) => {
      let ofSense = 0;
      const written = [...byGroup].map(([group, bySeries]) => {
        // Series of one kind may edit the same tablets.
        const count = Math.max(...bySeries.values());
        ofSense += count;
        return counted(groups, group, count) + (count === 1 ? '' : `=${count}`);
      });
      all += ofSense;
      return `${counted(senses, sense, ofSense)}:${written.join(',')}`;
    });
    const form = commonest(forms)!;
    rows.push([key, form === key ? '' : form, all, attestations.join(' ')]);
  }
  for (const [group, { id, count }] of groups) rows.push([GROUP_ROW + id, group, count]);
  for (const [sense, { id, count }] of senses) {
    const fields = sense.split('\t');
    rows.push([SENSE_ROW + id, ...fields.slice(0, 4), count, fields[4]!]);
  }
  return rows;
}
