import { spell } from '../../../server/src/atf/spelling';
import { isName } from '../../../server/src/lexicon/gloss';
import { isLegible, piecesOf, signsRead } from '../../../server/src/lexicon/spelling-key';
import type { TableLanguage } from '../../../server/src/lexicon/word-table';
import { tidyLemmas } from './lemmas';
import { type LemmaRow, wordsOfLines } from './rows';

/** A row whose form has been through the editor's parser. */
export interface Entry extends LemmaRow {
  /** Its pieces, joined by hyphens. */
  readonly exact: string;
  /** Where it is filed, if not under its spelling key. */
  readonly key?: string;
  readonly modelLabelled?: boolean;
}

export function languageOfRow({ tag }: LemmaRow): string {
  return tag === 'qpn' ? 'akk' : tag.slice(0, 3);
}

/** This source tags gods, men and adjectives as agricultural names. */
const isMistagged = ({ source, partOfSpeech }: LemmaRow): boolean => source === 'ur3_ur' && partOfSpeech === 'AN';

function asAtf({ source, form }: LemmaRow): string {
  if (source === 'oa_lexicon') return form.replace(/\(([^().]+)\)/g, '{$1}').replaceAll('=', '-');
  // Name lists give a name a capital, which on a one-letter sign looks like a logogram.
  if (source === 'drehem_names') return form.replace(/(?<=^|[-}])[AEIU](?=[₀-₉]*-\p{Ll})/gu, (v) => v.toLowerCase());
  return form.replaceAll('{±', '{+');
}

/** The canonical form of each spelling that is one legible word. */
function formsOf(spellings: Iterable<string>, language: string): Map<string, string> {
  const distinct = [...new Set(spellings)];
  const forms = new Map<string, string>();
  for (const [at, words] of wordsOfLines(distinct, language).entries()) {
    const signs = words.length === 1 ? signsRead(words[0]!) : [];
    if (isLegible(signs)) forms.set(distinct[at]!, spell(signs));
  }
  return forms;
}

export function entriesOf(all: readonly LemmaRow[], language: TableLanguage): Entry[] {
  const rows = tidyLemmas(all.filter((row) => languageOfRow(row) === language && !isMistagged(row))).filter(
    // A numeral is its own lemma in some sources.
    (row) => (row.citation ? !/^[\d/]+\(/.test(row.citation) : isName(row.partOfSpeech)),
  );
  const forms = formsOf(rows.map(asAtf), language);
  const exacts = new Map([...forms.values()].map((form) => [form, piecesOf(form).join('-')]));
  return rows.flatMap((row) => {
    const form = forms.get(asAtf(row));
    const exact = form && exacts.get(form);
    return form && exact ? [{ ...row, form, exact }] : [];
  });
}
