import type { CheckContext } from '../check-context.ts';
import type { Prober } from '../prober.ts';
import { runEachBy } from '../run-each.ts';
import { furtherCalls } from './further-calls.ts';
import { readPythonProblem } from './problem.ts';
import { limitsOf, type Outcome, runJob } from './run.ts';
import { RAISES, readTests } from './tests.ts';

const RAISED = 'raises';

const resultOf = (outcome: Outcome): string | null =>
  'raised' in outcome ? RAISED : 'literal' in outcome ? outcome.literal : null;

async function runAll(
  text: string,
  answer: string,
  inputs: readonly string[],
  { options }: CheckContext,
): Promise<(string | undefined)[]> {
  const problem = readPythonProblem(text);
  const results = await runEachBy(inputs, limitsOf(options), async (calls, limits) => {
    const ran = await runJob<Outcome[]>(problem, { action: 'call', answer, calls }, limits);
    return 'unusable' in ran
      ? { done: calls.map(() => null) }
      : { done: ran.result?.map(resultOf) ?? [], fault: ran.fault };
  });
  // A function that returns nothing works on its arguments, so its results would agree with any other's.
  return results.some((result) => result !== 'None' && result !== RAISED) ? results : [];
}

export const pythonProber: Prober = {
  usualRivals: 3,
  runAll,
  furtherInputs: (text, { rivals }) => furtherCalls(readPythonProblem(text), rivals),
  countTests: (text) => readTests(readPythonProblem(text)).listed.length,
  hint: (input, expected) =>
    `# ${input} must ${RAISES.test(expected) ? 'raise an error' : `return ${expected}`}`,
  // Python holds 2 and 2.0 equal, and two right ways to do a sum may differ in their last digits.
  resultKey: (result) =>
    result.replace(/'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\b(\d+\.\d+)/g, (found, number?: string) =>
      number === undefined ? found : String(Number(Number(number).toPrecision(11))),
    ),
};
