/** Keeps the `limit` highest in order. Of equals, the earlier stays ahead. */
export function insert<T>(list: T[], item: T, limit: number, key: (item: T) => number): void {
  let at = list.length;
  for (; at > 0 && key(list[at - 1]!) < key(item); at--) list[at] = list[at - 1]!;
  list[at] = item;
  if (list.length > limit) list.pop();
}
