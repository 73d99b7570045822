/** Which English words translate which source words: IBM model 1, trained in both directions to agree. */
import type { MarkedWord } from '../../../server/src/translation/formats/compact';
import { bare } from './english';

export interface Wording {
  readonly language: string;
  readonly source: readonly MarkedWord[];
  readonly english: readonly MarkedWord[];
}

const TABLE_BITS = 23;
const MOST_KEYS = 1 << 20;
/** Added to every word's count, so that a rare word does not claim all that stands near it. */
const SMOOTHING = 1.5;
/** Taken from every count of links, so that a pair does not vouch for its own. */
const DISCOUNT = 0.6;
const UNSEEN = 0.01;
const UNLINKED = 0.003;
const SUMERIAN_AFFIXES = /^(?:mu|na|ni|ba|bi2?|i3?|in|im|ib2|he2|ha|nu|ga|ma|mi|an|un|a|e|da|ra|ta|še3|u3)$/;

/** The consonants of a spelling, without determinatives or doubling: the same for `a-šur-ma-lik` and `Aššur-malik`. */
export function consonantsOf(text: string): string {
  return text
    .replace(/\{[^}]*\}|'s\b/g, '')
    .toLowerCase()
    .normalize('NFD')
    .replace(/[^bdghklmnpqrstz]/g, '')
    .replace(/[bdgqz]/g, (voiced) => 'ptkks'['bdgqz'.indexOf(voiced)]!)
    .replace(/(.)\1+/g, '$1');
}

/** What a word's inflected forms share: its logograms, an Akkadian root's consonants or a Sumerian base. */
function stemOf(text: string, language: string): string {
  const read = text.replace(/\{[^}]*\}/g, '');
  if (language === 'sux') return read.split('-').find((sign) => !SUMERIAN_AFFIXES.test(sign)) ?? read;
  return /[A-ZŠṢṬ][^-]*/.exec(read)?.[0].replace('.MEŠ', '') ?? (consonantsOf(read).slice(0, 3) || read);
}

interface Entry {
  readonly keys: readonly number[];
  /** Set for a word that may be copied: a numeral, a gap or the start of a name. */
  readonly copy: string | undefined;
}

export class Linker {
  private readonly ids = new Map<string, number>();
  private readonly entries: Record<string, Map<string, Entry>> = { akk: new Map(), sux: new Map(), en: new Map() };
  /** Counts of linked keys in a hash table that ignores collisions: it is sparse, since weak links are not counted. */
  private together = new Float32Array(1 << TABLE_BITS);
  private alone = new Float32Array(MOST_KEYS);
  private rounds = 0;

  private entry(text: string, side: string): Entry {
    let entry = this.entries[side]!.get(text);
    if (entry) return entry;
    const word = side === 'en' ? bare({ text, restored: false }) : text;
    const stem = side === 'en' ? word.replace(/(?<=...)(?:ing|ed|e?s|e)$/, '') : stemOf(word, side);
    const keys = [`${side} ${side === 'en' ? stem : word}`, `${side}~${stem}`].map((key) => {
      if (!this.ids.has(key)) this.ids.set(key, this.ids.size);
      return this.ids.get(key)!;
    });
    const consonants = side !== 'en' || /^\P{L}*\p{Lu}/u.test(text) ? consonantsOf(text) : '';
    const copy = /\d[\d/]*|^…$/.exec(word.replace(/(?<=\p{L})\d+/gu, ''))?.[0];
    entry = { keys, copy: copy ?? (consonants.length >= 3 ? consonants.slice(0, 3) : undefined) };
    this.entries[side]!.set(text, entry);
    return entry;
  }

  private static cell(source: number, english: number): number {
    return Math.imul(Math.imul(source, 0x9e3779b1) ^ Math.imul(english, 0x85ebca6b), 0xc2b2ae35) >>> (32 - TABLE_BITS);
  }

  /** From 0 to 1, at `english * source.length + source`. */
  links({ language, source, english }: Wording): Float32Array {
    const from = source.map(({ text }) => this.entry(text, language));
    const forward = new Float32Array(source.length * english.length);
    const backward = new Float32Array(forward.length);
    const sourceSums = new Float32Array(source.length).fill(UNLINKED);
    const { together, alone } = this;
    const discount = DISCOUNT * Math.min(1, this.rounds / 3);
    for (const [j, word] of english.entries()) {
      const { keys, copy } = this.entry(word.text, 'en');
      const to = keys[0]!;
      const toCount = alone[to]! + SMOOTHING;
      let sum = UNLINKED;
      for (let i = 0; i < from.length; i++) {
        let ahead = 0;
        let back = 0;
        for (const key of from[i]!.keys) {
          const count = Math.max(0, together[Linker.cell(key, to)]! - discount) + UNSEEN;
          ahead += Math.min(1, count / (alone[key]! + SMOOTHING)) / 2;
          back += Math.min(1, count / toCount) / 2;
        }
        const copied = copy !== undefined && copy === from[i]!.copy ? 0.3 : 0;
        const apart = Math.abs((i + 0.5) / from.length - (j + 0.5) / english.length) * Math.sqrt(from.length);
        const prior = (word.restored === source[i]!.restored ? 1 : 0.6) / (1 + apart * apart);
        const at = j * from.length + i;
        forward[at] = (ahead + copied) * prior;
        backward[at] = (back + copied) * prior;
        sum += forward[at]!;
        sourceSums[i]! += backward[at]!;
      }
      for (let i = 0; i < from.length; i++) forward[j * from.length + i]! /= sum;
    }
    for (let at = 0; at < forward.length; at++)
      forward[at] = Math.sqrt((forward[at]! * backward[at]!) / sourceSums[at % from.length]!);
    return forward;
  }

  /** One round of expectation and maximisation. */
  learn(wordings: readonly Wording[]): void {
    const together = new Float32Array(1 << TABLE_BITS);
    const alone = new Float32Array(MOST_KEYS);
    for (const wording of wordings) {
      const links = this.links(wording);
      const from = wording.source.map(({ text }) => this.entry(text, wording.language).keys);
      for (const [j, { text }] of wording.english.entries()) {
        const to = this.entry(text, 'en').keys[0]!;
        for (let i = 0; i < from.length; i++) {
          const link = links[j * from.length + i]!;
          if (link < 0.03) continue;
          alone[to]! += link;
          for (const key of from[i]!) {
            together[Linker.cell(key, to)]! += link;
            alone[key]! += link;
          }
        }
      }
    }
    [this.together, this.alone] = [together, alone];
    this.rounds++;
  }
}
