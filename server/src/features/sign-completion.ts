import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { conventionOf } from '../atf/convert-detect';
import { spelt } from '../atf/convert-sign';
import { lineAt, offsetOf, spanAt, textAt } from '../atf/positions';
import { canonical } from '../atf/spelling';
import type { AtfFile, Position, Sign, Word } from '../atf/tree';
import { meaningOf } from '../lexicon/gloss';
import { glossesOf, languageOfWord } from '../lexicon/glosses';
import { type Profile, profileOf } from '../lexicon/profile';
import { frequencyOf } from '../lexicon/sign-readings';
import { plainValues, withoutIndex } from '../lexicon/sign-suggestions';
import { signOf } from '../lexicon/signs';

const MAX_READINGS = 30;
const NEARBY_ROWS = 20;

/** The letters and index before the cursor, unless they are a modifier or a shift. */
const TYPED = /(?<![\p{L}\p{M}\d₀-₉@~\\%^,'])(?:[sthSTH],|[\p{L}\p{M}'’]){1,20}[\d₀-₉]{0,2}$/u;

/** What the sign means as a word. An Akkadian syllable inside a word means nothing. */
function meaningAlone(sign: Sign, word: Word, profile: Profile): string | undefined {
  if (sign.role === 'syllable' && word.signs.length > 1 && languageOfWord(word, profile) !== 'sux') return undefined;
  const gloss = glossesOf({ ...word, signs: [sign] }, profile)[0];
  return gloss && !gloss.guess ? meaningOf(gloss) : undefined;
}

/** Readings for the sign being typed, in the text's own spelling: itself, its homophones, then longer ones. */
export function signCompletions(file: AtfFile, position: Position): CompletionItem[] {
  const text = textAt(file, position.line);
  const line = lineAt(text, position.line);
  if (line.kind !== 'text') return [];
  const offset = offsetOf(line, position);
  const word = spanAt(line.content.words, offset);
  const current = word?.signs.findLast(({ start }) => start < offset);
  if (!word || !current || current.kind === 'letters') return [];
  const typed = TYPED.exec(line.source.slice(current.start, offset))?.[0];
  if (!typed) return [];

  const profile = profileOf(text);
  const language = languageOfWord(word, profile);
  const nearby = file.rows.slice(Math.max(text.firstRow, line.row - NEARBY_ROWS), line.row + NEARBY_ROWS);
  const convention = conventionOf(text.header, nearby.filter((row) => !/^[#@$&]/.test(row)).join(' '));
  const capitals = typed !== typed.toLowerCase();
  const logogram = capitals || current.role === 'logogram';
  const wanted = canonical(typed).toLowerCase();
  const hasNasal = text.header.dialect === 'oracc' || wanted.includes('ŋ');
  const closeness = (value: string): number => (value === wanted ? 0 : withoutIndex(value) === wanted ? 1 : 2);
  const readings = plainValues()
    .filter((value) => value.startsWith(wanted) && (hasNasal || !value.includes('ŋ')))
    .map((value) => {
      const frequency = frequencyOf(logogram ? value.toUpperCase() : value, language);
      // A homophone that no edition uses is less likely than a common longer reading.
      return { value, frequency, rank: frequency < 1 && value !== wanted ? closeness(value) + 2 : closeness(value) };
    })
    .sort((a, b) => a.rank - b.rank || b.frequency - a.frequency)
    .slice(0, MAX_READINGS);

  const range = { start: { line: position.line, character: position.character - typed.length }, end: position };
  return readings.map(({ value }, rank) => {
    const sign: Sign = {
      ...current,
      kind: logogram ? 'name' : 'value',
      role: logogram ? 'logogram' : 'syllable',
      reading: logogram ? value.toUpperCase() : value,
      qualifier: undefined,
      modifiers: '',
      joiner: '',
      marks: 0,
    };
    const { name = '', cuneiform = '' } = signOf(sign) ?? {};
    const meaning = meaningAlone(sign, word, profile);
    const newText = spelt(capitals ? value.toUpperCase() : value, convention, text.header);
    const description = meaning ? `${name} · ${meaning}` : name;
    return {
      label: newText,
      labelDetails: { detail: ` ${cuneiform}`, description },
      detail: `${cuneiform} ${description}`.trim(),
      kind: CompletionItemKind.Text,
      // The editor would not match `ša₂` to `sza2`.
      filterText: typed,
      sortText: `${value === wanted ? 0 : 5}${String(rank).padStart(2, '0')}`,
      textEdit: { range, newText },
    };
  });
}
