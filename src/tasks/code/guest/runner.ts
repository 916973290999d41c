import type { Recorder } from './recorder.ts';

type Callable = (...values: unknown[]) => unknown;
type Bag = Record<string, unknown>;

export interface Runner {
  /** `test`, `describe`, the hooks and their other names. */
  globals: Bag & { test: Callable };
  /** Ties the function of a test or a hook to its step. `doneAt` is the place of its `done` parameter. */
  body: (step: number, doneAt: number, act: Callable) => Callable;
  /** How many assertions the running test must make. Without a number, at least one. */
  plan: (count?: number) => void;
  /** Runs every test that has not run yet. */
  finish(): Promise<void>;
}

/** What Jest, Vitest, Mocha and `node:test` share. Tests are collected first, and then run one after another. */
export function makeRunner(recorder: Recorder, contextual: Bag): Runner {
  /** Timers take no real time, so a long wait costs nothing. */
  const PATIENCE_MS = 1e7;
  const HOOKS = ['before', 'after', 'beforeEach', 'afterEach'] as const;

  type Body = Callable & { step?: number; doneAt?: number };
  /** A suite, or a test with its subtests. */
  type Group = Record<(typeof HOOKS)[number], Body[]> & {
    parent?: Group;
    queue: (() => Promise<void>)[];
    planned?: { count?: number };
  };

  const groupIn = (parent?: Group): Group => ({
    ...{ parent, queue: [] },
    ...{ before: [], after: [], beforeEach: [], afterEach: [] },
  });
  const lineage = (group?: Group): Group[] => (group ? [...lineage(group.parent), group] : []);
  const bodyIn = (values: unknown[]): Body => values.findLast((value) => typeof value === 'function') as Body;
  const root = groupIn();
  let current = root;
  let finished = false;

  /** The first argument is both Jest's `done` and the context of Vitest and `node:test`. */
  async function call(body: Body, row: unknown[] | undefined): Promise<void> {
    let done: Callable = () => {};
    const called = new Promise<{ error?: unknown }>((resolve) => (done = (error) => resolve({ error })));
    const context = Object.assign((error: unknown) => done(error), contextual, globals, {
      plan,
      diagnostic() {},
    });
    await body.call({ timeout() {}, slow() {} }, ...(row ?? [context]), done);
    if ((body.doneAt ?? -1) < (row?.length ?? 0)) return;
    const timer = setTimeout(() => done(new Error('done was never called')), PATIENCE_MS);
    const { error } = await called;
    clearTimeout(timer);
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- whatever the test gave
    if (error) throw error;
  }

  async function runHooks(hooks: Body[]): Promise<void> {
    for (const hook of hooks) await recorder.hooks.waitFor(hook.step, () => call(hook, undefined));
  }

  async function drain(group: Group): Promise<void> {
    await runHooks(group.before.splice(0));
    while (group.queue.length > 0) for (const next of group.queue.splice(0)) await next();
  }

  async function close(group: Group): Promise<void> {
    await drain(group);
    await runHooks(group.after.splice(0));
  }

  async function runTest(parent: Group, body: Body, row: unknown[] | undefined): Promise<void> {
    const [outer, own] = [current, groupIn(parent)];
    await runHooks(lineage(parent).flatMap(({ beforeEach }) => beforeEach));
    current = own;
    await recorder.hooks.waitFor(body.step, async () => {
      const before = recorder.begun();
      await call(body, row);
      await close(own);
      const [made, count] = [recorder.begun() - before, own.planned?.count];
      if (own.planned && (count === undefined ? made === 0 : made !== count))
        throw new Error(`${made} assertions ran, and not ${count ?? 'at least 1'}`);
    });
    current = outer;
    await runHooks(
      lineage(parent)
        .flatMap(({ afterEach }) => afterEach)
        .reverse(),
    );
  }

  /** In `node:test`, awaiting a test runs it. */
  function enqueue(group: Group, act: () => Promise<void>): PromiseLike<void> {
    group.queue.push(act);
    if (finished && group === root) void drain(root);
    return { then: (resolve, reject) => drain(group).then(resolve, reject) };
  }

  function addTest(body: Body, row?: unknown[]): unknown {
    const group = current;
    return enqueue(group, () => runTest(group, body, row));
  }

  function addSuite(body: Body, row?: unknown[]): unknown {
    const [outer, own] = [current, groupIn(current)];
    current = own;
    const collected = recorder.hooks.step(body.step ?? -1, () => body.call({ timeout() {} }, ...(row ?? [])));
    current = outer;
    return enqueue(outer, async () => {
      // What it threw has been recorded.
      await Promise.resolve(collected).catch(() => {});
      await close(own);
    });
  }

  /** A list of rows, or a template whose first line names the columns. */
  function rowsOf(table: unknown[], cells: unknown[]): unknown[][] {
    if (!('raw' in table)) return table.every(Array.isArray) ? table : table.map((row) => [row]);
    const names = String(table[0]).replace(/\s/g, '').split('|');
    return Array.from({ length: cells.length / names.length }, (_, row) => [
      Object.fromEntries(names.map((name, column) => [name, cells[row * names.length + column]])),
    ]);
  }

  function withVariants(add: typeof addTest): Callable {
    const plain = (...values: unknown[]): unknown => add(bodyIn(values));
    const each =
      (table: unknown[], ...cells: unknown[]) =>
      (...values: unknown[]) => {
        for (const row of rowsOf(table, cells)) add(bodyIn(values), row);
      };
    // `only` silences no other test, since every test counts.
    return Object.assign(plain, { each, only: plain, concurrent: plain, sequential: plain });
  }

  const plan = (count?: number): void => void (current.planned = { count });
  const [test, describe] = [withVariants(addTest), withVariants(addSuite)];
  const hooks = Object.fromEntries(
    HOOKS.map((name) => [name, (...values: unknown[]) => void current[name].push(bodyIn(values))]),
  );
  const globals = {
    ...{ test, it: test, describe, suite: describe, context: describe },
    ...{ ...hooks, beforeAll: hooks.before, afterAll: hooks.after },
  };
  Object.assign(test, globals);

  return {
    globals,
    plan,
    body: (step, doneAt, act) =>
      Object.assign(
        function (this: unknown, ...values: unknown[]) {
          return act.apply(this, values);
        },
        { step, doneAt },
      ),
    async finish() {
      await close(root);
      finished = true;
    },
  };
}
