// Runs one answer on many calls, and writes each result as a test would expect it.
import { limitsFrom } from '../../../sandbox/sandbox.ts';
import { type CheckContext, runScript } from '../../check-context.ts';
import { tryParse } from '../../javascript-syntax.ts';
import { TOO_SLOW } from '../../tryout.ts';
import { prepareAnswer } from '../answer.ts';
import { guestScript } from '../guest-script.ts';
import { CALL_PARTS, runCalls } from '../guest/run-calls.ts';
import { plainHelpers } from '../imports.ts';
import type { CodeProblem } from '../problem.ts';
import { withoutCopiedHelpers } from '../standalone.ts';

const THROWS = 'throws';
/** Many small calls need far less than the limit, and an endless one uses all that it is given. */
const SHARE_OF_LIMIT = 0.25;
const MAX_RUNS = 12;

export async function runAll(
  problem: CodeProblem,
  answer: string,
  calls: readonly string[],
  context: CheckContext,
): Promise<(string | undefined)[]> {
  if (!tryParse(answer)) return [];
  const { name, helpers } = problem;
  const code = `${plainHelpers(helpers).code}\n;{${prepareAnswer(withoutCopiedHelpers(answer, problem), name).code}\n;return ${name};}`;
  const options = { ...context.options, seconds: SHARE_OF_LIMIT * limitsFrom(context.options).seconds };
  const results: (string | undefined)[] = [];
  // A call that ends a script is blamed only if it was the first, and so had the whole limit to itself.
  for (let run = 0; run < MAX_RUNS && results.length < calls.length; run++) {
    const job = { name, code, calls: calls.slice(results.length), throws: THROWS };
    const ran = await runScript(guestScript(runCalls, job, CALL_PARTS), { ...context, options });
    const done = ('fault' in ran ? JSON.parse(ran.fault.progress ?? '[]') : ran.value) as (string | null)[];
    results.push(...done.map((result) => result ?? undefined));
    if ('fault' in ran && done.length === 0)
      results.push(['time', 'memory'].includes(ran.fault.kind) ? TOO_SLOW : undefined);
  }
  return results;
}
