/** Smooth scrolling reports many places on its way. */
const GLIDE_MILLISECONDS = 500;
/** The editor keeps a few rows above the one that it is told to put at the top. */
const LEEWAY_ROWS = 8;

/** Tells the user's scrolling of the editor from what the panel caused, which the panel must not follow in turn. */
export class Echo {
  private ledAt = 0;
  private awaited: number | undefined;
  private top: number | undefined;

  /** Call it before moving the editor, with the row that goes to its top if that is known. */
  lead(row?: number): void {
    this.ledAt = Date.now();
    this.awaited = row;
  }

  /** Whether the editor has come to this top row by the panel's doing, or has not moved at all. */
  explains(top: number): boolean {
    const still = top === this.top;
    // However long a busy machine took over it.
    const arrived = this.awaited !== undefined && Math.abs(this.awaited - top) <= LEEWAY_ROWS;
    const gliding = Date.now() - this.ledAt < GLIDE_MILLISECONDS;
    this.top = top;
    if (arrived || !gliding) this.awaited = undefined;
    return still || arrived || gliding;
  }
}
