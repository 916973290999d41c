import type { Check } from '../../search/events.ts';
import { type CheckContext, runScript, withheld } from '../check-context.ts';

/** `unusable` says why the pattern gave no value, and `check` what that makes of the attempt. */
export type Ran<Value> = { value: Value } | { unusable: string; check: Check };

/** Runs a script whose only untrusted part is a pattern. */
export async function runPattern<Value>(script: string, context: CheckContext): Promise<Ran<Value>> {
  const ran = await runScript(script, context);
  if (!('fault' in ran)) return { value: ran.value as Value };
  const { kind, message } = ran.fault;
  if (kind === 'withheld') return { unusable: message, check: withheld('The pattern', ran.fault) };
  const feedback = `The pattern ${kind === 'error' ? 'is not valid:' : 'backtracks too much.'} ${message}`;
  return { unusable: feedback, check: { status: 'fail', score: 0, feedback } };
}
