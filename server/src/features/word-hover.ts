import { baseLanguage, languageName } from '../atf/languages';
import { lineAt, offsetOf, rangeOf, spanAt, textAt } from '../atf/positions';
import { spell } from '../atf/spelling';
import type { AtfFile, Position, Range, Sign, Word } from '../atf/tree';
import { describePartOfSpeech, type Gloss, isName } from '../lexicon/gloss';
import { glossesOf, isGlossable, languageOfWord } from '../lexicon/glosses';
import { describeQuantity, quantitiesOf } from '../lexicon/measures';
import type { Profile } from '../lexicon/profile';
import { isLost, isNumeral, signsRead } from '../lexicon/spelling-key';
import { analysesOf } from '../lexicon/verbs/analyses';
import type { Analysis } from '../lexicon/verbs/analysis';
import { hasTable } from '../lexicon/word-table';
import { cite, groundsOf } from './lemmas/describe';
import { sameLemma } from './lemmas/entries';
import { wordOfEntryAt } from './lemmas/navigation';
import { plain } from './markdown';
import type { WordGlosses } from './word-glosses';
import { describeDeterminatives, describeSign, describeSigns } from './word-signs';

const MAX_OTHERS = 4;
const MAX_PARSES = 3;
/** A quantity is read from this many words either side. */
const QUANTITY_REACH = 24;

/** The best lemma. A short `#lem:` entry cites an inflected form, so the tables add the lemma and its count. */
function headline(best: Gloss, word: Word, profile: Profile): string {
  const bundled = best.entry
    ? glossesOf(word, profile).find((each) => !each.guess && sameLemma(best, each))
    : undefined;
  const lemma = bundled?.citation && bundled.citation !== best.citation ? `lemma *${plain(bundled.citation)}*` : '';
  const partOfSpeech = best.citation && !best.followers ? describePartOfSpeech(best.partOfSpeech) : '';
  const grounds = [best, bundled].flatMap((each) => (each ? groundsOf(each) : []));
  return [cite(best, '**'), plain(partOfSpeech), lemma, ...grounds.map(plain)].filter(Boolean).join(' · ');
}

function writingOf(signs: readonly Sign[], best: Gloss, language: string): string | undefined {
  const spoken = signs.filter(({ role }) => role !== 'determinative');
  if (language === 'sux' || !best.citation || !spoken.some(({ role }) => role === 'logogram' || role === 'akkadogram'))
    return undefined;
  const written = plain(spell(signs));
  const citations = [best, ...(best.followers ?? [])].map(({ citation }) => citation).join(' ');
  if (language !== 'hit')
    return best.foreign ? undefined : `${written} is a logographic writing of Akkadian *${plain(citations)}*`;
  if (isName(best.partOfSpeech) && best.partOfSpeech !== 'DN') return undefined;
  const akkadogram = spoken[0]!.role === 'akkadogram' || /^(ŠA|U₃|UL)$/.test(spoken[0]!.reading);
  const reading = best.foreign ? 'Akkadian' : /^\p{Ll}/u.test(best.citation) && 'Hittite';
  return `${written} is ${akkadogram ? 'an Akkadogram' : 'a Sumerogram'}${reading ? `, for ${reading} *${plain(best.citation)}*` : ''}`;
}

/** The parses that bear on the best lemma, or where nothing is attested, the best of all. */
function parsesOf(word: Word, best: Gloss | undefined, profile: Profile): string[] {
  const verb = (gloss: Gloss): boolean => gloss.partOfSpeech.startsWith('V');
  const attested = best && !best.guess;
  const language = languageOfWord(word, profile);
  if (best?.origin === 'determinative' || (attested && language === 'akk' && !verb(best))) return [];
  const lemmas = best ? [best, ...glossesOf(word, profile).filter((each) => sameLemma(best, each))] : [];
  const fits = ({ lemma }: Analysis): boolean =>
    lemmas.some((each) => (language === 'akk' && each.citation === lemma.citation) || sameLemma(each, lemma));
  // A guess that is no verb, or that is Sumerian, leaves little room for other lemmas' parses.
  const settled = attested || (best && best.origin !== 'analysis' && (!verb(best) || language === 'sux'));
  const analyses = analysesOf(word, profile, settled ? lemmas.map(({ citation }) => citation) : undefined)
    .filter((analysis) => !settled || fits(analysis))
    .filter(
      ({ lemma, normalised, parse }, at, all) =>
        all.findIndex(
          (each) =>
            each.normalised === normalised &&
            each.lemma.citation === lemma.citation &&
            (language === 'sux' || each.parse === parse),
        ) === at,
    );
  return analyses.slice(0, settled ? 2 : MAX_PARSES).map((analysis) => {
    const lemma = settled ? '' : `, from ${cite(analysis.lemma)}`;
    return `Analysis: *${plain(analysis.normalised)}*${lemma}: ${plain(analysis.parse)}`;
  });
}

