// Words the result of a test run, briefly enough for a small model's prompt.
import { diffChars } from 'diff';
import { clipped } from '../../errors.ts';
import type { Fault } from '../../sandbox/sandbox.ts';
import type { Check } from '../../search/events.ts';
import type { CompiledTests } from './compile-tests.ts';
import type { Failure, Tally } from './guest/recorder.ts';

const MAX_LINES = 3;
const MAX_SOURCE = 120;

export const clip = (text: string): string => clipped(text, MAX_SOURCE);

function describeFailure(failure: Failure, { steps, claims }: CompiledTests): string {
  const { call, actual, expected, threw } = failure;
  const [step, claim] = [steps[failure.step ?? -1], claims[failure.claim ?? -1]];
  const test = step ? `the test ${clip(step.text)}` : 'the tests';
  const wanted = failure.wanted ?? claim?.wanted.replace('{}', () => expected ?? '');
  const happened =
    call && `${call.text} ${call.threw === undefined ? `returned ${call.returned}` : `threw ${call.threw}`}`;

  if (threw !== undefined) return `${happened ? `${happened}, and then ` : ''}${test} threw ${threw}`;
  if (call?.threw !== undefined) {
    const instead = failure.wanted ?? step?.expects;
    if (instead !== undefined) return `${happened}, expected ${clip(instead)}`;
    return step?.asserts ? `${happened}, which fails ${test}` : `${happened}`;
  }
  if (wanted === undefined) return happened ? `${happened}, which fails ${test}` : `${test} failed`;
  if (!claim || actual === undefined) return `${happened ?? test}, expected ${wanted}`;
  return `${happened ? `${happened}, so ` : ''}${clip(claim.subject)} was ${actual}, expected ${wanted}`;
}

/** Any result is nearer than a throw, and the more so the more of the expected text it has. */
function nearnessOf({ call, threw, actual = call?.returned, expected = '' }: Failure): number {
  if (threw !== undefined || call?.threw !== undefined || actual === undefined) return 0.1;
  const shared = diffChars(actual, expected).reduce(
    (sum, { added, removed, count }) => sum + (added || removed ? 0 : count),
    0,
  );
  return 0.2 + (0.8 * shared) / Math.max(1, actual.length, expected.length);
}

export function describeFault({ kind, message }: Fault, running = 'The code'): string {
  const advice = kind === 'time' ? ' Look for an endless loop, or a faster way.' : '';
  return message.startsWith('It ') ? `${running}${message.slice(2)}${advice}` : `${running} threw ${message}`;
}

/** `fault` is what ended the run early. */
export function checkOf(tally: Tally | undefined, tests: CompiledTests, fault?: Fault): Check {
  if (!tally) return { status: 'fail', score: 0, feedback: fault && describeFault(fault) };
  const { passed, running, stalled, calls } = tally;
  const hung = !fault && (stalled || running !== undefined);
  const cutShort = fault !== undefined || hung;
  // When nothing went wrong, an assertion that did not run lies on a branch that was rightly not taken.
  const missed = cutShort || tally.interrupted ? tally.unreached : tally.unanswered;
  const failed = tally.failed + Math.max(missed, Number(cutShort));
  if (failed === 0) {
    return passed > 0 && calls > 0
      ? { status: 'pass', score: 1 }
      : { status: 'unknown', feedback: passed > 0 ? 'No test called the function.' : 'No assertion ran.' };
  }

  const waiting = tests.steps[tally.waiting ?? -1];
  const ending = [
    ...(fault ? [describeFault(fault, running)] : []),
    ...(hung ? [`${running ?? 'The code'} gave a promise that never settles`] : []),
    ...(!cutShort && tally.failed === 0 ? [`The test ${clip(waiting?.text ?? '')} was never reached`] : []),
  ];
  const lines = tally.failures
    .slice(0, MAX_LINES - ending.length)
    .map((each) => describeFailure(each, tests));
  const total = passed + failed;
  const nearness = tally.failures.reduce((sum, each) => sum + nearnessOf(each), 0) / total;
  return {
    status: 'fail',
    score: passed / total,
    ...(passed === 0 && { nearness }),
    feedback: [`Passed ${passed} of ${total} ${total === 1 ? 'test' : 'tests'}.`, ...lines, ...ending].join(
      '\n',
    ),
  };
}
