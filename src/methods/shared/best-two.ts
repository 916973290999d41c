/**
 * The winner and the runner-up. A tie goes to the earliest. A decision records only these two, so
 * that the log grows no faster than the tree.
 */
export function bestTwo<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  let best: Item[] = [];
  for (const item of items) {
    const place = best.findLastIndex((rival) => score(rival) >= score(item)) + 1;
    if (place < 2) best = best.toSpliced(place, 0, item).slice(0, 2);
  }
  return best;
}
