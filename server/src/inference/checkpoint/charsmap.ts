/**
 * SentencePiece's normaliser as the Rust tokenizers apply it; the JavaScript library only approximates it. The map is a
 * double-array trie over UTF-8, followed by its replacements, each ended by a zero byte.
 */
export function charsmapNormaliser(base64: string): (text: string) => string {
  const bytes = Buffer.from(base64, 'base64');
  const trieEnd = 4 + bytes.readUInt32LE(0);
  const unitAt = (node: number) => (8 + 4 * node <= trieEnd ? bytes.readUInt32LE(4 + 4 * node) : 0);
  const offsetOf = (unit: number) => (unit >>> 10) << ((unit & 512) >>> 6);
  let graphemes: Intl.Segmenter | undefined;

  /** The replacement for the shortest prefix that has one. */
  const replacement = (text: string): string | undefined => {
    let node = offsetOf(unitAt(0));
    for (const byte of Buffer.from(text)) {
      node ^= byte;
      const unit = unitAt(node);
      if (byte === 0 || (unit & 0x800000ff) !== byte) return undefined;
      node ^= offsetOf(unit);
      if (unit & 256) {
        const start = trieEnd + (unitAt(node) & 0x7fffffff);
        return bytes.toString('utf8', start, bytes.indexOf(0, start));
      }
    }
    return undefined;
  };

  // Printable ASCII maps to itself, but for a letter that a mark follows.
  return (text) =>
    text.replace(/[ -~]?[^ -~]+/g, (run) => {
      graphemes ??= new Intl.Segmenter();
      let normal = '';
      for (const { segment } of graphemes.segment(run)) {
        const whole = Buffer.byteLength(segment) < 6 ? replacement(segment) : undefined;
        normal += whole ?? Array.from(segment, (character) => replacement(character) ?? character).join('');
      }
      return normal;
    });
}
