/** Markup that is safe to show. Only the `html` tag makes it, so a plain string is always escaped. */
class Html {
  constructor(readonly markup: string) {}
}

export type { Html };
export type Content = Html | string | number | false | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

export function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return '';
  if (typeof content === 'object') return content.map(markupOf).join('');
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character]!);
}

const joinedLiterals = new WeakMap<TemplateStringsArray, readonly string[]>();

/** A template whose values stay text, in elements and in quoted attributes. Its own line breaks are dropped. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Html {
  let parts = joinedLiterals.get(literals);
  if (!parts) {
    parts = literals.map((literal) => literal.replace(/\n */g, ''));
    joinedLiterals.set(literals, parts);
  }
  let markup = '';
  for (let index = 0; index < parts.length; index++) markup += parts[index] + markupOf(values[index]);
  return new Html(markup);
}

/** A script-free `<style>` element. The escape keeps a `<` in a font's name from closing it. */
export function styleElement(css: string): Html {
  return new Html(`<style>${css.replaceAll('<', '\\3c ')}</style>`);
}

export function joined(items: readonly Content[], separator: Content): Content[] {
  return items.map((item, index) => (index === 0 ? item : [separator, item]));
}

/** A page up to its body. It may load only the kinds of thing that `allowed` names, as CSP directives. */
export function pageHead(title: string, allowed: string, styles: Content): Html {
  return html`<!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; ${allowed}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title}</title>
        ${styles}
      </head>`;
}
