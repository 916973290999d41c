import type { Fault } from '../../sandbox/sandbox.ts';
import type { Check } from '../../search/events.ts';
import type { Options } from '../../search/options.ts';
import { withheld } from '../check-context.ts';
import { helpersUnderTest } from '../repair.ts';
import { codeOf, type PythonProblem } from './problem.ts';
import { limitsOf, runJob, type Tally } from './run.ts';
import type { Tests } from './tests.ts';

export function describeFault({ kind, message }: Fault, running = 'The code'): string {
  const advice = kind === 'time' ? ' Look for an endless loop, or a faster way.' : '';
  return `${running}${message.replace(/^It/, '')}${advice}`;
}

export async function checkPython(
  problem: PythonProblem,
  tests: Tests,
  answer: string,
  options: Options,
): Promise<Check> {
  const listed = tests.listed.map(({ text }) => text);
  const underTest = problem.body ? helpersUnderTest(problem.name, codeOf(problem), listed) : [];
  const ran = await runJob<Tally>(problem, { action: 'test', answer, tests, underTest }, limitsOf(options));
  if ('unusable' in ran) return { status: 'fail', score: 0, feedback: ran.unusable };
  const { result, fault } = ran;
  if (fault?.kind === 'withheld') return withheld('The code', fault);
  if (!result) return { status: 'fail', score: 0, feedback: fault && describeFault(fault) };

  const { passed, calls, failures, running } = result;
  const failed = Math.max(result.failed, Number(fault !== undefined));
  if (failed === 0) {
    return passed > 0 && calls > 0
      ? { status: 'pass', score: 1 }
      : { status: 'unknown', feedback: passed > 0 ? 'No test called the function.' : 'No assertion ran.' };
  }
  const total = passed + failed;
  const lines = [
    `Passed ${passed} of ${total} ${total === 1 ? 'test' : 'tests'}.`,
    ...failures,
    ...(fault ? [describeFault(fault, running ?? undefined)] : []),
  ];
  return { status: 'fail', score: passed / total, feedback: lines.join('\n') };
}
