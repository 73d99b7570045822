import { detached } from '../memo';
import { type Chunk, Item, NO_FAULTS, readChunk } from './chunk';

const SLOTS = 1 << 18;
const hashes = new Int32Array(SLOTS);
const chunks = new Array<Chunk | undefined>(SLOTS).fill(undefined);
let filled = 0;

const BRACES = '\\{[^-{}()]+\\}';
const PART = `(?:[^-{}()|<>$%&^\\\\/;:=+°]|${BRACES}|(?<=\\d)\\([\\p{L}\\d₀-₉@']+\\))+`;
/** No token or pair of braces can reach across these hyphens. */
const HYPHENATED = new RegExp(`^${PART}(?:-${PART})+$`, 'u');

/** A new word is mostly old signs, so it is put together from its parts, unless one is at fault or holds no sign. */
function joinedChunk(text: string, mode: number): Chunk | undefined {
  if (!HYPHENATED.test(text)) return undefined;
  const items: Item[] = [];
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('-', start);
    if (end < 0) end = text.length;
    const part = chunkAt(text, start, end, mode);
    if (!part.plain) return undefined;
    let joined = start === 0;
    for (const item of part.items) {
      const moved = start === 0 ? item : Item.moved(item, start);
      if (!joined && item.kind === 'sign') [moved.joiner, joined] = ['-', true];
      items.push(moved);
    }
  }
  return { text, mode, items: items.slice(), faults: NO_FAULTS, hasAlternatives: false, plain: true };
}

/**
 * Words repeat so heavily that most of a file is read from memory. This is the hottest path of all, so it looks a
 * chunk up where it stands, with no string cut out for a Map. When the table is half full it starts again.
 */
export function chunkAt(source: string, start: number, end: number, mode: number): Chunk {
  let hash = mode;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ source.charCodeAt(at), 0x01000193);
  hash = hash ^ (hash >>> 15) || 1;
  for (let slot = hash & (SLOTS - 1); hashes[slot]; slot = (slot + 1) & (SLOTS - 1)) {
    if (hashes[slot] !== hash) continue;
    const chunk = chunks[slot]!;
    if (chunk.mode === mode && chunk.text.length === end - start && source.startsWith(chunk.text, start)) return chunk;
  }
  const text = detached(source.slice(start, end));
  return stored(hash, joinedChunk(text, mode) ?? readChunk(text, mode));
}

function stored(hash: number, chunk: Chunk): Chunk {
  if (++filled > SLOTS / 2) {
    hashes.fill(0);
    chunks.fill(undefined);
    filled = 1;
  }
  let slot = hash & (SLOTS - 1);
  while (hashes[slot]) slot = (slot + 1) & (SLOTS - 1);
  hashes[slot] = hash;
  chunks[slot] = chunk;
  return chunk;
}
