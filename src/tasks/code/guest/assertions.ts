import type { deepEqual } from './equal.ts';

type Method = (...values: never[]) => unknown;
export type Assert = Method & Record<string, Method> & { ok(value: unknown): void; strict: Method };

/** `wanted` says what was expected, where no value does. `settled` is what a promise under test came to. */
export type Report = (passed: boolean, wanted?: string, settled?: { value: unknown }) => void;

/** Node's `assert`. `begin` gives the way to report one assertion, which may record a failure or throw it. */
export function makeAssert(
  begin: () => Report,
  equal: typeof deepEqual,
  isTrue: (value: unknown) => boolean = Boolean,
): Assert {
  type Act = () => unknown;

  function fits(error: unknown, pattern: unknown): boolean {
    if (pattern instanceof RegExp) return pattern.test(String(error));
    if (typeof pattern === 'function') {
      if (pattern === Error || pattern.prototype instanceof Error) return error instanceof pattern;
      return (pattern as (error: unknown) => unknown)(error) === true;
    }
    if (typeof pattern !== 'object' || pattern === null) return true;
    const keys = [...Object.keys(pattern), ...(pattern instanceof Error ? ['name', 'message'] : [])];
    return keys.every((key) => {
      const [found, wanted] = [Object(error), pattern].map((owner: Record<string, unknown>) => owner[key]);
      return wanted instanceof RegExp ? wanted.test(String(found)) : equal(found, wanted, 'strict');
    });
  }

  function toThrow(pattern: unknown): string {
    if (pattern instanceof RegExp) return `an error that matches ${String(pattern)}`;
    if (typeof pattern === 'function' && /Error$/.test(pattern.name)) return `it to throw ${pattern.name}`;
    const message = (pattern as Error | undefined)?.message;
    return message ? `an error with the message ${String(message)}` : 'it to throw an error';
  }

  const settle = async (act: Act | Promise<unknown>): Promise<unknown> =>
    await (typeof act === 'function' ? act() : act);
  const common = {
    ok: (value: unknown) => begin()(isTrue(value)),
    fail: () => begin()(false),
    ifError: (value: unknown) => begin()(value === undefined || value === null),
    match: (text: unknown, pattern: RegExp) => begin()(typeof text === 'string' && pattern.test(text)),
    doesNotMatch: (text: unknown, pattern: RegExp) =>
      begin()(typeof text === 'string' && !pattern.test(text)),
    throws(act: Act, pattern: unknown) {
      if (typeof act !== 'function') throw new TypeError('assert.throws takes a function');
      const record = begin();
      try {
        act();
      } catch (error) {
        return record(fits(error, pattern), toThrow(pattern));
      }
      record(false, toThrow(pattern));
    },
    doesNotThrow(act: Act) {
      act();
      begin()(true);
    },
    rejects(act: Act, pattern: unknown) {
      const record = begin();
      return settle(act).then(
        () => record(false, toThrow(pattern)),
        (error) => record(fits(error, pattern), toThrow(pattern)),
      );
    },
    doesNotReject(act: Act) {
      const record = begin();
      return settle(act).then(
        () => record(true),
        () => record(false, 'no error'),
      );
    },
  };

  function build(strict: boolean): Assert {
    const tests: Record<string, (a: unknown, b: unknown) => boolean> = {
      // eslint-disable-next-line eqeqeq -- what assert.equal means
      Equal: (a, b) => Object.is(a, b) || (!strict && a == b),
      StrictEqual: Object.is,
      DeepEqual: (a, b) => equal(a, b, strict ? 'strict' : 'loose'),
      DeepStrictEqual: (a, b) => equal(a, b, 'strict'),
    };
    const assert = Object.assign((value: unknown) => common.ok(value), common) as unknown as Assert;
    for (const [name, holds] of Object.entries(tests)) {
      assert[name.charAt(0).toLowerCase() + name.slice(1)] = (a, b) => begin()(holds(a, b));
      assert[`not${name}`] = (a, b) => begin()(!holds(a, b));
    }
    assert.strict = strict ? assert : build(true);
    return assert;
  }

  return build(false);
}
