/** Prose without the markup of translations, notes and headings, on one line. */
export function plainProse(marked: string): string {
  const prose = /[@^]/.test(marked)
    ? marked
        .replace(/@(?:lab|bib|notelabel)\{[^{}]*\}|@url\{[^{}]*\}(?=\{)|\^[\p{L}\d,]{1,9}\^|@-|@&\d*/gu, '')
        .replace(/@[a-z]*\{((?:[^{}]|\{[^{}]*\})*)\}/g, '$1')
        .replace(/\?@(?!\p{L})/gu, '(?)')
        .replace(/@[?"]?/g, (mark) => (mark === '@"' ? '"' : ''))
    : marked;
  return prose.replace(/\s+/g, ' ').trim();
}

const HARMLESS = new Map(Object.entries({ '@': '＠', '^': 'ˆ', '{': '(', '}': ')', $: '＄', '&': '＆', '#': '＃' }));

/** Any text as one line of prose. ATF has no escapes, so what would be markup or start a command becomes a look-alike. */
export function asProse(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/[@^{}]|^[$&#]/g, (character) => HARMLESS.get(character)!);
}
