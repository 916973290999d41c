import { defaultSandbox } from '../sandbox/default.ts';
import { type Fault, limitsFrom, type Sandbox, type ScriptResult } from '../sandbox/sandbox.ts';
import type { Check } from '../search/events.ts';
import type { Options } from '../search/options.ts';

export interface CheckContext {
  options: Options;
  sandbox?: Sandbox;
}

/** Runs it within the limits that the task's options set. */
export const runScript = (script: string, { options, sandbox }: CheckContext): Promise<ScriptResult> =>
  (sandbox ?? defaultSandbox()).evaluate(script, limitsFrom(options));

/** QuickJS's errors at limits that are lower than Node's, and what a script that meets one needs. */
const ENGINE_LIMITS = [
  ['too many arguments in function call', 'a call with more than 65,534 arguments'],
  ['BigInt is too large', 'a BigInt of more than a million bits'],
] as const;

const unchecked = (subject: string, rest: string): Check => ({
  status: 'unknown',
  feedback: `${subject} ${rest} So the answer has neither passed nor failed.`,
});

/** The check of a run that the sandbox could not finish as Node would. `subject` is what ran, such as "The code". */
export const withheld = (subject: string, { message }: Fault): Check =>
  unchecked(subject, message.replace(/^It /, ''));

/** The check as it is, unless it failed at a limit that only the sandbox has. */
export function unlessLimited(subject: string, check: Check): Check {
  const limit = ENGINE_LIMITS.find(([error]) => check.feedback?.includes(`RangeError: ${error}`));
  return limit && check.status === 'fail'
    ? unchecked(subject, `needs ${limit[1]}, which the sandbox lacks.`)
    : check;
}
