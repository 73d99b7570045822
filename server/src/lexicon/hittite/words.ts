import { attestedGlosses } from '../attested';
import { determinativeOf } from '../determinatives';
import type { Gloss, Sense } from '../gloss';
import type { Kind } from '../kinds';
import { isDeterminative, isLogogram, spellingKey } from '../spelling-key';
import { type Spelling, wordTable } from '../word-table';
import { AFTER_CONJUNCTION, chainOf } from './clitics';
import { lettersOf, NAME_KEY, SOUND_KEY, soundOf } from './sound';

/** Hittite scribes learned their logograms from Babylonian ones of about their own time. */
const BABYLONIAN: Kind = { period: 'Middle Babylonian', genre: 'unknown' };

function glossesIn(spellings: readonly Spelling[], followers: readonly Sense[] = []): Gloss[] {
  const senses = new Set(spellings.flatMap((spelling) => spelling.attestations().map(({ sense }) => sense)));
  return [...senses].map(({ modelLabelled, ...sense }) => ({
    ...sense,
    share: 1 / senses.size,
    origin: modelLabelled ? 'model-labelled' : 'table',
    guess: false,
    ...(followers.length > 0 && { followers }),
  }));
}

const listed = (key: string): readonly Spelling[] => wordTable('hit').spellingsOf(key);

/** Before a vowel, the conjunctions lose their own. */
const ELIDED = new Map([
  ['n', 'nu'],
  ['t', 'ta'],
  ['s', 'su'],
]);

function spelledOut(written: string): Gloss[] {
  const sound = soundOf(written);
  const letters = lettersOf(written);
  const readings: Gloss[][] = [];
  for (let end = sound.length; end > 0; end--) {
    const elided = end === 1 && /^.[aiu]/.test(sound) ? ELIDED.get(sound[0]!) : undefined;
    const host = elided ?? sound.slice(0, end);
    const conjunction = [...ELIDED.values()].includes(host);
    const chain = chainOf(sound, end, conjunction ? AFTER_CONJUNCTION : 0);
    if (!chain || (conjunction && !elided && /^-[aeu]/.test(chain[0]?.citation ?? ''))) continue;
    const all = listed(SOUND_KEY + host);
    // Doubled consonants tell `appa` from `apā`, where a scribe has kept to them.
    const strict = elided ? all : all.filter(({ form }) => letters.startsWith(lettersOf(form)));
    const glosses = glossesIn(strict.length > 0 || chain.length > 0 ? strict : all, chain).filter(
      ({ partOfSpeech }) => !conjunction || chain.length === 0 || partOfSpeech === 'CNJ',
    );
    readings.push(glosses.sort((a, b) => Number(b.partOfSpeech === 'CNJ') - Number(a.partOfSpeech === 'CNJ')));
  }
  const parts = (gloss: Gloss): number => gloss.followers?.length ?? 0;
  const glosses = readings.flat().sort((a, b) => parts(a) - parts(b));
  return glosses.filter(
    (gloss, at) =>
      parts(gloss) <= parts(glosses[0]!) + 1 && glosses.findIndex((g) => g.citation === gloss.citation) === at,
  );
}

/** After a logogram or a name, only a chain that cannot be a case ending is told from one. */
function chainAfterEnding(sound: string): [end: number, chain: Sense[]] {
  for (let end = 0; end < sound.length; end++) {
    const chain = chainOf(sound, end);
    if (chain && /^-(pat|ma|wa\(r\)|kan|šan|mu|šmaš)$/.test(chain[0]!.citation)) return [end, chain];
  }
  return [sound.length, []];
}

const POSSESSIVES = new Map([
  ['IA', 'my'],
  ['YA', 'my'],
  ['KA', 'your'],
  ['ŠU', 'his, her'],
  ['ŠU₂', 'his, her'],
  ['NI', 'our'],
  ['KU-NU', 'your (pl.)'],
  ['ŠU-NU', 'their'],
]);

