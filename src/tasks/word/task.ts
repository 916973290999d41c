import { InputError, quote } from '../../errors.ts';
import type { Grade, Grading, Task } from '../task.ts';
import { finalAnswer, referenceNumber } from './answer.ts';
import { WORD_LAYOUT } from './layout.ts';
import { writeNumber } from './numbers.ts';
import { PROMPTS } from './prompts.ts';
import { slipIn } from './working.ts';
import { createWorld, MAX_STEPS, type WordState } from './world.ts';

function readProblem(text: string): string {
  if (text.trim() === '') throw new InputError('The problem is empty.');
  return text.trim();
}

/** Grades the answer as the reply states it, with no slip mended. */
function grade(problem: string, reply: string, { reference }: Grading = {}): Grade {
  if (reference === undefined)
    return { correct: false, reason: 'The problem has no reference answer.', ungraded: true };
  const [right, stated] = [referenceNumber(reference), finalAnswer(reply, problem)];
  if (!right) throw new InputError(`The reference answer ${quote(reference)} is not one number.`);
  if (!stated) return { correct: false, reason: 'The reply gives no number as its answer.' };
  return stated.equals(right)
    ? { correct: true }
    : { correct: false, reason: `The answer is ${writeNumber(right)}, not ${writeNumber(stated)}.` };
}

export const word: Task<WordState> = {
  id: 'word',
  label: 'Word problem',
  instructions: 'Solve a word problem whose answer is a number, step by step.',
  examples: [
    'A school hires 7 buses with 48 seats each. 29 seats stay empty, and 23 are taken by teachers. How many pupils are on the buses?',
    'Paint costs $18 a tin, and a tin covers 12 square metres. What does the paint cost for two coats on a wall of 54 square metres?',
    'A tank holds 1,250 litres. A farm uses 20% of it on Monday, and 175 litres on each of the next three days. How many litres are left?',
    'A cyclist rides for 3 hours at 24 km an hour, and then for 2 hours at half that speed. How many km does she ride?',
  ],
  options: {},
  budget: { steps: 16 * MAX_STEPS },
  auto: {
    method: 'self-consistency',
    options: { greedyFirst: true, weigh: true, forms: true, lead: 2 },
    reason:
      'With nothing to check an answer against, chains, programs and explanations vote, and those with sound working count for more.',
  },
  layout: WORD_LAYOUT,
  prompts: PROMPTS,
  createWorld: (problem) => createWorld(readProblem(problem)),
  checkAnswer: (problem, reply, grading) => Promise.resolve().then(() => grade(problem, reply, grading)),
  checkStep(_state, line) {
    const reason = line.trim() === '' ? 'The step is empty.' : slipIn(line);
    return reason === undefined ? { valid: true } : { valid: false, reason };
  },
};
