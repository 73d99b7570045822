/** About a tenth of a millisecond. */
const MOST_SPINS = 1 << 14;
/** After so many sleeps in a row, spinning gets another chance. */
const RETRY = 128;

/**
 * Waits for another thread. Most waits are shorter than falling asleep and waking, so it spins first. On a busy machine
 * that would only keep the other thread off the core, so it spins less each time that spinning was of no use.
 */
export class Waiter {
  private spins = MOST_SPINS;
  private sleeps = 0;

  whileEquals(board: Int32Array, place: number, value: number): void {
    let left = this.spins;
    while (left > 0 && Atomics.load(board, place) === value) left--;
    if (left > 0) {
      if (left < this.spins) [this.spins, this.sleeps] = [Math.min(MOST_SPINS, 2 * this.spins), 0];
      return;
    }
    this.spins = ++this.sleeps % RETRY === 0 ? MOST_SPINS : this.spins >> 1;
    while (Atomics.load(board, place) === value) Atomics.wait(board, place, value);
  }
}
