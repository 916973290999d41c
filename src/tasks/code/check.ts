import type { Check } from '../../search/events.ts';
import { type CheckContext, unlessLimited, withheld } from '../check-context.ts';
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
  if ('unusable' in ran)
    return unlessLimited('The code', { status: 'fail', score: 0, feedback: ran.unusable });
  if (ran.fault?.kind === 'withheld') return withheld('The code', ran.fault);
  return unlessLimited('The code', checkOf(ran.tally, tests, ran.fault));
}
