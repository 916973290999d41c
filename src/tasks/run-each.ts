import { type Fault, limitsFrom, type SandboxLimits } from '../sandbox/sandbox.ts';
import { type CheckContext, runScript } from './check-context.ts';
import { TOO_SLOW } from './prober.ts';

/** Many small inputs need far less than the limit, and an endless one uses all that it is given. */
const SHARE_OF_LIMIT = 0.25;
const MAX_RUNS = 6;

/** The results that a run gave, with null for none, and what ended it before the rest. */
type Batch = { done: (string | null)[]; fault?: Fault };

/** Runs one answer on many inputs, and goes on past one that ends the run. */
export async function runEachBy(
  inputs: readonly string[],
  limits: SandboxLimits,
  runBatch: (inputs: readonly string[], limits: SandboxLimits) => Promise<Batch>,
): Promise<(string | undefined)[]> {
  const share = { ...limits, seconds: SHARE_OF_LIMIT * limits.seconds };
  const results: (string | undefined)[] = [];
  for (let run = 0; run < MAX_RUNS && results.length < inputs.length; run++) {
    const { done, fault } = await runBatch(inputs.slice(results.length), share);
    results.push(...done.map((result) => result ?? undefined));
    // An input is blamed only if it was the first, and so had the whole limit to itself.
    if (fault && done.length === 0)
      results.push(['time', 'memory'].includes(fault.kind) ? TOO_SLOW : undefined);
  }
  return results;
}

/** For JavaScript. A script gives a list of results, and before each input reports as its progress those that it has. */
export const runEach = (
  inputs: readonly string[],
  scriptFor: (inputs: readonly string[]) => string,
  context: CheckContext,
): Promise<(string | undefined)[]> =>
  runEachBy(inputs, limitsFrom(context.options), async (rest, { seconds }) => {
    const ran = await runScript(scriptFor(rest), { ...context, options: { ...context.options, seconds } });
    return 'fault' in ran
      ? { done: JSON.parse(ran.fault.progress ?? '[]') as Batch['done'], fault: ran.fault }
      : { done: ran.value as Batch['done'] };
  });
