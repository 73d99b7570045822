const NONE: readonly never[] = [];

/** A list that is filled again and again. V8 gives a pushed-to array room for 17, which would double the tree's size. */
export class Scratch<T> {
  private readonly items: T[] = [];
  length = 0;

  get last(): T | undefined {
    return this.length ? this.items[this.length - 1] : undefined;
  }

  push(item: T): void {
    this.items[this.length++] = item;
  }

  copy(): readonly T[] {
    const { items, length } = this;
    // Most words have three signs or fewer, and a literal is much quicker than a slice.
    if (length <= 1) return length ? [items[0]!] : NONE;
    if (length <= 3) return length === 2 ? [items[0]!, items[1]!] : [items[0]!, items[1]!, items[2]!];
    return items.slice(0, length);
  }

  take(): readonly T[] {
    const items = this.copy();
    this.length = 0;
    return items;
  }
}