function othersOf(glosses: readonly Gloss[]): string | undefined {
  // A parse has a line of its own, and a lemma that two projects gloss differently stands once.
  const others = glosses.filter(
    (gloss, at) =>
      at > 0 &&
      gloss.origin !== 'analysis' &&
      glosses.findIndex((each) => each.citation === gloss.citation && sameLemma(each, gloss)) === at,
  );
  if (others.length === 0) return undefined;
  const listed = others.slice(0, MAX_OTHERS).map((gloss) => {
    const note = gloss.guess ? 'guess' : gloss.count > 0 ? gloss.count.toLocaleString('en') : '';
    const notes = [gloss.citation && gloss.partOfSpeech, note, gloss.origin === 'model-labelled' && 'model-labelled'];
    const bracket = notes.filter(Boolean).join(', ');
    return cite(gloss) + (bracket && ` ${plain(`(${bracket})`)}`);
  });
  const more = others.length > MAX_OTHERS ? `; and ${others.length - MAX_OTHERS} rarer` : '';
  return `Also: ${listed.join('; ')}${more}`;
}

function quantityAt(words: readonly Word[], index: number, language: string): string | undefined {
  const from = Math.max(0, index - QUANTITY_REACH);
  const quantity = quantitiesOf(words.slice(from, index + QUANTITY_REACH), language).find(
    ({ first, last }) => first <= index - from && index - from <= last,
  );
  return quantity && `**${plain(describeQuantity(quantity))}**`;
}

const SOURCES = { file: 'from the file', setting: 'from your settings', inferred: 'inferred' };

function describeProfile(profile: Profile): string {
  const name = languageName(baseLanguage(profile.language));
  const kind = (['period', 'genre'] as const)
    .filter((key) => profile[key] !== 'unknown' && profile[key] !== name)
    .map((key) => `${profile[key]} (${SOURCES[profile.sources?.[key] ?? 'inferred']})`);
  return `*${plain([profile.guessed ? `${name} (guessed)` : name, ...kind].join(' · '))}*`;
}

/** All that is known of the word at a position, or of the word whose `#lem:` entry is there. */
export function wordHover(
  file: AtfFile,
  position: Position,
  source: WordGlosses,
): { markdown: string; range: Range } | undefined {
  const text = textAt(file, position.line);
  const here = lineAt(text, position.line);
  const offset = offsetOf(here, position);
  const ofEntry = here.kind === 'lemmas' ? wordOfEntryAt(text, here, offset) : undefined;
  const line = ofEntry?.line ?? here;
  if (line.kind !== 'text') return undefined;
  const { words } = line.content;
  const word = ofEntry?.word ?? spanAt(words, offset);
  if (!word || word.signs.every(isLost)) return undefined;

  const index = words.indexOf(word);
  const own = source.ofText(text);
  const { profile } = own;
  const language = languageOfWord(word, profile);
  const signs = signsRead(word);
  const glosses = own.of(line, index, true);
  const [best] = glosses;
  const quantity = hasTable(language) ? quantityAt(words, index, language) : undefined;
  const unknown = !best && !quantity && hasTable(language) && isGlossable(signs) && !isNumeral(signs);
  const sign = (ofEntry ? undefined : spanAt(word.signs, offset)) ?? word.signs[0]!;
  const paragraphs = [
    [
      best && headline(best, word, profile),
      unknown && 'No edition in the tables has this spelling.',
      quantity,
      best && writingOf(signs, best, language),
      ...parsesOf(word, best, profile),
      describeDeterminatives(word.signs).join('; '),
      othersOf(glosses),
    ],
    /^qp[ce]$/.test(language) ? [] : [describeSigns(word.signs), describeSign(sign, language)],
    [hasTable(language) && describeProfile(profile)],
  ];
  const markdown = paragraphs
    .map((lines) => lines.filter(Boolean).join('  \n'))
    .filter(Boolean)
    .join('\n\n');
  return markdown ? { markdown, range: rangeOf(here, ofEntry?.entry ?? word) } : undefined;
}
