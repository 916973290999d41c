import { makeAssert } from './assertions.ts';
import { deepEqual } from './equal.ts';
import { literal } from './literal.ts';
import { makeStandIns } from './stand-ins.ts';

export const CALL_PARTS = { literal, makeAssert, deepEqual, makeStandIns };

interface Job {
  name: string;
  helpers: string;
  answer: string;
  calls: readonly string[];
  /** The results of calls that give no value. */
  words: { throws: string; tooSlow: string };
}

/** Gives null where the arguments cannot be made, or the result cannot be written down. What it has so far is reported before each call. */
export async function runCalls(job: Job, parts: typeof CALL_PARTS): Promise<(string | null)[]> {
  type Callable = (...values: unknown[]) => unknown;
  const globals = globalThis as { reportProgress?: Callable };
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- this runs in the sandbox
  const compile = (names: string, body: string): Callable => new Function(names, body) as Callable;
  const scope = { ...parts.makeStandIns(parts).globals, module: { exports: {} } };
  const [target, argumentsOf] = (await compile(
    Object.keys(scope).join(),
    `{${job.helpers}
    return (async ($arguments) => {${job.answer}
      return [${job.name}, $arguments];
    })(($call) => eval(\`((${job.name}) => \${$call})((...values) => values)\`))}`,
  )(...Object.values(scope))) as [Callable, (call: string) => unknown[]];

  const NEVER = {};
  // Timers take no real time, so this one fires when nothing else is left to happen.
  const settled = (value: unknown): unknown =>
    value instanceof Promise
      ? Promise.race([value, new Promise((end) => setTimeout(end, 2 ** 31, NEVER))])
      : value;

  async function resultOf(values: unknown[]): Promise<string> {
    let value;
    try {
      value = await settled(target(...values));
    } catch {
      return job.words.throws;
    }
    return value === NEVER ? job.words.tooSlow : parts.literal(value);
  }

  const results: (string | null)[] = [];
  for (const call of job.calls) {
    globals.reportProgress?.(JSON.stringify(results));
    try {
      const result = await resultOf(argumentsOf(call));
      results.push(result.length <= 2000 ? result : null);
    } catch {
      results.push(null);
    }
  }
  return results;
}
