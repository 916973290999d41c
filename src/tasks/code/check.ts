import type { Check } from '../../search/events.ts';
import type { CheckContext } from '../check-context.ts';
import type { CompiledTests } from './compile-tests.ts';
import { checkOf } from './feedback.ts';
import type { CodeProblem } from './problem.ts';
import { runAnswer } from './run-answer.ts';

export async function checkCode(
  problem: CodeProblem,
  tests: CompiledTests,
  answer: string,
  context: CheckContext,
): Promise<Check> {
  const ran = await runAnswer(problem, tests, answer, context);
  return 'unusable' in ran
    ? { status: 'fail', score: 0, feedback: ran.unusable }
    : checkOf(ran.tally, tests, ran.fault);
}
