import { makeAssert } from './assertions.ts';
import { deepEqual } from './equal.ts';
import { literal } from './literal.ts';

export const CALL_PARTS = { literal, makeAssert, deepEqual };

interface Job {
  name: string;
  /** The body of a function that returns the answer's. */
  code: string;
  calls: string[];
  /** The result of a call that throws. */
  throws: string;
}

/** Gives null for a result that cannot be written down. What it has so far is reported before each call. */
export async function runCalls(job: Job, parts: typeof CALL_PARTS): Promise<(string | null)[]> {
  type Callable = (...values: unknown[]) => unknown;
  const globals = globalThis as { reportProgress?: Callable; require?: Callable };
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- this runs in the sandbox
  const compile = (...parts: string[]): Callable => new Function(...parts) as Callable;
  const silent = new Proxy({}, { get: () => () => {} });
  const assert = parts.makeAssert(
    () => (passed) => {
      if (!passed) throw new Error('An assertion failed');
    },
    parts.deepEqual,
  );
  const require = (id: string): unknown => (/^(?:node:)?assert\b/.test(id) ? assert : globals.require?.(id));
  const target = await compile(
    'console',
    'module',
    'require',
    `return (async () => {${job.code}})()`,
  )(silent, { exports: {} }, require);
  const results: (string | null)[] = [];
  for (const call of job.calls) {
    globals.reportProgress?.(JSON.stringify(results));
    let result: string | null = job.throws;
    try {
      const value = await compile(job.name, `return ${call}`)(target);
      result = null;
      const text = parts.literal(value);
      if (text.length <= 2000) result = text;
    } catch {
      // `result` says how far it got.
    }
    results.push(result);
  }
  return results;
}
