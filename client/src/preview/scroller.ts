import type { EditionParams } from '../../../server/src/lsp/preview-messages';
import type { Place } from './messages';

/** The height in pixels that stands in for a row that is not rendered, while the browser can lay that much out. */
const ROW_HEIGHT = 30;
const MAX_HEIGHT = 8e6;

type Stop = readonly [row: number, top: number];

/** Where a value of one coordinate falls in the other, between the stops on either side. */
function interpolate(stops: readonly Stop[], from: 0 | 1, value: number): number {
  const to = from === 0 ? 1 : 0;
  const index = Math.max(
    0,
    stops.findLastIndex((stop) => stop[from] <= value),
  );
  const low = stops[index]!;
  const high = stops[index + 1];
  if (!high || value < low[from]) return low[to];
  return low[to] + ((high[to] - low[to]) * (value - low[from])) / (high[from] - low[from]);
}

/** Maps rows of the file to scroll positions. Only some rows are rendered, and spacers stand in for the rest. */
export class Scroller {
  private extent = { rowCount: 0, firstRow: 0, lastRow: 0 };
  private ownTop = 0;

  constructor(
    private readonly view: HTMLElement,
    private readonly above: HTMLElement,
    private readonly below: HTMLElement,
  ) {}

  resize({ rowCount, firstRow, lastRow }: EditionParams): void {
    this.extent = { rowCount, firstRow, lastRow };
    const height = Math.min(ROW_HEIGHT, MAX_HEIGHT / rowCount);
    this.above.style.height = `${firstRow * height}px`;
    this.below.style.height = `${(rowCount - 1 - lastRow) * height}px`;
  }

  /** False if the view is where this class last put it. */
  movedByUser(): boolean {
    return Math.abs(this.view.scrollTop - this.ownTop) > 1;
  }

  /** The row, with its fraction, that stands just beneath a text's heading. */
  place(): Place {
    this.ownTop = this.view.scrollTop;
    return { row: interpolate(this.stops(), 1, this.view.scrollTop + this.headroom()), height: 0 };
  }

  scrollTo({ row, height }: Place): void {
    const room = this.headroom();
    this.view.scrollTop = interpolate(this.stops(), 0, row) - room - height * (this.view.clientHeight - room);
    this.ownTop = this.view.scrollTop;
  }

  inSight(element: Element): boolean {
    const { top, bottom } = element.getBoundingClientRect();
    const frame = this.view.getBoundingClientRect();
    return top >= frame.top + this.headroom() && bottom <= frame.bottom;
  }

  /** Runs a change of content, keeping the first visible block that survives it at its height. False if none did. */
  holding(change: () => void): boolean {
    const frame = this.view.getBoundingClientRect();
    const visible = this.blocks()
      .map((block) => ({ block, row: Number(block.dataset.row), top: block.getBoundingClientRect().top }))
      .filter(({ top }) => top >= frame.top && top < frame.bottom);
    const atStart = this.view.scrollTop === 0;
    const { rowCount } = this.extent;
    change();
    // A block that went further than the edit explains has been reused for another like it, such as a ruling.
    const shift = Math.abs(this.extent.rowCount - rowCount);
    const anchor = visible.find(
      ({ block, row }) => block.isConnected && Math.abs(Number(block.dataset.row) - row) <= shift,
    );
    if (anchor && !atStart) this.view.scrollTop += anchor.block.getBoundingClientRect().top - anchor.top;
    this.ownTop = this.view.scrollTop;
    return anchor !== undefined;
  }

  private headroom(): number {
    return this.view.querySelector<HTMLElement>('.text > header')?.offsetHeight ?? 0;
  }

  /** Headings stick to the top of the view, so their positions say nothing of their rows. */
  private blocks(): HTMLElement[] {
    return [...this.view.querySelectorAll<HTMLElement>('.text > :not(header)')];
  }

  private stops(): Stop[] {
    const { rowCount, firstRow, lastRow } = this.extent;
    const origin = this.view.getBoundingClientRect().top - this.view.scrollTop;
    const blocks = this.blocks()
      .map((block): Stop => [Number(block.dataset.row), block.getBoundingClientRect().top - origin])
      .filter(([row]) => row > firstRow);
    const end = this.below.getBoundingClientRect();
    return [
      [0, 0],
      [firstRow, this.above.offsetHeight],
      ...blocks,
      [lastRow + 1, end.top - origin],
      [rowCount, end.bottom - origin],
    ];
  }
}
