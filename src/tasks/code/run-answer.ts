// Runs an answer against tests in the sandbox.
import { InputError } from '../../errors.ts';
import type { Fault } from '../../sandbox/sandbox.ts';
import { type CheckContext, runScript } from '../check-context.ts';
import { helpersUnderTest } from '../repair.ts';
import type { PreparedAnswer } from './answer.ts';
import type { CompiledTests } from './compile-tests.ts';
import { clip } from './feedback.ts';
import { guestScript } from './guest-script.ts';
import type { Tally } from './guest/recorder.ts';
import { type Job, PARTS, type Result, runTests } from './guest/run-tests.ts';
import { plainHelpers } from './imports.ts';
import { BrokenTest } from './pairs.ts';
import type { CodeProblem } from './problem.ts';
import { syntaxProblem } from '../javascript-syntax.ts';
import { runnable } from './standalone.ts';

/** In characters, for a value in feedback. */
const FEEDBACK_ROOM = 80;

function scriptFor(problem: CodeProblem, tests: CompiledTests, answer: PreparedAnswer, room: number): string {
  const helpers = plainHelpers(problem.helpers);
  const listed = tests.steps.flatMap((step) => (step.listed ? step.text : []));
  const underTest = problem.original
    ? helpersUnderTest(problem.name, `${helpers.code}\n${problem.original}`, listed)
    : [];
  const job: Job = {
    name: problem.name,
    helpers: helpers.code,
    helperNames: helpers.names,
    shadowing: helpers.shadowing,
    underTest: underTest.filter((each) => helpers.shadowing.includes(each)),
    answer: answer.code,
    assigned: answer.assigned,
    tests: tests.code,
    steps: tests.steps.map(({ asserts, awaited, certain, standalone }) => ({
      asserts,
      awaited,
      certain,
      standalone,
    })),
    origins: tests.claims.map(({ origin = -1 }) => origin),
    room,
  };
  return guestScript(runTests, job, PARTS);
}

/** A test that was passed over although nothing went wrong. */
function neverRan({ skipped, failed, unanswered, interrupted, running }: Tally): Tally['broken'] {
  const isSound = failed + unanswered === 0 && !interrupted && running === undefined;
  return isSound && skipped !== undefined
    ? { step: skipped, reason: 'never ran, so it would not count' }
    : undefined;
}

/** Why the tests could not start, or else how far they got and what ended them early. */
type Ran = { unusable: string } | { tally?: Tally; fault?: Fault };

/** Throws an `InputError` if the tests or the helpers, and not the answer, turn out to be at fault. */
export async function runAnswer(
  problem: CodeProblem,
  tests: CompiledTests,
  answer: string,
  context: CheckContext,
  room = FEEDBACK_ROOM,
): Promise<Ran> {
  let prepared: PreparedAnswer;
  try {
    prepared = runnable(answer, problem);
  } catch (error) {
    const { message, line } = syntaxProblem(error);
    const text = answer.split('\n')[line - 1]?.trim() ?? '';
    return { unusable: `The code does not parse. SyntaxError: ${message}, on line ${line}: ${clip(text)}` };
  }

  const ran = await runScript(scriptFor(problem, tests, prepared, room), context);
  if ('fault' in ran) {
    const { progress } = ran.fault;
    return { tally: progress === undefined ? undefined : (JSON.parse(progress) as Tally), fault: ran.fault };
  }
  const result = ran.value as Result;
  if (result.kind === 'broken-helpers')
    throw new InputError(`The code before the signature threw ${result.threw}.`);
  if (result.kind === 'broken-answer')
    return { unusable: `The code threw ${result.threw} outside the function ${problem.name}.` };
  if (result.kind === 'undefined') {
    const cause = result.threw === undefined ? 'does not define' : `threw ${result.threw} before it defined`;
    return { unusable: `The code ${cause} the function ${problem.name}.` };
  }
  const { tally } = result;
  const broken = tally.broken ?? neverRan(tally);
  if (!broken) return { tally };
  const step = tests.steps[broken.step ?? -1];
  throw step
    ? new BrokenTest(tests.source, step.line, `it ${broken.reason}`)
    : new InputError(`The tests ${broken.reason}.`);
}
