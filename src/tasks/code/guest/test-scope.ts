import type { makeAssert } from './assertions.ts';
import type { deepEqual } from './equal.ts';
import type { makeExpect } from './expect.ts';
import type { Recorder } from './recorder.ts';
import type { makeRunner } from './runner.ts';
import type { StandIns } from './stand-ins.ts';

type Bag = Record<string, unknown>;
type Callable = (...values: unknown[]) => unknown;

interface Parts {
  deepEqual: typeof deepEqual;
  makeAssert: typeof makeAssert;
  makeExpect: typeof makeExpect;
  makeRunner: typeof makeRunner;
}

/** The globals that only the tests have, and the way to run the tests that they have collected. */
export function makeTestScope(
  recorder: Recorder,
  parts: Parts,
  { silent, requireFrom }: StandIns,
): { scope: Bag; finish: () => Promise<void> } {
  const { begin } = recorder;
  // Any promise is truthy, so one that nothing awaits would pass whatever it holds.
  const assert = parts.makeAssert(
    begin,
    parts.deepEqual,
    (value) => Boolean(value) && !(value instanceof Promise),
  );
  const expect = parts.makeExpect(begin, parts.deepEqual);
  const runner = parts.makeRunner(recorder, { assert, expect });
  Object.assign(expect, { assertions: runner.plan, hasAssertions: runner.plan });

  /** Ignores `toJSON`, with which any value could pass for any other. */
  const stringify = (value: unknown, replacer?: Callable, space?: number): string =>
    JSON.stringify(
      value,
      replacer ??
        function (this: Bag, key: string) {
          const own = this[key];
          return own instanceof Date ? Date.prototype.toJSON.call(own) : own;
        },
      space,
    );

  const $test = {
    ...recorder.hooks,
    body: runner.body,
    pair: (actual: unknown, expected: unknown) => begin()(parts.deepEqual(actual, expected, 'pair')),
    never(condition: unknown) {
      begin()(!condition);
      return condition;
    },
    /** Its `throw` stays, and fails the test only if nothing catches it. */
    guard(condition: unknown) {
      const report = begin();
      if (!condition) report(true);
      return condition;
    },
  };
  const [module, library] = [{ exports: {} }, { ...runner.globals, expect }];
  const require = requireFrom({
    ...{ assert, 'assert/strict': assert.strict, test: runner.globals.test },
    ...{ vitest: library, '@jest/globals': library, 'bun:test': library, mocha: library },
  });
  return {
    finish: () => runner.finish(),
    scope: {
      ...{ ...library, assert, module, exports: module.exports, $test },
      console: silent({ assert: (value: unknown) => assert.ok(value) }),
      require: Object.assign(require, { main: module }),
      JSON: { parse: JSON.parse, stringify },
    },
  };
}
