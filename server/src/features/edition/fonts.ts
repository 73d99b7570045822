/** The value of `--cuneiform`: the user's font, then the bundled one for the signs that it lacks. */
export function cuneiformFamilies(chosen: string): string {
  const name = chosen.trim().replace(/[^\p{L}\p{N} ]/gu, (character) => `\\${character.codePointAt(0)!.toString(16)} `);
  return `${name && `"${name}", `}"Emebal Cuneiform", "Noto Sans Cuneiform", "Segoe UI Historic"`;
}
