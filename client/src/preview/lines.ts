/** Finding the panel's lines by their rows. A line's `data-at` counts from its block's `data-row`. */

function rowOfBlock(element: Element): number {
  return Number(element.closest<HTMLElement>('[data-row]')?.dataset.row);
}

/** The row that a click or a key press on an element stands for; NaN outside every block. */
export function rowOf(element: Element): number {
  return rowOfBlock(element) + Number(element.closest<HTMLElement>('[data-at]')?.dataset.at ?? 0);
}

export function entries(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('.entry')];
}

/** The line, translation or other block that a row belongs to: the last that starts at or above it. */
function elementAt(row: number): HTMLElement | undefined {
  let best: HTMLElement | undefined;
  let bestRow = -1;
  for (const element of document.querySelectorAll<HTMLElement>('[data-row], .entry [data-at]')) {
    const start = rowOf(element);
    if (start > row || start < bestRow) continue;
    best = element;
    bestRow = start;
  }
  return best;
}

export function entryAt(row: number): HTMLElement | undefined {
  return elementAt(row)?.closest<HTMLElement>('.entry') ?? undefined;
}

export function markCursor(row: number): HTMLElement | undefined {
  for (const marked of document.querySelectorAll('[aria-current]')) marked.removeAttribute('aria-current');
  const element = elementAt(row);
  element?.closest('.entry')?.setAttribute('aria-current', 'true');
  if (element?.matches('.line')) element.setAttribute('aria-current', 'true');
  return element;
}
