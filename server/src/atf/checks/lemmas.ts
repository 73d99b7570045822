import { baseLanguage } from '../languages';
import { LIMITS } from '../limits';
import { memoised } from '../memo';
import type { LemmaLine, TextLine } from '../tree';
import { insertion, quoted, type Report, replacement, spanOfWord, whole } from './report';

interface Verdict {
  readonly error?: string;
  readonly hint?: string;
  /** The parts that a new lemma lacks in some language. */
  readonly lacks?: { readonly normalised: boolean; readonly base: boolean; readonly guideWord: boolean };
}

const SOUND: Verdict = {};
const ENTRY =
  /^!?(?:%[\w-]+:)?([+-]?)!?([^[\]]*)\[([^\]]*)\]([^'$/+*#\s]*(?:\/[it](?![\p{L}\d₀-₉.-]))?)('[A-Z]*(?:\/[it]\b)?)?(\S*)/u;

function partVerdict(part: string): Verdict {
  if (!part.includes('[')) return part.includes(']') ? { error: 'This ] has no [.' } : SOUND;
  const found = ENTRY.exec(part);
  if (!found) return { error: 'The meaning of this lemma is not closed by ].' };
  const [, plus, citation = '', meaning = '', pos = '', effective, rest = ''] = found;
  if (meaning.includes('[')) return { error: 'The meaning of this lemma is not closed by ].' };
  if (/\s/.test(citation)) return { error: 'A citation form has no blank in it. Is a ; missing?' };
  if (/\s\S+\[/.test(part.slice(found[0].length))) return { error: 'Two lemmas follow each other: a ; is missing.' };
  if (pos && !/^(?:[A-Z]+\d?|n|u)(?:\/[it])?$/.test(pos))
    return { error: `${quoted(pos)} is not a part of speech, such as N, V or PRP.` };
  if (/^(?!V\/)[A-Z]+\/[it]$/.test(pos)) return { error: 'Only a verb takes /i or /t.' };
  if (plus !== '+') return SOUND;
  if (!pos) return { hint: 'A new lemma needs a part of speech.' };
  if (meaning.includes('//') && !effective)
    return { hint: `A new lemma with a sense repeats its part of speech: ${pos}'${pos}.` };
  const base = /\/([^+*#]*)/.exec(rest)?.[1];
  if (base && /[áéíúàèìù]/i.test(base)) return { error: 'A base is written with indices, not accents.' };
  const isName = /^[A-Z]N$/.test(pos);
  return {
    lacks: { normalised: !rest.includes('$') && !isName, base: !base && !isName, guideWord: !meaning && !isName },
  };
}

const verdictOf = memoised((entry): Verdict => {
  if (!entry) return { error: 'This lemma is empty. Write u for a word that has none.' };
  if (entry.length > LIMITS.word) return { error: `This lemma is longer than ${LIMITS.word} characters.` };
  const parts = entry.replace(/^(?:[-+]\.|\()\s+/, '').match(/(?:\[[^\]]*\]?|\/\|[^|]*\||[^|&[])+/g) ?? [];
  const verdicts = parts.map((part) => partVerdict(part.trim()));
  return verdicts.find((verdict) => verdict.error) ?? (verdicts.length === 1 ? verdicts[0]! : SOUND);
});

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function checkLemmas(line: LemmaLine, owner: TextLine | undefined, repeated: boolean, report: Report): void {
  const { source, entries } = line;
  const colon = source.indexOf('lem') + 3;
  const name = { start: colon - 4, end: colon + (source[colon] === ':' ? 1 : 0) };
  const before = report.problems.length;
  if (source.length > LIMITS.line)
    report.add(
      line,
      whole(line),
      'too-long',
      `This line is longer than ${LIMITS.line.toLocaleString('en')} characters, so it is not read.`,
    );
  else if (!owner) report.add(line, name, 'misplaced-lemmas', 'No line of transliteration stands above this #lem:.');
  else if (repeated) report.add(line, name, 'misplaced-lemmas', 'The line above has a #lem: already.');
  else if (source[colon] !== ':')
    report.add(line, name, 'missing-colon', 'Without its colon, "#lem" is read as a comment.', insertion(colon, ':'));
  else if (entries[0]?.start === name.end)
    report.add(line, name, 'bad-protocol', 'A blank follows "#lem:".', insertion(name.end, ' ', 'Insert a blank'));
  if (!owner || report.problems.length > before) return;

  let malformed = false;
  const language = owner.content.words[0]?.language;
  for (const entry of entries) {
    const { error, hint, lacks } = verdictOf(entry.text);
    if (hint) report.add(line, entry, 'incomplete-lemma', hint);
    if (error) report.add(line, entry.text ? entry : spanOfWord(line, ';', entry.start), 'bad-lemma', error);
    malformed ||= error !== undefined;
    if (!lacks || !language) continue;
    const base = baseLanguage(language);
    const part = lacks.guideWord
      ? 'a guide word'
      : lacks.normalised && lacks.base && (base === 'sux' ? 'its /base' : base === 'akk' && 'its $normalised form');
    if (part) report.add(line, entry, 'incomplete-lemma', `A new lemma needs ${part}, unless the glossary has it.`);
  }
  const { end } = whole(line);
  if (source[end - 1] === ';' && (entries.at(-1)?.end ?? 0) < end && !malformed) {
    const span = { start: end - 1, end };
    report.add(line, span, 'bad-lemma', 'No ; follows the last lemma.', replacement(span, '', 'Remove ;'));
  }
  let words = 0;
  for (const word of owner.content.words) if (word.lemmatisable) words++;
  // A slip in either line makes the count unsure.
  if (words === entries.length || malformed || owner.content.faults.some(({ code }) => /joiner|remark|long/.test(code)))
    return;
  // Witnesses may be codes or unparsed, and an alphabet's word dividers take lemmas in some projects.
  const coded = owner.stream === 'witness' && (words === 0 || /(?:^|\s)[-+,.&^#±—→←](?:\s|$)/.test(owner.source));
  if (coded || owner.content.words.some((word) => word.language === 'arc')) return;
  const span = entries.length > words ? { start: entries[words]!.start, end } : name;
  report.add(
    line,
    span,
    'lemma-count',
    `The line has ${plural(words, 'word')} and ${plural(entries.length, 'lemma')}.`,
  );
}
