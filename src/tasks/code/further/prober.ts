import type { CheckContext } from '../../check-context.ts';
import { tryParse } from '../../javascript-syntax.ts';
import { type Prober, TOO_SLOW } from '../../prober.ts';
import { runEach } from '../../run-each.ts';
import { compileTests } from '../compile-tests.ts';
import { guestScript } from '../guest-script.ts';
import { CALL_PARTS, runCalls } from '../guest/run-calls.ts';
import { plainHelpers } from '../imports.ts';
import { readCodeProblem } from '../problem.ts';
import { runnable } from '../standalone.ts';
import { withoutTypes } from '../typescript.ts';
import { furtherCalls } from './inputs.ts';
import { inputWriter } from './writer.ts';

const THROWS = 'throws';
export const MEANS_THROWS = /^(?:throws?|an error)$/i;

async function runAll(
  text: string,
  answer: string,
  inputs: readonly string[],
  context: CheckContext,
): Promise<(string | undefined)[]> {
  if (!tryParse(withoutTypes(answer))) return [];
  const problem = readCodeProblem(text);
  const { name } = problem;
  const job = {
    name,
    helpers: plainHelpers(problem.helpers).code,
    answer: runnable(answer, problem).code,
    words: { throws: THROWS, tooSlow: TOO_SLOW },
  };
  const results = await runEach(
    inputs,
    (calls) => guestScript(runCalls, { ...job, calls }, CALL_PARTS),
    context,
  );
  // A function that returns nothing works on its arguments, so its results would agree with any other's.
  return results.some((result) => result !== 'undefined' && result !== THROWS) ? results : [];
}

export const codeProber: Prober = {
  usualRivals: 3,
  inputWriter,
  runAll,
  furtherInputs: (text, leads) => furtherCalls(readCodeProblem(text), leads),
  countTests: (text) => compileTests(readCodeProblem(text)).steps.filter(({ listed }) => listed).length,
  hint: (input, expected) =>
    `// ${input} must ${MEANS_THROWS.test(expected) ? 'throw' : `return ${expected}`}`,
  // Two right ways to do a sum may differ in their last digits.
  resultKey: (result) =>
    result.replace(/\b\d+\.\d{11,}/g, (number) => String(Number(Number(number).toPrecision(11)))),
};
