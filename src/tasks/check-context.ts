import { defaultSandbox } from '../sandbox/default.ts';
import { limitsFrom, type Sandbox, type ScriptResult } from '../sandbox/sandbox.ts';
import type { Options } from '../search/options.ts';

export interface CheckContext {
  options: Options;
  sandbox?: Sandbox;
}

/** Runs it within the limits that the task's options set. */
export const runScript = (script: string, { options, sandbox }: CheckContext): Promise<ScriptResult> =>
  (sandbox ?? defaultSandbox()).evaluate(script, limitsFrom(options));
