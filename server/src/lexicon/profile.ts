import { baseLanguage } from '../atf/languages';
import { sourceOf } from '../atf/positions';
import type { AtfText, Inline } from '../atf/tree';
import { addEvidence, type TextClass, textClasses } from './kind-model';
import { GENRES, type Kind, PERIODS, periodOfDialect } from './kinds';

interface Language {
  /** A full tag if it is declared, else `sux`, `akk` or `hit`. */
  readonly language: string;
  readonly guessed: boolean;
}

type Source = 'file' | 'setting' | 'inferred';

export interface Profile extends Language, Kind {
  /** Where the period and the genre come from. */
  readonly sources?: Readonly<Record<keyof Kind, Source>>;
}

/** The settings. Anything but a known period or genre means that it is to be inferred. */
export type Chosen = Readonly<Record<keyof Kind, string>>;

/** A text is judged by its start, so that a keystroke in a long one costs no more than in a short one. */
const ENOUGH_WORDS = 250;
const MAX_LINES = 2000;
const LEAST_WORDS = 3;
/** How much likelier than Akkadian, as a logarithm, another language must be. */
const SURE = 2;

interface Evidence {
  readonly scores: number[];
  words: number;
}

const ofLine = new WeakMap<Inline, Evidence>();
const ofText = new WeakMap<object, Evidence>();

const noEvidence = (): Evidence => ({ scores: new Array<number>(textClasses().length).fill(0), words: 0 });

/** Words that a shift puts in another language say nothing of the text's. */
function lineEvidence(content: Inline, declared: string | undefined): Evidence {
  let evidence = ofLine.get(content);
  if (!evidence) {
    evidence = noEvidence();
    for (const word of content.words) {
      if (evidence.words >= ENOUGH_WORDS) break;
      const own = !word.language || (declared && baseLanguage(word.language) === baseLanguage(declared));
      if (own && addEvidence(evidence.scores, word)) evidence.words++;
    }
    ofLine.set(content, evidence);
  }
  return evidence;
}

function evidenceOf(text: AtfText): Evidence {
  let evidence = ofText.get(text.revision);
  if (!evidence) {
    evidence = noEvidence();
    for (const line of text.lines.slice(0, MAX_LINES)) {
      if (evidence.words >= ENOUGH_WORDS) break;
      if (line.kind !== 'text' || (line.stream !== 'main' && line.stream !== 'witness')) continue;
      const { scores, words } = lineEvidence(line.content, text.header.language);
      for (let at = 0; at < scores.length; at++) evidence.scores[at]! += scores[at]!;
      evidence.words += words;
    }
    ofText.set(text.revision, evidence);
  }
  return evidence;
}

function likeliest({ scores }: Evidence, test: (each: TextClass) => boolean): [TextClass | undefined, number] {
  let best: [TextClass | undefined, number] = [undefined, -Infinity];
  for (const [at, each] of textClasses().entries()) if (test(each) && scores[at]! > best[1]) best = [each, scores[at]!];
  return best;
}

/** The declared language, or else a guess for the whole text: Akkadian unless another is clearly likelier. */
export function languageOf(text: AtfText): Language {
  if (text.header.language) return { language: text.header.language, guessed: false };
  const evidence = evidenceOf(text);
  const [other, score] = likeliest(evidence, ({ language }) => language !== 'akk');
  const sure = score > likeliest(evidence, ({ language }) => language === 'akk')[1] + SURE;
  return { language: sure ? other!.language : 'akk', guessed: true };
}

const simplified = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

/** `Ur III (ca. 2100-2000 BC)` and `Royal/Monumental`, as CDLI's catalogue has them, are known by their start. */
function among<T extends string>(names: readonly T[], written: string | undefined): T | undefined {
  return written === undefined ? undefined : names.find((name) => simplified(written).startsWith(simplified(name)));
}

/** What the header says with `#key: period=…` and `#key: genre=…`. */
function keysOf(text: AtfText): Map<string, string> {
  const keys = new Map<string, string>();
  for (const line of text.lines) {
    if (line.kind === 'text') break;
    const key =
      line.kind === 'protocol' && line.name === 'key' && /^(period|genre)[\s=]+(.*)/i.exec(sourceOf(line, line.body));
    if (key) keys.set(key[1]!.toLowerCase(), key[2]!);
  }
  return keys;
}

const profiles = new WeakMap<object, Map<string, Profile>>();

/** A text's language, period and genre. Its `#key:` lines come first, then the settings, then its dialect and words. */
export function profileOf(text: AtfText, chosen?: Chosen): Profile {
  const known = profiles.get(text.revision) ?? new Map<string, Profile>();
  const key = chosen ? `${chosen.period}\t${chosen.genre}` : '';
  if (!known.has(key)) profiles.set(text.revision, known.set(key, workedOut(text, chosen)));
  return known.get(key)!;
}

function workedOut(text: AtfText, chosen: Chosen | undefined): Profile {
  const { language, guessed } = languageOf(text);
  const keys = keysOf(text);
  const filed = { period: among(PERIODS, keys.get('period')), genre: among(GENRES, keys.get('genre')) };
  const set = { period: among(PERIODS, chosen?.period), genre: among(GENRES, chosen?.genre) };
  const dialect = periodOfDialect(language);
  const period = filed.period ?? set.period ?? dialect;
  const genre = filed.genre ?? set.genre;

  const base = baseLanguage(language);
  const evidence = (period && genre) || !/^(akk|sux|hit)$/.test(base) ? undefined : evidenceOf(text);
  // Few genres are known from every period, so a stated period does not narrow the genre, nor a genre the period.
  const [inferred] =
    evidence && evidence.words >= LEAST_WORDS ? likeliest(evidence, (each) => each.language === base) : [];
  return {
    language,
    guessed,
    period: period ?? inferred?.period ?? 'unknown',
    genre: genre ?? inferred?.genre ?? 'unknown',
    sources: {
      period: filed.period ? 'file' : set.period ? 'setting' : dialect ? 'file' : 'inferred',
      genre: filed.genre ? 'file' : set.genre ? 'setting' : 'inferred',
    },
  };
}
