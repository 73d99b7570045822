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
    // A slice keeps the whole file that it was cut from alive.
    const copy = ` ${key}`.slice(1);
    value = old.get(copy) ?? work(copy);
    if (young.size >= size) [old, young] = [young, new Map()];
    young.set(copy, value);
    return value;
  };
}
