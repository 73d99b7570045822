import type { Location } from 'vscode-languageserver';
import { type AtfText, Mark, type Sign, type Word } from '../atf/tree';
import { type Places, PlacesBuilder, packed, rangeReader } from './places';
import type { Workspace, WorkspaceIndex } from './workspace';

const MAX_OCCURRENCES = 20_000;
/** The single wedge before a man's name. */
const MALE_MARKERS = new Set(['m', '1', 'diš', 'i', 'p']);
/** Units that ORACC and eBL leave unwritten. */
const UNITS = new Map([
  ['diš', 1],
  ['u', 10],
]);

function signKey({ kind, role, reading, qualifier }: Sign): string {
  const value = reading.toLowerCase();
  if (role === 'determinative' && MALE_MARKERS.has(value)) return 'm';
  if (kind !== 'number') return value.endsWith('ₓ') ? value + (qualifier ?? '') : value;
  const unit = UNITS.get(qualifier ?? 'diš');
  if (!unit) return `${value}(${qualifier})`;
  return /^\d+$/.test(value) ? String(Number(value) * unit) : value;
}

/** The same for `_e2-gal#_`, `⸢É⸣.GAL` and `[E₂.GAL]`. Empty for a word with nothing legible. */
function wordKey({ signs }: Word): string {
  if (signs.every(({ kind }) => kind === 'gap' || kind === 'unreadable')) return '';
  const kept = signs.filter(({ marks }) => !(marks & (Mark.Removed | Mark.Erased | Mark.Surrogate)));
  return (kept.length > 0 ? kept : signs).map(signKey).join(' ').replaceAll('ŋ', 'g');
}

/** Finds a word wherever it is written in the workspace. */
export class Occurrences {
  /** Each word's code: two units, of which only the first has its top bit set, so that no match straddles two. */
  private readonly codes = new Map<string, readonly [number, number]>();
  private readonly index: WorkspaceIndex<{ words: string; places: Places }>;

  constructor(workspace: Workspace) {
    this.index = workspace.index((text) => this.digest(text));
  }

  of(word: Word): Location[] {
    const key = wordKey(word);
    if (!key) return [];
    const code = packed(this.codeOf(key));
    const locations: Location[] = [];
    for (const [uri, texts] of this.index.entries())
      for (const { words, places } of texts) {
        const rangeAt = rangeReader(places);
        for (let at = words.indexOf(code); at >= 0; at = words.indexOf(code, at + 2))
          if (locations.push({ uri, range: rangeAt(at / 2) }) === MAX_OCCURRENCES) return locations;
      }
    return locations;
  }

  private codeOf(key: string): readonly [number, number] {
    let code = this.codes.get(key);
    if (!code) {
      code = [0x8000 | (this.codes.size >> 15), this.codes.size & 0x7fff];
      this.codes.set(key, code);
    }
    return code;
  }

  private digest(text: AtfText): { words: string; places: Places } {
    const words: number[] = [];
    const places = new PlacesBuilder();
    for (const line of text.lines)
      if (line.kind === 'text')
        for (const word of line.content.words) {
          const key = wordKey(word);
          if (!key) continue;
          words.push(...this.codeOf(key));
          places.add(line, word);
        }
    return { words: packed(words), places: places.build() };
  }
}
