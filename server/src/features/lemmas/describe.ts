import { describePartOfSpeech, type Gloss, isName, isPlaceholder, type Sense, senseOf } from '../../lexicon/gloss';
import { plain } from '../markdown';

/** ePSD2's guide words for words with no meaning of their own, which its senses spell out. */
const CODES = /^(cvne|cvve|unmng)$/;

/** The guide word, then the sense if it says more. */
function meaningsOf(lemma: Sense): string {
  const { citation, guideWord } = lemma;
  const sense = senseOf(lemma);
  const meanings = [guideWord, sense].filter((each) => !isPlaceholder(each) && each !== citation && !CODES.test(each));
  return (meanings.length === 2 && sense.includes(guideWord) ? [sense] : meanings).join('; ');
}

/** `šarru “king”`, with the words or clitics that follow it, in Markdown. */
export function cite(gloss: Sense & Pick<Gloss, 'followers'>, mark = '*'): string {
  const meanings = meaningsOf(gloss);
  const own = gloss.citation
    ? `${mark}${plain(gloss.citation)}${mark}${meanings && ` “${plain(meanings)}”`}`
    : `${mark}${describePartOfSpeech(gloss.partOfSpeech)}${mark}`;
  return [own, ...(gloss.followers ?? []).map((each) => cite(each, mark))].join(' + ');
}

const times = (count: number): string => (count === 1 ? 'once' : `${count.toLocaleString('en')} times`);

/** What a gloss rests on, as plain text. */
export function groundsOf({ origin, count, guess, basis, partOfSpeech }: Gloss): string {
  if (origin === 'file') return 'from this line’s #lem:';
  if (origin === 'workspace') return `${times(count)} in your texts`;
  if (origin === 'glossary') return 'from your glossary';
  if (origin === 'analysis') return 'an analysis, not attested';
  const labelled = origin === 'model-labelled' ? 'meaning model-labelled' : undefined;
  const attested =
    count > 0
      ? `attested ${times(count)}`
      : labelled
        ? undefined
        : `in a list of ${isName(partOfSpeech) ? 'names' : 'words'}`;
  return (guess ? [`a guess, ${basis}`, labelled] : [basis, attested, labelled]).filter(Boolean).join(', ');
}
