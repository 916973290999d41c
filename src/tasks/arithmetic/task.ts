import { PROBLEM_NAMES } from '../layout.ts';
import type { Task } from '../task.ts';
import { calculate, trueValues } from './chain.ts';
import { makeArithmeticProblems } from './generate.ts';
import { parseChain } from './problem.ts';
import { PROMPTS } from './prompts.ts';
import { parseStep, readFinalNumber } from './reply.ts';
import { type ArithmeticState, createWorld } from './world.ts';

function faultInAnswer(problem: string, reply: string): string | undefined {
  const truth = trueValues(parseChain(problem)).at(-1);
  const read = readFinalNumber(reply);
  if (!read) return 'The reply gives no whole number as its answer.';
  if (read.cap !== undefined) return 'It follows a wrong approach.';
  return read.value === truth ? undefined : `The answer is ${truth}, not ${read.value}.`;
}

/** `state` is what is left of the chain, so the line must be its first step. */
function faultInStep(state: string, line: string): string | undefined {
  const chain = parseChain(state);
  const world = createWorld(chain, false);
  const applied = world.apply(world.root, line);
  if ('rejected' in applied) return applied.rejected;
  const sum = parseStep(line)?.sum;
  if (!sum) return 'The line gives a result without its sum.';
  const right = calculate(sum.left, { operator: sum.operator, operand: sum.right });
  const [written] = applied.state.values;
  return written === right ? undefined : `The result is ${right}, not ${written}.`;
}

export const arithmetic: Task<ArithmeticState> = {
  id: 'arithmetic',
  label: 'Chain arithmetic',
  instructions: 'Start with a number, then add, subtract and multiply in turn.',
  examples: [
    // The simulated model slips on this one, so a first press of Solve shows a search.
    'Start with 97. Add 41. Subtract 49. Add 38. Multiply by 3. Subtract 27.',
    '((86 - 29) * 7 + 54) * 3',
  ],
  options: {
    feedback: {
      kind: 'choice',
      label: 'Feedback',
      help: 'It comes from the true values, in place of tests.',
      default: 'partial',
      choices: { partial: 'The first wrong step', 'pass-fail': 'Pass or fail only' },
    },
  },
  auto: {
    method: 'lats',
    options: {},
    reason: 'Our variant of it solved the most simulated problems, with either kind of feedback.',
  },
  layout: {
    columns: { problem: [['problem', 'chain', 'expression'], ...PROBLEM_NAMES] },
    problemRoles: ['problem'],
    read: (cells) => ({ text: cells.text('problem') ?? '' }),
  },
  prompts: PROMPTS,
  verified: 'Checked against the true value of the chain.',
  generate: (count, seed) => makeArithmeticProblems({ count, seed }).map(({ text }) => text),
  createWorld: (problem, { feedback }) => createWorld(parseChain(problem), feedback !== 'pass-fail'),
  checkAnswer(problem, reply) {
    const reason = faultInAnswer(problem, reply);
    return Promise.resolve(reason === undefined ? { correct: true } : { correct: false, reason });
  },
  checkStep(state, line) {
    const reason = faultInStep(state, line);
    return reason === undefined ? { valid: true } : { valid: false, reason };
  },
};
