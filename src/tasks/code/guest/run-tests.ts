import { makeAssert } from './assertions.ts';
import { deepEqual } from './equal.ts';
import { lockDown } from './lock-down.ts';
import { makeRecorder, type Plan, type Tally } from './recorder.ts';
import { show } from './show.ts';

/** In the sandbox, `runTests` can reach these only through its parameter. */
export const PARTS = { lockDown, show, deepEqual, makeAssert, makeRecorder };

export interface Job extends Plan {
  helpers: string;
  helperNames: string[];
  answer: string;
  assigned: string[][];
  tests: string;
}

export type Result =
  | { kind: 'ran'; tally: Tally }
  | { kind: 'undefined'; threw?: string }
  | { kind: 'broken-helpers'; threw: string };

/** The answer is compiled apart from this function and from the tests, so no variable of theirs is in its reach. */
export async function runTests(job: Job, parts: typeof PARTS): Promise<Result> {
  type Callable = (...values: unknown[]) => unknown;
  type Bag = Record<string, unknown>;
  const globals = globalThis as Bag;
  const report = (globals.reportProgress ?? (() => {})) as (text: string) => void;
  delete globals.reportProgress;
  parts.lockDown(job.assigned);

  const compile = (scope: Bag, body: string): unknown =>
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- this runs in the sandbox
    (new Function(...Object.keys(scope), body) as Callable)(...Object.values(scope));
  const silent = (own: Bag = {}): unknown =>
    new Proxy(() => {}, { get: (_target, key: string) => own[key] ?? (() => {}) });
  const requireFrom = (modules: Bag) => (id: string) => {
    const found = modules[id.replace(/^node:/, '')];
    if (!found) throw new Error(`Cannot load ${id}: there are no modules here`);
    return found;
  };

  const recorder = parts.makeRecorder(job, parts.show, report);
  const assert = parts.makeAssert(recorder.begin, parts.deepEqual);
  const pair = (actual: unknown, expected: unknown): void =>
    recorder.begin()(parts.deepEqual(actual, expected, 'pair'));
  const test = (_title: string, act: Callable): unknown => act();
  Object.assign(test, { test, it: test, describe: test });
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
  const testScope = {
    ...{ assert, test, it: test, describe: test, module: { exports: {} }, exports: {} },
    console: silent({ assert: (value: unknown) => assert.ok(value) }),
    require: requireFrom({ assert, 'assert/strict': assert.strict, test }),
    JSON: { parse: JSON.parse, stringify },
    $test: { ...recorder.hooks, pair },
  };

  let given: { helpers: Bag; runTests(watched: unknown, scope: Bag): Promise<unknown> };
  try {
    given = compile(
      { console: silent(), assert: silent(), module: { exports: {} } },
      `let ${job.name};{${job.helpers}\n;return {
        helpers: { ${job.helperNames.join()} },
        runTests($watched, { ${Object.keys(testScope)
          .filter((key) => key !== job.name && !job.helperNames.includes(key))
          .join()} }) {
          ${job.name} = $watched;
          return (async () => {${job.tests}\n})();
        },
      }}`,
    ) as typeof given;
  } catch (error) {
    return { kind: 'broken-helpers', threw: parts.show(error, 80) };
  }
  for (const helper of Object.values(given.helpers)) {
    if (typeof helper === 'function') Object.freeze(Object.freeze(helper).prototype);
  }

  const module = { exports: {} as Bag };
  let [read, threw]: [() => unknown, string?] = [() => undefined];
  const answerScope = {
    ...{ module, exports: module.exports, console: silent(), assert: silent() },
    require: requireFrom({ assert: silent(), 'assert/strict': silent() }),
    ...given.helpers,
    // Hides any built-in of the same name.
    [job.name]: undefined,
    $offer: (reader: () => unknown) => (read = reader),
  };
  let target: unknown;
  try {
    // An example that throws after the function is defined does not spoil it.
    await compile(answerScope, `return (async () => {$offer(() => ${job.name});${job.answer}\n})()`);
  } catch (error) {
    threw = parts.show(error, 80);
  }
  try {
    target = read() ?? module.exports[job.name] ?? module.exports;
  } catch {
    // Its declaration was never reached.
  }
  if (typeof target !== 'function') return { kind: 'undefined', threw };

  let finished = false;
  const running = recorder.hooks.waitFor(undefined, () =>
    given.runTests(recorder.watch(target as Callable), testScope),
  );
  void running.then(() => (finished = true));
  // Timers take no real time, so this one fires when all else is done.
  await new Promise((resolve) => setTimeout(resolve, 2 ** 31));
  const tally = recorder.tally();
  return {
    kind: 'ran',
    tally: { ...tally, interrupted: tally.interrupted || !finished, stalled: !finished },
  };
}
