/** Cuts a list into pieces of at most this size, so that no statement or transaction grows with the list. */
export function* piecesOf<Item>(items: Item[], size: number): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
