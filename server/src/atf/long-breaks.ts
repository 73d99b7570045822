/** Hittite and Old Assyrian editors let a break run over whole lines, which then have no bracket of their own. */
import { type Inline, type Line, Mark, type TextLine } from './tree';

/** Each content as it reads inside a break, and back, so that both keep their identity over edits. */
const asBroken = new WeakMap<Inline, Inline>();
const asRead = new WeakMap<Inline, Inline>();

function broken(content: Inline): Inline {
  if (!asBroken.has(content)) {
    const words = content.words.map((word) => ({
      ...word,
      signs: word.signs.map((sign) => ({ ...sign, marks: sign.marks | Mark.Broken })),
    }));
    const marked = { ...content, words };
    asBroken.set(content, marked);
    asRead.set(marked, content);
  }
  return asBroken.get(content)!;
}

/** A `]` with no sign before it is the lost left edge of its own line. */
function closesBreak({ source, content }: TextLine): boolean {
  const at = source.search(/[[\]]/);
  return source[at] === ']' && (content.words[0]?.signs[0]?.start ?? at) < at;
}

/** Marks the lines between a `[` that its line leaves open and a `]` that a later line's restoration ends in. */
export function markLongBreaks(lines: Line[]): void {
  let inside: number[] | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.kind === 'tag' || (line.kind === 'state' && line.reports !== 'ruling')) inside = undefined;
    if (line.kind !== 'text' || line.stream !== 'main') continue;
    const read = asRead.get(line.content);
    if (read) lines[at] = { ...line, content: read };
    const [opens, closes] = [line.source.lastIndexOf('['), line.source.lastIndexOf(']')];
    if (opens < 0 && closes < 0) {
      inside?.push(at);
      continue;
    }
    for (const enclosed of inside?.length && closesBreak(line) ? inside : []) {
      const whole = lines[enclosed] as TextLine;
      lines[enclosed] = { ...whole, content: broken(whole.content) };
    }
    inside = opens > closes ? [] : undefined;
  }
}