const COMPLEMENT = /^(MEŠ|HI|A|KAM|DIDLI|L[IUA]M|T[IUA]M|TI|TI₄|TU₄|LI₃|RU)$/;

function logographic(pieces: readonly string[]): Gloss[] {
  const end = pieces.findLastIndex((piece) => isLogogram(piece) || /^\d/.test(piece)) + 1;
  const tail = soundOf(
    pieces
      .slice(end)
      .filter((piece) => !isDeterminative(piece))
      .join(''),
  );
  const [endingEnd, chain] = chainAfterEnding(tail);
  const head = pieces.slice(0, end).filter((piece, at) => piece !== 'MEŠ' || at === 0);
  const bare = head.filter((piece) => piece === '{d}' || !isDeterminative(piece));
  const withEnding = listed(spellingKey([...bare, tail.slice(0, endingEnd)]));
  if (withEnding.length > 0) return glossesIn(withEnding, chain);
  const lookUps: ((stem: string[]) => Gloss[])[] = [
    (stem) => glossesIn(listed(spellingKey(stem))),
    (stem) =>
      attestedGlosses('akk', stem, BABYLONIAN)
        .slice(0, 3)
        .map((gloss) => ({ ...gloss, basis: 'as in Akkadian', foreign: true })),
  ];
  for (const lookUp of lookUps)
    for (let length = bare.length; length > 0; length--) {
      const suffix = bare
        .slice(length)
        .filter((piece) => !COMPLEMENT.test(piece))
        .join('-');
      const possessive = POSSESSIVES.get(suffix);
      if (suffix && !possessive) continue;
      const followers = possessive
        ? [{ citation: `-${suffix}`, guideWord: possessive, sense: '', partOfSpeech: 'PP' }, ...chain]
        : chain;
      const glosses = lookUp(bare.slice(0, length));
      if (glosses.length > 0) return followers.length > 0 ? glosses.map((gloss) => ({ ...gloss, followers })) : glosses;
    }
  return [];
}

/** What is left of a name's sound when a case ending is taken off, and the stem vowel put back. */
function stemsOf(sound: string): string[] {
  const bare = sound.replace(/(?<=[aiu])(s|n|z|za)$/, '');
  return [...new Set([sound, bare, bare.replace(/i$/, 'a'), bare.replace(/(?<=[iu])a$|(?<=u)i$/, '')])];
}

function named(written: string, partOfSpeech: string): Gloss[] {
  const sound = soundOf(written);
  const [end, chain] = chainAfterEnding(sound);
  const readings: [string, Sense[]][] = [
    [sound, []],
    [sound.slice(0, end), chain],
    [sound.replace(/(?<=[sn])a$/, ''), chainOf('a', 0)!],
  ];
  for (const [host, followers] of readings)
    for (const stem of stemsOf(host)) {
      const glosses = glossesIn(listed(NAME_KEY + stem), followers).filter(
        (gloss) => gloss.partOfSpeech === partOfSpeech,
      );
      if (glosses.length > 0) return glosses;
    }
  return [];
}

const NAME_KINDS: Record<string, string> = { WN: 'GN' };

/** A Hittite word with its clitics, a Sumerogram or an Akkadogram with its complement, or a name. */
export function hittiteGlosses(pieces: readonly string[]): Gloss[] {
  const signs = pieces.filter((piece) => !isDeterminative(piece));
  const kind =
    pieces[0] === '{f}' ? 'PN' : isDeterminative(pieces[0]!) && determinativeOf(pieces[0]!.slice(1, -1))?.name;
  // `DINGIR-LIM` writes the `-ili` of Ḫattušili and Muršili.
  const names = kind ? named(signs.join('-').replace('DINGIR-LIM', 'ili'), NAME_KINDS[kind] ?? kind) : [];
  if (names.length > 0) return names;
  if (kind && kind !== 'DN' && pieces[0] !== '{f}') return [];
  if (signs.some((piece) => isLogogram(piece) || /^\d/.test(piece))) return logographic(pieces);
  return kind === 'DN' ? [] : spelledOut(signs.join(''));
}
