import { makeAssert } from './assertions.ts';
import { deepEqual } from './equal.ts';
import { makeExpect } from './expect.ts';
import { lockDown } from './lock-down.ts';
import { makeRecorder, type Plan, type Tally } from './recorder.ts';
import { makeRunner } from './runner.ts';
import { show } from './show.ts';
import { makeStandIns } from './stand-ins.ts';
import { makeTestScope } from './test-scope.ts';

/** In the sandbox, `runTests` can reach these only through its parameter. */
export const PARTS = {
  lockDown,
  show,
  deepEqual,
  makeAssert,
  makeExpect,
  makeRecorder,
  makeRunner,
  makeStandIns,
  makeTestScope,
};

export interface Job extends Plan {
  helpers: string;
  helperNames: string[];
  /** The helpers that take the place of a test global of the same name. */
  shadowing: string[];
  /** The helpers that the tests take from the answer. */
  underTest: string[];
  answer: string;
  assigned: string[][];
  tests: string;
}

export type Result =
  | { kind: 'ran'; tally: Tally }
  | { kind: 'undefined'; threw?: string }
  | { kind: 'broken-helpers'; threw: string }
  | { kind: 'broken-answer'; threw: string };

/** The answer is compiled apart from this function and from the tests, so no variable of theirs is in its reach. */
export async function runTests(job: Job, parts: typeof PARTS): Promise<Result> {
  type Callable = (...values: unknown[]) => unknown;
  type Bag = Record<string, unknown>;
  const globals = globalThis as Bag;
  const report = (globals.reportProgress ?? (() => {})) as (text: string) => void;
  delete globals.reportProgress;
  const recorder = parts.makeRecorder(job, parts.show, report);
  const heard =
    (act: Callable) =>
    (...values: unknown[]) => {
      try {
        act(...values);
      } catch (error) {
        recorder.uncaught(error);
      }
    };
  for (const timer of ['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask']) {
    const start = globals[timer] as Callable;
    globals[timer] = (act: unknown, ...values: unknown[]) =>
      start(typeof act === 'function' ? heard(act as Callable) : act, ...values);
  }
  parts.lockDown(job.assigned);

  const compile = (scope: Bag, body: string): unknown =>
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- this runs in the sandbox
    (new Function(...Object.keys(scope), body) as Callable)(...Object.values(scope));
  const standIns = parts.makeStandIns(parts);
  const { scope: testScope, finish } = parts.makeTestScope(recorder, parts, standIns);

  let given: { helpers: Bag; runTests(watched: unknown, scope: Bag, underTest: Bag): Promise<unknown> };
  try {
    given = compile(
      { ...standIns.globals, module: { exports: {} } },
      `let ${job.name};{${job.helpers}\n;return {
        helpers: { ${job.helperNames.join()} },
        runTests($watched, { ${Object.keys(testScope)
          .filter((key) => key !== job.name && !job.shadowing.includes(key))
          .join()} }, { ${job.underTest.join()} }) {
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
  let readUnderTest = (): Bag => ({});
  const answerScope = {
    ...{ module, exports: module.exports, console: standIns.silent(), require: standIns.globals.require },
    ...given.helpers,
    // Hides any built-in of the same name.
    [job.name]: undefined,
    $offer: (...readers: [() => unknown, () => Bag]) => ([read, readUnderTest] = readers),
  };
  let target: unknown;
  try {
    await compile(
      answerScope,
      `return (async () => {$offer(() => ${job.name}, () => ({ ${job.underTest.join()} }));${job.answer}\n})()`,
    );
  } catch (error) {
    threw = parts.show(error, 80);
  }
  try {
    target = read() ?? module.exports[job.name] ?? module.exports;
  } catch {
    // Its declaration was never reached.
  }
  if (typeof target !== 'function') return { kind: 'undefined', threw };
  // Its examples are gone, so what is left would throw when pasted too.
  if (threw !== undefined) return { kind: 'broken-answer', threw };

  let finished = false;
  void recorder.hooks
    .waitFor(undefined, () => given.runTests(recorder.watch(target as Callable), testScope, readUnderTest()))
    .then(finish)
    .then(() => (finished = true));
  // Timers take no real time, so this one fires when all else is done.
  await new Promise((resolve) => setTimeout(resolve, 2 ** 31));
  const tally = recorder.tally();
  return {
    kind: 'ran',
    tally: { ...tally, interrupted: tally.interrupted || !finished, stalled: !finished },
  };
}
