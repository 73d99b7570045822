const WIDTH = 24;
const INTERVAL_MILLISECONDS = 100;

/** A bar on standard error, if that is a terminal. A job that ends quickly never shows it. */
export class Progress {
  private drawnAt = performance.now();
  private visible = false;

  show(name: string, done: number, total: number): void {
    if (!process.stderr.isTTY || performance.now() - this.drawnAt < INTERVAL_MILLISECONDS) return;
    const filled = Math.floor((WIDTH * done) / Math.max(total, 1));
    const bar = `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${done}/${total} ${name}`;
    process.stderr.write(`\r${bar.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    this.drawnAt = performance.now();
    this.visible = true;
  }

  clear(): void {
    if (this.visible) process.stderr.write('\r\x1b[K');
    this.visible = false;
  }
}
