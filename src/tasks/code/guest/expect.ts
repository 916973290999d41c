import type { Report } from './assertions.ts';
import type { deepEqual, Strictness, Wildcards } from './equal.ts';

type Matcher = (actual: unknown, ...values: never[]) => unknown;
type Callable = (...values: unknown[]) => unknown;
export type Expect = ((actual: unknown) => object) & Record<string, unknown>;

/**
 * The `expect` of Jest and Vitest. A matcher gives `undefined` for a value of the wrong type, which
 * fails with `.not` too. ../matchers.ts names the matchers for the compiler.
 */
export function makeExpect(begin: () => Report, equal: typeof deepEqual): Expect {
  type Bag = Record<string, unknown>;
  type Class = new () => unknown;
  const wildcards: Wildcards = new WeakMap();
  const same = (actual: unknown, expected: unknown, strictness: Strictness = 'defined'): boolean =>
    equal(actual, expected, strictness, wildcards);
  const isNothing = (value: unknown): boolean => value === undefined || value === null;
  const itemsOf = (value: unknown): unknown[] | undefined =>
    Symbol.iterator in Object(value) ? [...(value as Iterable<unknown>)] : undefined;
  const holds = (text: string, part: string | RegExp): boolean =>
    typeof part === 'string' ? text.includes(part) : text.search(part) >= 0;
  const ordering =
    (test: (a: number, b: number) => boolean): Matcher =>
    (actual, bound: number) =>
      typeof actual === 'number' || typeof actual === 'bigint' ? test(actual as number, bound) : undefined;
  const isClose = (actual: unknown, expected: number, digits = 2): boolean | undefined =>
    typeof actual === 'number'
      ? actual === expected || Math.abs(actual - expected) < 10 ** -digits / 2
      : undefined;

  function isError(error: unknown, pattern: unknown): boolean {
    const message = String((Object(error) as Bag).message ?? error);
    if (typeof pattern === 'string' || pattern instanceof RegExp) return holds(message, pattern);
    if (typeof pattern === 'function') return error instanceof pattern;
    return pattern instanceof Error
      ? message === pattern.message
      : pattern === undefined || same(error, pattern);
  }

  function toThrow(act: unknown, pattern: unknown): boolean | undefined {
    if (typeof act !== 'function') return undefined;
    try {
      (act as Callable)();
    } catch (error) {
      return isError(error, pattern);
    }
    return false;
  }

  function toHaveProperty(
    actual: unknown,
    path: string | string[],
    ...value: unknown[]
  ): boolean | undefined {
    if (isNothing(actual)) return undefined;
    let found = actual;
    for (const key of Array.isArray(path) ? path : (path.match(/[^.[\]]+/g) ?? [path])) {
      if (isNothing(found) || !(key in Object(found))) return false;
      found = (found as Bag)[key];
    }
    return value.length === 0 || same(found, value[0]);
  }

  const matchers: Record<string, Matcher> = {
    toBe: Object.is,
    toEqual: (actual, expected) => same(actual, expected),
    toStrictEqual: (actual, expected) => same(actual, expected, 'strict'),
    toMatchObject: (actual, expected) =>
      Object(actual) === actual ? same(actual, expected, 'subset') : undefined,
    toBeCloseTo: isClose,
    toBeTruthy: Boolean,
    toBeFalsy: (actual) => !actual,
    toBeNull: (actual) => actual === null,
    toBeUndefined: (actual) => actual === undefined,
    toBeDefined: (actual) => actual !== undefined,
    toBeNaN: Number.isNaN,
    toBeTypeOf: (actual, type: string) => typeof actual === type,
    toBeInstanceOf: (actual, type: Class) => actual instanceof type,
    toBeGreaterThan: ordering((a, b) => a > b),
    toBeGreaterThanOrEqual: ordering((a, b) => a >= b),
    toBeLessThan: ordering((a, b) => a < b),
    toBeLessThanOrEqual: ordering((a, b) => a <= b),
    toBeOneOf: (actual, choices: unknown[]) => choices.some((choice) => same(actual, choice)),
    toSatisfy: (actual, test: Callable) => Boolean(test(actual)),
    toContain: (actual, item: string) =>
      typeof actual === 'string' ? actual.includes(item) : itemsOf(actual)?.some((each) => each === item),
    toContainEqual: (actual, item) => itemsOf(actual)?.some((each) => same(each, item)),
    toHaveLength(actual, length) {
      const found = (Object(actual) as Bag).length;
      return typeof found === 'number' ? found === length : undefined;
    },
    toMatch: (actual, part: string) => (typeof actual === 'string' ? holds(actual, part) : undefined),
    toHaveProperty,
    toThrow,
    toThrowError: toThrow,
  };

  type Judge = (matcher: Matcher, values: never[], wanted: boolean) => unknown;
  function offering(judge: Judge, wanted = true): object {
    // A proxy, since making every matcher anew for each assertion would use up the time limit.
    return new Proxy(matchers, {
      get: (_target, key: string) =>
        key === 'not'
          ? offering(judge, !wanted)
          : (...values: never[]) => judge(matchers[key] as Matcher, values, wanted),
    });
  }

  const now =
    (actual: unknown): Judge =>
    (matcher, values, wanted) =>
      begin()(matcher(actual, ...values) === wanted);

  const later =
    (actual: unknown, rejects: boolean): Judge =>
    (matcher, values, wanted) => {
      const report = begin();
      const promise: unknown = rejects && typeof actual === 'function' ? (actual as Callable)() : actual;
      if (typeof (Object(promise) as Bag).then !== 'function') return report(false, 'a promise');
      const settle = (rejected: boolean) => (value: unknown) => {
        if (rejected !== rejects) return report(false, rejects ? 'it to reject' : 'it to resolve', { value });
        const passed =
          rejected && matcher === toThrow ? isError(value, values[0]) : matcher(value, ...values);
        report(passed === wanted, undefined, { value });
      };
      return Promise.resolve(promise).then(settle(false), settle(true));
    };

  function expect(actual: unknown): object {
    const direct = offering(now(actual)) as Bag;
    return new Proxy(direct, {
      get: (_target, key: string) =>
        key === 'resolves' || key === 'rejects' ? offering(later(actual, key === 'rejects')) : direct[key],
    });
  }

  const wildcardTests: Record<string, Matcher> = {
    anything: (value) => !isNothing(value),
    any: (value, type: Class) =>
      (type as unknown) === Object
        ? typeof value === 'object'
        : !isNothing(value) && Object(value) instanceof type,
    closeTo: isClose,
    stringContaining: (value, part: string) => typeof value === 'string' && value.includes(part),
    stringMatching: (value, pattern: string) =>
      typeof value === 'string' && holds(value, new RegExp(pattern)),
    arrayContaining: (value, items: unknown[]) =>
      Array.isArray(value) && items.every((item) => value.some((each) => same(each, item))),
    objectContaining: (value, members: Bag) =>
      Object.keys(members).every((key) => key in Object(value) && same((value as Bag)[key], members[key])),
  };
  const makers = Object.entries(wildcardTests).map(([name, test]): [string, unknown] => [
    name,
    (...values: never[]) => {
      // Shaped so that feedback can spell it.
      const wildcard = { [name]: typeof values[0] === 'function' ? (values[0] as Class).name : values[0] };
      wildcards.set(wildcard, (value) => test(value, ...values) === true);
      return wildcard;
    },
  ]);
  return Object.assign(expect, Object.fromEntries(makers), { soft: expect });
}
