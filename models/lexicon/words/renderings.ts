/** Learns from the training pairs how editors put each name into English. */
import { distance } from 'fastest-levenshtein';
import { isName } from '../../../server/src/lexicon/gloss';
import { glossesOf } from '../../../server/src/lexicon/glosses';
import { renderingKey, speltOut } from '../../../server/src/lexicon/names';
import { piecesOfSigns, signsRead } from '../../../server/src/lexicon/spelling-key';
import { kindOfPair, type Pair, withWords } from './pairs';
import { add, entryOf } from './rows';

const CAPITALISED = /(?<![\p{L}-])[ʾʿ]?\p{Lu}[\p{L}ʾʿ]*(?:['’-](?!s\b)[\p{L}ʾʿ]+)*/gu;
const MAX_NAMES = 25;

interface Example {
  /** Each name's key, with how it sounds. */
  readonly names: Map<string, string>;
  readonly tokens: ReadonlySet<string>;
}

const letters = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

function likeness(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1);
}

function examplesOf(pairs: readonly Pair[]): Example[] {
  const english = (pair: Pair): string => pair.en.normalize().replace(/[[\]⸢⸣<>]|@\w*\{|\}/g, '');
  // `King`, `Witness` and `Moreover` have capitals where they start a sentence, and are no names.
  const [lower, upper, inner] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()];
  for (const pair of pairs)
    for (const [, after, token] of english(pair).matchAll(/(?<=([\p{Ll},] )?)(\p{L}+)/gu)) {
      const capital = /^\p{Lu}/u.test(token!);
      add(capital ? upper : lower, token!.toLowerCase(), 1);
      if (capital && after) add(inner, token!.toLowerCase(), 1);
    }
  const common = (token: string): boolean => {
    const [small, capital, within] = [lower, upper, inner].map((counts) => counts.get(token.toLowerCase()) ?? 0);
    const initial = (capital! >= 20 || small! > 0) && within! < 0.05 * capital!;
    return /^([IVX]+|[A-Z]N)$/.test(token) || small! > 0.25 * within! + 1 || initial;
  };

  const examples: Example[] = [];
  for (const [pair, words] of withWords(pairs)) {
    const profile = {
      language: pair.lang,
      guessed: false,
      period: 'unknown',
      genre: 'unknown',
      ...kindOfPair(pair),
    } as const;
    const names = new Map<string, string>();
    for (const word of words) {
      const gloss = glossesOf(word, profile).find(({ partOfSpeech, share }) => isName(partOfSpeech) && share > 0.3);
      if (!gloss) continue;
      const pieces = piecesOfSigns(signsRead(word));
      names.set(renderingKey(gloss, pieces), letters(gloss.citation || speltOut(pieces, pair.lang) || ''));
    }
    const tokens = new Set(
      english(pair)
        .match(CAPITALISED)
        ?.filter((token) => !common(token)),
    );
    if (names.size > 0 && names.size <= MAX_NAMES) examples.push({ names, tokens });
  }
  return examples;
}

/** Rows of a key, the per cent of its occurrences that the English names, and its renderings, commonest first. */
export function renderingRows(pairs: readonly Pair[]): (string | number)[][] {
  const examples = examplesOf(pairs.filter(({ en }) => !en.includes('xxx')));
  const [ofName, ofToken, together] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()];
  for (const { names, tokens } of examples) {
    for (const token of tokens) add(ofToken, token, 1);
    for (const name of names.keys()) {
      add(ofName, name, 1);
      for (const token of tokens) add(together, `${name}\t${token}`, 1);
    }
  }

  // In each pair the best match is linked first, so that Esarhaddon does not come to mean Assyria.
  const links = new Map<string, Map<string, number>>();
  for (const { names, tokens } of examples) {
    const matches = [...names].flatMap(([name, sound]) =>
      [...tokens].flatMap((token) => {
        const times = together.get(`${name}\t${token}`)!;
        const alike = likeness(sound, letters(token));
        const dice = (2 * times) / (ofName.get(name)! + ofToken.get(token)! + 2);
        const alone = names.size === 1 && tokens.size === 1;
        const likely = alike >= 0.6 || (times >= 2 && (dice >= 0.25 || (alone && times >= 0.4 * ofName.get(name)!)));
        return likely ? [{ name, token, score: dice + (alike >= 0.5 ? 2 * alike : 0) }] : [];
      }),
    );
    const taken = new Set<string>();
    for (const { name, token } of matches.sort((a, b) => b.score - a.score)) {
      if (taken.has(name) || taken.has(`\t${token}`)) continue;
      taken.add(name).add(`\t${token}`);
      add(
        entryOf(links, name, () => new Map()),
        token,
        1,
      );
    }
  }

  return [...ofName].flatMap(([name, times]) => {
    const linked = [...(links.get(name) ?? [])].sort((a, b) => b[1] - a[1]);
    const named = linked.reduce((sum, [, count]) => sum + count, 0);
    const renderings = linked.filter(([, count]) => count >= 0.03 * named).map(([token]) => token);
    // One miss says little, so two hits are assumed.
    const percent = Math.round((100 * (named + 2)) / (times + 2));
    return renderings.length > 0 || times > 1 ? [[name, percent, ...renderings]] : [];
  });
}
