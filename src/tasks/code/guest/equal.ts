/**
 * `loose` and `strict` are those of Node's `assert`. `pair` is strict, but takes 0 for -0 and ignores classes.
 * `defined` is Jest's `toEqual`, which ignores classes and undefined members. `subset` ignores extra members too.
 */
export type Strictness = 'loose' | 'strict' | 'pair' | 'defined' | 'subset';

/** What stands for many values, as `expect.any(Number)` does, with its test of one. */
export type Wildcards = WeakMap<object, (value: unknown) => boolean>;

/** Calls no method of either value, since the answer chose one of them. */
export function deepEqual(
  actual: unknown,
  expected: unknown,
  strictness: Strictness,
  wildcards?: Wildcards,
): boolean {
  type Bag = Record<string, unknown>;
  const open: [object, object][] = [];
  const isObject = (value: unknown): value is Bag => typeof value === 'object' && value !== null;
  const kindOf = (value: object): unknown =>
    [Array, Map, Set, Date, RegExp, Error, Promise, Number, String, Boolean].find(
      (type) => value instanceof type,
    );
  // By name, because an answer may declare a given class again.
  const classOf = (value: object): unknown =>
    (Object.getPrototypeOf(value) as object | null)?.constructor.name;

  function sameMembers(left: unknown[], right: unknown[]): boolean {
    if (left.length !== right.length) return false;
    return left.every((member) => {
      // The built-in search is far faster, and a large set would otherwise run out of time.
      const same = right.indexOf(member);
      const at = same >= 0 ? same : right.findIndex((other) => equal(member, other));
      return at >= 0 && right.splice(at, 1);
    });
  }

  function contentsOf(value: object): unknown[] {
    if (value instanceof Map) return [...Map.prototype.entries.call(value)];
    if (value instanceof Set) return [...Set.prototype.values.call(value)];
    if (value instanceof Date) return [Date.prototype.getTime.call(value)];
    if (value instanceof RegExp) return [`${value.source}/${value.flags}`];
    if (value instanceof Error) return [`${value.name}: ${value.message}`];
    return Array.isArray(value) ? [value.length] : [];
  }

  function sameKeys(left: Bag, right: Bag): boolean {
    const keys = Object.keys(right);
    if (strictness === 'subset') return keys.every((key) => key in left && equal(left[key], right[key]));
    if (strictness === 'defined') {
      const own = (bag: Bag, key: string): unknown => (Object.hasOwn(bag, key) ? bag[key] : undefined);
      return [...new Set([...keys, ...Object.keys(left)])].every((key) =>
        equal(own(left, key), own(right, key)),
      );
    }
    return (
      Object.keys(left).length === keys.length &&
      keys.every((key) => Object.hasOwn(left, key) && equal(left[key], right[key]))
    );
  }

  function equal(left: unknown, right: unknown): boolean {
    if (Object.is(left, right)) return true;
    const fits = isObject(right) && wildcards?.get(right);
    if (fits) return fits(left);
    if (!isObject(left) || !isObject(right)) {
      if (isObject(left) || isObject(right)) return false;
      // eslint-disable-next-line eqeqeq -- what loose means
      return strictness === 'loose' ? left == right : strictness === 'pair' && left === right;
    }
    if (strictness === 'subset' && !kindOf(right)) return sameKeys(left, right);
    if (kindOf(left) !== kindOf(right) || (strictness === 'strict' && classOf(left) !== classOf(right)))
      return false;
    if (open.some(([a, b]) => a === left && b === right)) return true;
    open.push([left, right]);
    const same = sameKeys(left, right) && sameMembers(contentsOf(left), contentsOf(right));
    open.pop();
    return same;
  }

  return equal(actual, expected);
}
