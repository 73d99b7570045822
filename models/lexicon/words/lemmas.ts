/** Brings the sources' ways of citing a lemma to ORACC's. */
import { isName, isPlaceholder } from '../../../server/src/lexicon/gloss';
import { add, commonest, entryOf, type LemmaRow } from './rows';

const ASCII_SOURCES = new Set(['ur3_ur', 'mtaac_gold']);

function fromAscii(citation: string): string {
  const letters: Record<string, string> = { sz: 'š', Sz: 'Š', SZ: 'Š', j: 'ŋ', J: 'Ŋ', 's,': 'ṣ', 't,': 'ṭ', "'": 'ʾ' };
  return citation.replace(/sz|S[zZ]|[jJ']|[st],/g, (ascii) => letters[ascii]!);
}

/** Nothing that would end a field of a `#lem:` entry or of the table. */
function plainMeaning(meaning: string): string {
  return meaning
    .replace(/⟦[^⟧]*⟧/g, '')
    .replace(/\/\/+/g, '/')
    .replaceAll('[', '(')
    .replaceAll(']', ')')
    .replaceAll(';', ',')
    .replace(/\s*[&|]\s*/g, ', ')
    .replace(/[\s_$]+/g, ' ')
    .replace(/^\+?=|^1 (?=\p{Lu})/u, '')
    .trim();
}

function tidy(row: LemmaRow): LemmaRow {
  const name = isName(row.partOfSpeech);
  const meaning = (written: string): string => (name && isPlaceholder(written) ? '' : plainMeaning(written));
  const guideWord = meaning(row.guideWord) || (name ? '1' : '');
  const sense = meaning(row.sense);
  const citation = (ASCII_SOURCES.has(row.source) ? fromAscii(row.citation) : row.citation)
    .trim()
    .replace(/^[!+]+/, '')
    .replaceAll(' ', '-');
  return {
    ...row,
    // A name list cites a name that it cannot read by its signs.
    citation: /[{}[\];&|$]|^X$/.test(citation) ? '' : citation,
    guideWord,
    sense: sense === guideWord ? '' : sense,
    partOfSpeech: /^[A-Z]{1,4}(\/[it])?$|^word$/.test(row.partOfSpeech) ? row.partOfSpeech : '',
  };
}

const citationOf = (row: LemmaRow): string => `${row.tag.slice(0, 3)} ${row.citation.replaceAll('ŋ', 'g')}`;

const stemOf = (row: LemmaRow): string => `${citationOf(row)} ${row.guideWord}`;

const writingOf = ({ citation, form }: LemmaRow): string => `${citation}=${form}`;

/** Tidies each row. One from an ASCII source, or with no part of speech, is cited as the other sources cite it. */
export function tidyLemmas(raw: readonly LemmaRow[]): LemmaRow[] {
  const rows = raw.map(tidy);
  const cited = new Map<string, Map<string, number>>();
  for (const row of rows)
    if (row.partOfSpeech && !isName(row.partOfSpeech))
      for (const key of [stemOf(row), writingOf(row), citationOf(row)])
        add(
          entryOf(cited, key, () => new Map()),
          `${row.citation}\t${row.partOfSpeech}`,
          ASCII_SOURCES.has(row.source) ? 0.001 : row.count + 1,
        );
  return rows.map((row) => {
    if (row.partOfSpeech && (isName(row.partOfSpeech) || !ASCII_SOURCES.has(row.source))) return row;
    const counts =
      cited.get(stemOf(row)) ??
      cited.get(writingOf(row)) ??
      (row.partOfSpeech ? undefined : cited.get(citationOf(row)));
    const [citation, partOfSpeech] = (counts && commonest(counts)?.split('\t')) ?? [];
    return citation && partOfSpeech ? { ...row, citation, partOfSpeech } : row;
  });
}
