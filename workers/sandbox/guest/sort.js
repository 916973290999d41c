/** @import { Kit } from './kit.js' */

/** @typedef {(a: unknown, b: unknown) => number} Compare */

/**
 * The language leaves the order open where a comparator contradicts itself, as `(a, b) => a > b` does. QuickJS sorts
 * by that one and V8 does not, so a short list is sorted by V8's steps, and a long one only if its comparator is sound.
 * @type {(kit: Kit) => void}
 */
export function installSort({ define, lack }) {
  /** From this length on, V8 merges runs. */
  const LONG = 64;
  const builtIn = Array.prototype.sort;

  /**
   * Finds the first run, and inserts the rest by binary search.
   * @type {(items: unknown[], compare: Compare) => void}
   */
  function sortShort(items, compare) {
    if (items.length < 2) return;
    const descending = +compare(items[1], items[0]) < 0;
    let next = 2;
    while (next < items.length && +compare(items[next], items[next - 1]) < 0 === descending) next++;
    const sorted = items.slice(0, next);
    if (descending) sorted.reverse();
    for (; next < items.length; next++) {
      let low = 0;
      for (let high = next; low < high;) {
        const middle = (low + high) >> 1;
        if (+compare(items[next], sorted[middle]) < 0) high = middle;
        else low = middle + 1;
      }
      sorted.splice(low, 0, items[next]);
    }
    for (let at = 0; at < sorted.length; at++) items[at] = sorted[at];
  }

  /** @type {(items: unknown[], compare: Compare) => unknown[]} */
  function sort(items, compare) {
    if (typeof compare !== 'function') return builtIn.call(items, compare);
    if (Array.isArray(items) && items.length < LONG && !items.includes(undefined)) {
      sortShort(items, compare);
      return items;
    }
    builtIn.call(items, compare);
    for (let at = 1; at < items.length && items[at] !== undefined; at++) {
      const before = items[at - 1];
      if (before === items[at]) continue;
      const forward = Math.sign(compare(before, items[at])) || 0;
      if (forward > 0 || forward !== -(Math.sign(compare(items[at], before)) || 0))
        lack("V8's order for a sort whose comparator contradicts itself");
    }
    return items;
  }

  /** @type {Record<string, (this: unknown[], compare: Compare) => unknown[]>} */
  const methods = {
    sort(compare) {
      return sort(this, compare);
    },
    toSorted(compare) {
      return sort(Array.from(this), compare);
    },
  };
  define(Array.prototype, methods);
}
