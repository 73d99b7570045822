import type { RenderedText } from '../../../server/src/features/edition/render';

const markups = new WeakMap<Element, string>();

function elementOf(markup: string): HTMLElement {
  const template = document.createElement('template');
  template.innerHTML = markup;
  const element = template.content.firstElementChild as HTMLElement;
  markups.set(element, markup);
  return element;
}

/** Gives a parent these children. One whose markup is unchanged stays where it is, with its focus and selection. */
function reconcile(parent: Element, wanted: readonly string[]): HTMLElement[] {
  const spare = new Map<string | undefined, Element[]>();
  for (const child of [...parent.children].reverse()) {
    const alike = spare.get(markups.get(child)) ?? [];
    alike.push(child);
    spare.set(markups.get(child), alike);
  }
  const children = wanted.map((markup) => (spare.get(markup)?.pop() as HTMLElement | undefined) ?? elementOf(markup));
  for (const alike of spare.values()) for (const child of alike) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  return children;
}

/** Rows stay out of the markup, so that a new line above a block does not make it a new block. */
export function showTexts(parent: Element, texts: readonly RenderedText[]): void {
  const sections = reconcile(
    parent,
    texts.map((text) => text.start),
  );
  for (const [index, { blocks }] of texts.entries()) {
    const elements = reconcile(
      sections[index]!,
      blocks.map((block) => block.markup),
    );
    for (const [at, element] of elements.entries()) element.dataset.row = String(blocks[at]!.row);
  }
}
