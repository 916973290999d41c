// Gives the harness a job, in the Python runner.
import { InputError } from '../../errors.ts';
import { sandboxOf } from '../../sandbox/pool.ts';
import { type Fault, SANDBOX_OPTIONS, type SandboxLimits } from '../../sandbox/sandbox.ts';
import type { Options } from '../../search/options.ts';
import type { PythonProblem } from './problem.ts';
import { brokenTest, type Tests } from './tests.ts';

/** What the runner takes, as JSON. The imports cost no time, and the expression must give JSON text. */
export interface Script {
  imports: string[];
  expression: string;
}

// In a variable, so that bundlers for the browser do not copy the file as an asset.
const FILE = './python.worker.js';

/** One worker, since a second would fetch and start the runtime again. */
export const pythonSandbox = sandboxOf(
  {
    startInBrowser: () => new Worker(new URL('./python.worker.js', import.meta.url), { type: 'module' }),
    fileInNode: () => new URL(FILE, import.meta.url),
  },
  1,
);

export const PYTHON_LIMITS = { ...SANDBOX_OPTIONS, seconds: { ...SANDBOX_OPTIONS.seconds, default: 5 } };

export const limitsOf = ({ seconds, megabytes }: Options): SandboxLimits => ({
  seconds: Number(seconds ?? PYTHON_LIMITS.seconds.default),
  megabytes: Number(megabytes ?? PYTHON_LIMITS.megabytes.default),
});

export function loadPython(): Promise<unknown> {
  const script: Script = { imports: [], expression: '"null"' };
  return pythonSandbox.evaluate(JSON.stringify(script), limitsOf({}));
}

/** Modules that take seconds to import, and what shows that a job needs them. */
const SLOW_IMPORTS = Object.entries({
  'harness.examples': /__doctest__/,
  unittest: /\bunittest\b/,
  asyncio: /\basync(?:io)?\b/,
});

export interface Tally {
  passed: number;
  failed: number;
  calls: number;
  failures: string[];
  /** The call that a fault ended. */
  running: string | null;
}

/** Of one call. `literal` is null for a value that no test could write. */
export type Outcome = { literal: string | null; shown: string } | { raised: string } | { unusable: string };

/** A fault may leave the part of the result that there was by then. */
export type Ran<Result> = { unusable: string } | { result?: Result; fault?: Fault };

type Job =
  | { action: 'test'; answer: string; tests: Tests; underTest: string[] }
  | { action: 'call' | 'read'; answer?: string; calls: readonly string[] };

/** Throws an `InputError` if the tests or the signature, and not the answer, are at fault. */
export async function runJob<Result extends object>(
  { name, helpers, header }: PythonProblem,
  job: Job,
  limits: SandboxLimits,
): Promise<Ran<Result>> {
  const tests = 'tests' in job ? job.tests : undefined;
  const text = JSON.stringify({ ...job, name, helpers, header, tests: tests?.python });
  const script: Script = {
    imports: SLOW_IMPORTS.flatMap(([module, sign]) => (sign.test(text.replaceAll('\\n', ' ')) ? module : [])),
    // A JSON string is a Python string too.
    expression: `__import__("harness.main").main.run(${JSON.stringify(text)})`,
  };
  const ran = await pythonSandbox.evaluate(JSON.stringify(script), limits);
  const fault = 'fault' in ran ? ran.fault : undefined;
  const result = ('value' in ran ? ran.value : JSON.parse(fault?.progress ?? 'null')) as
    Result | { unusable: string } | { broken: string; line: number } | null;
  if (result === null) return { fault };
  if ('unusable' in result) return fault ? { fault } : result;
  if (!('broken' in result)) return { result, fault };
  if (result.line < 0)
    throw new InputError(`The signature, or the code before it, cannot be run: ${result.broken}.`);
  throw brokenTest(tests?.source ?? '', result.line, result.broken);
}
