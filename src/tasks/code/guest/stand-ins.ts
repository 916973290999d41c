import type { makeAssert } from './assertions.ts';
import type { deepEqual } from './equal.ts';

type Bag = Record<string, unknown>;
type Require = (id: string) => unknown;

export interface StandIns {
  /** A console that does nothing, but for the methods given. */
  silent: (own?: Bag) => unknown;
  requireFrom: (modules: Bag) => Require;
  /** What helpers and answers have in place of Node's globals. */
  globals: { console: unknown; assert: unknown; require: Require };
}

export function makeStandIns(parts: {
  makeAssert: typeof makeAssert;
  deepEqual: typeof deepEqual;
}): StandIns {
  const silent: StandIns['silent'] = (own = {}) =>
    new Proxy(() => {}, { get: (_target, key: string) => own[key] ?? (() => {}) });
  // The sandbox's own `require` withholds the verdict.
  const requireFrom: StandIns['requireFrom'] = (modules) => (id) =>
    modules[id.replace(/^node:/, '')] ?? ((globalThis as Bag).require as Require)(id);
  // Outside the tests, `assert` is Node's own: it throws, and counts for nothing.
  const assert = parts.makeAssert(
    () => (passed) => {
      const failure = { name: 'AssertionError', code: 'ERR_ASSERTION' };
      if (!passed) throw Object.assign(new Error('An assertion failed'), failure);
    },
    parts.deepEqual,
  );
  const require = requireFrom({ assert, 'assert/strict': assert.strict });
  return { silent, requireFrom, globals: { console: silent(), assert, require } };
}
