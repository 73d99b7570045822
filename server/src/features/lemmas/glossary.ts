import { baseLanguage } from '../../atf/languages';
import { parse } from '../../atf/parse';
import { readingKey } from './entries';

/** A spelling's language and reading, and an entry for it. */
export type Use = readonly [key: string, entry: string];

export const useKey = (language: string, reading: string): string => `${language} ${reading}`;

const ENTRY = /^@entry[*!]?\s+([^\s[]+)\s*\[([^\]]*)\]\s*([A-Z]+(?:\/[it])?)/;

/** Each `@form` of an ORACC glossary as a `#lem:` entry. Phrases are left out: their words have entries of their own. */
export function usesInGlossary(source: string): Use[] {
  const forms: { form: string; languages: readonly string[]; entry: string }[] = [];
  let language = 'qpn';
  let lemma: string | undefined;
  for (const row of source.normalize().split(/\r\n?|\n/)) {
    const [tag, first, ...rest] = row.trim().split(/\s+/);
    if (tag === '@lang' && first) language = baseLanguage(first);
    else if (tag?.startsWith('@entry')) {
      const [, citation, guideWord, partOfSpeech] = ENTRY.exec(row.trim()) ?? [];
      lemma = citation && `${citation}[${guideWord}]${partOfSpeech}`;
    } else if (tag === '@end') lemma = undefined;
    else if (tag?.startsWith('@form') && first && lemma && !first.includes('_')) {
      const own = baseLanguage(rest.find((field) => field.startsWith('%'))?.slice(1) ?? language);
      const normalised = rest.filter((field) => field.startsWith('$'));
      // A form with several normalisations writes several words.
      if (normalised.length > 1) continue;
      const entry = lemma + (own === 'sux' ? '' : (normalised[0] ?? ''));
      forms.push({ form: first, languages: own === 'qpn' ? ['akk', 'sux', 'hit'] : [own], entry });
    }
  }
  const header = ['&X000001 = Forms', '#atf: lang akk', '#atf: use unicode'];
  const numbered = header.concat(forms.map(({ form }, at) => `${at + 1}. ${form}`));
  return parse(numbered.join('\n'), { dialect: 'oracc' }).texts[0]!.lines.flatMap((line) => {
    const word = line.kind === 'text' ? line.content.words[0] : undefined;
    const form = forms[line.row - header.length];
    return word && form ? form.languages.map((each): Use => [useKey(each, readingKey(word)), form.entry]) : [];
  });
}
