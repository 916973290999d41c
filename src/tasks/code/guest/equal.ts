/** `loose` and `strict` are those of Node's `assert`. `pair` is strict, but takes 0 for -0 and ignores classes. */
export type Strictness = 'loose' | 'strict' | 'pair';

/** Calls no method of either value, since the answer chose one of them. */
export function deepEqual(actual: unknown, expected: unknown, strictness: Strictness): boolean {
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

  function equal(left: unknown, right: unknown): boolean {
    if (Object.is(left, right)) return true;
    if (!isObject(left) || !isObject(right)) {
      if (isObject(left) || isObject(right) || strictness === 'strict') return false;
      // eslint-disable-next-line eqeqeq -- what loose means
      return strictness === 'loose' ? left == right : left === right;
    }
    if (kindOf(left) !== kindOf(right) || (strictness === 'strict' && classOf(left) !== classOf(right)))
      return false;
    if (open.some(([a, b]) => a === left && b === right)) return true;
    open.push([left, right]);
    const keys = Object.keys(right);
    const same =
      Object.keys(left).length === keys.length &&
      keys.every((key) => Object.hasOwn(left, key) && equal(left[key], right[key])) &&
      sameMembers(contentsOf(left), contentsOf(right));
    open.pop();
    return same;
  }

  return equal(actual, expected);
}
