import { limitsFrom } from '../sandbox/sandbox.ts';
import { type CheckContext, runScript } from './check-context.ts';
import { TOO_SLOW } from './prober.ts';

/** Many small inputs need far less than the limit, and an endless one uses all that it is given. */
const SHARE_OF_LIMIT = 0.25;
const MAX_RUNS = 6;

/**
 * Runs one answer on many inputs, and goes on past one that ends the script. A script gives a list of results,
 * with null for none, and before each input reports as its progress those that it has.
 */
export async function runEach(
  inputs: readonly string[],
  scriptFor: (inputs: readonly string[]) => string,
  context: CheckContext,
): Promise<(string | undefined)[]> {
  const options = { ...context.options, seconds: SHARE_OF_LIMIT * limitsFrom(context.options).seconds };
  const results: (string | undefined)[] = [];
  for (let run = 0; run < MAX_RUNS && results.length < inputs.length; run++) {
    const ran = await runScript(scriptFor(inputs.slice(results.length)), { ...context, options });
    const done = ('fault' in ran ? JSON.parse(ran.fault.progress ?? '[]') : ran.value) as (string | null)[];
    results.push(...done.map((result) => result ?? undefined));
    // An input is blamed only if it was the first, and so had the whole limit to itself.
    if ('fault' in ran && done.length === 0)
      results.push(['time', 'memory'].includes(ran.fault.kind) ? TOO_SLOW : undefined);
  }
  return results;
}
