/**
 * Remembers a function of a string. Two generations bound the memory and keep what is in use, at the price of one
 * lookup a hit: an LRU list would cost more than some of the functions that this wraps.
 */
export function memoised<T extends NonNullable<unknown>>(work: (key: string) => T, size = 50_000): (key: string) => T {
  let young = new Map<string, T>();
  let old = new Map<string, T>();
  return (key) => {
    let value = young.get(key);
    if (value !== undefined) return value;
    const copy = detached(key);
    value = old.get(copy) ?? work(copy);
    if (young.size >= size) [old, young] = [young, new Map()];
    young.set(copy, value);
    return value;
  };
}

/** A copy for keeping. In V8 a slice of 13 characters or more keeps the whole file that it was cut from alive. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
