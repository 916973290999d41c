import type { Task, TaskWording } from '../task.ts';
import { gradeOf } from '../whole-answer.ts';
import { checkExpression, extractExpression } from './answer.ts';
import { GAME24_LAYOUT } from './layout.ts';
import { OTHER_TARGET_PROMPTS, PROMPTS } from './prompts.ts';
import { dealHands, GAME24_OPTIONS, parsePuzzle, rulesFrom, TARGET } from './puzzle.ts';
import { findStepFault, parseNumbers } from './step.ts';
import { createWorld, type Game24State } from './world.ts';

const wordingFor = (target: number): TaskWording => ({
  instructions: `Make ${target} with + − × ÷, using each once.`,
  prompts: target === TARGET ? PROMPTS : OTHER_TARGET_PROMPTS,
  verified: `Checked in exact fractions: each number is used once, and it makes ${target}.`,
});

export const game24: Task<Game24State> = {
  id: 'game24',
  label: 'Game of 24',
  ...wordingFor(TARGET),
  wording: (options) => wordingFor(rulesFrom(options).target),
  examples: ['4 9 10 13', '1 2 3 4', '3 3 8 8', '5 10 12 11'],
  options: GAME24_OPTIONS,
  auto: {
    method: 'tot-bfs',
    options: {},
    reason: 'It solved the most hard puzzles of the methods measured.',
  },
  layout: GAME24_LAYOUT,
  generate: dealHands,
  createWorld(problem, options) {
    const { target, count } = rulesFrom(options);
    return createWorld(parsePuzzle(problem, count), target);
  },
  checkAnswer(problem, reply, grading) {
    const { target, count } = rulesFrom(grading?.options);
    const check = checkExpression(
      parsePuzzle(problem, count),
      target,
      extractExpression(reply, target, count),
    );
    return Promise.resolve(gradeOf(check));
  },
  checkStep(state, line) {
    const numbers = parseNumbers(state);
    // A state is often a model's own text, so one that cannot be read fails the step and throws nothing.
    if (!numbers) return { valid: false, reason: 'malformed: The state is not a list of numbers.' };
    const fault = findStepFault(numbers, line);
    return fault ? { valid: false, reason: `${fault.code}: ${fault.message}` } : { valid: true };
  },
};
