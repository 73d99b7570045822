import { memoised } from '../atf/memo';
import { spell } from '../atf/spelling';
import { Mark, type Sign, type Word } from '../atf/tree';
import { determinativeOf } from './determinatives';
import { rowsNamed } from './sorted-rows';

const UNREAD = Mark.Removed | Mark.Erased;

/** The signs that the editor means to be read. A word that is wholly removed or erased keeps its own. */
export function signsRead({ signs }: Pick<Word, 'signs'>): readonly Sign[] {
  if (!signs.some((sign) => sign.marks & UNREAD)) return signs;
  const kept = signs.filter((sign) => !(sign.marks & UNREAD));
  return kept.length > 0 ? kept : signs;
}

/** Whether a word is figures and nothing else, or figures with a `KAM` or `TA.AM₃` after them. */
export function isNumeral(signs: readonly Sign[]): boolean {
  const figure = ({ kind, role }: Sign): boolean => kind === 'number' && role !== 'determinative';
  const last = signs.findLastIndex(figure);
  return last >= 0 && signs.every((sign, at) => (at <= last ? figure(sign) : /^(kam₂?|ta|am₃)$/i.test(sign.reading)));
}

/** The Neo-Assyrian editions write `o` for a place in a break where no sign stood. */
export function isLost({ kind, reading }: Sign): boolean {
  return kind === 'gap' || kind === 'unreadable' || reading === 'o';
}

/** Whether every sign of a word can be read, on the clay or by restoration. */
export function isLegible(signs: readonly Sign[]): boolean {
  return signs.length > 0 && !signs.some(isLost);
}

/** Written after a word, in braces by some editors and with a hyphen by others. */
const GRAMMATICAL = /^(meš|me|hi|a|ha₂|didli|kam₂?)$/;

/**
 * A spelling's signs and determinatives, less all that differs only by an editor's habits: joiners, bars,
 * `ŋ`, the reading of a determinative, braces round a complement. `{LU₂}A—KIN.MEŠ` gives `{lu₂}`, `A`, `KIN`, `MEŠ`.
 */
export const piecesOf = memoised((form): readonly string[] => {
  const pieces: string[] = [];
  const plain = form.replace(/[ŋŊ|]|(?<=\d)\(diš\)/g, (found) => (found === 'ŋ' ? 'g' : found === 'Ŋ' ? 'G' : ''));
  for (const [whole, braced] of plain.matchAll(/\{([^{}]*)\}|[^-.+:=,{}]+/g)) {
    const determinative = braced === undefined ? undefined : determinativeOf(braced);
    if (determinative) pieces.push(`{${determinative.key}}`);
    else if (braced === undefined) pieces.push(whole);
    else if (/^[^+.]+\.(meš|d)$/.test(braced)) pieces.push(...piecesOf(`{${braced.replace('.', '}{')}}`));
    else for (const [sign] of braced.matchAll(/[^-.+]+/g)) pieces.push(unbraced(sign, braced));
  }
  return pieces;
}, 20_000);

function unbraced(sign: string, braced: string): string {
  return !braced.startsWith('+') && braced.length > 1 && GRAMMATICAL.test(sign) ? sign.toUpperCase() : sign;
}

export function piecesOfSigns(signs: readonly Sign[]): readonly string[] {
  return piecesOf(spell(signs));
}

export function isDeterminative(piece: string): boolean {
  return piece.startsWith('{');
}

export function isLogogram(piece: string): boolean {
  return /^\p{Lu}/u.test(piece);
}

let variants: Map<string, string> | undefined;

/**
 * The key of the word tables. It also ignores capitals, and the choice between like readings of one sign: `ku₃` and
 * `kug`, `PAB` and `PAP`, `ad` and `at`. Spellings with one key are the same signs on the clay.
 */
export function spellingKey(pieces: readonly string[]): string {
  variants ??= new Map(rowsNamed('variants').startingWith('') as [string, string][]);
  return pieces
    .map((piece) => {
      const reading = piece.toLowerCase();
      return variants!.get(reading) ?? reading;
    })
    .join('-');
}
