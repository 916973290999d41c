import type Fraction from 'fraction.js';

/** The items of `from` that remain once each of `values` has taken one equal to it, and the first that could not. */
export function takeOut<Item>(
  from: readonly Item[],
  values: readonly Fraction[],
  valueOf: (item: Item) => Fraction,
): { taken: Item[]; rest: Item[]; missing?: Fraction } {
  const rest = [...from];
  const taken: Item[] = [];
  for (const value of values) {
    const index = rest.findIndex((item) => valueOf(item).equals(value));
    if (index < 0) return { taken, rest, missing: value };
    taken.push(...rest.splice(index, 1));
  }
  return { taken, rest };
}

export function sameNumbers(a: readonly Fraction[], b: readonly Fraction[]): boolean {
  return a.length === b.length && !takeOut(a, b, (value) => value).missing;
}
