// The first screen's lesson: the built-in model tries a number puzzle once, and then searches.
import { InputError } from '../errors.ts';
import type { Models } from '../models/model.ts';
import { describeBuiltIn } from '../models/built-in/description.ts';
import { MAX_SEED } from '../search/random.ts';
import type { SearchRequest } from '../settings.ts';
import { dealHands, GAME24_OPTIONS, wordsOf } from '../tasks/game24/puzzle.ts';
import { typedNumber } from '../typed-number.ts';

export interface Puzzle {
  numbers: string;
  target: string;
}

/** A hand that was held out of training, chosen because the model's one try misses it. */
export const FIRST_PUZZLE: Puzzle = { numbers: '4 5 5 7', target: '24' };

export const MODELS: Models = { model: describeBuiltIn(false) };
export const ONE_TRY = { method: 'cot', options: { constrained: true, temperature: 0 } };

export function requestFor({ numbers, target }: Puzzle): SearchRequest {
  const { length: count } = wordsOf(numbers);
  const { min, max } = GAME24_OPTIONS.count;
  if (count < min || count > max)
    throw new InputError(`Type from ${min} to ${max} numbers, such as ${FIRST_PUZZLE.numbers}.`);
  return {
    task: 'game24',
    problem: numbers,
    taskOptions: { count, target: typedNumber(target, 'The target') },
  };
}

export function dealPuzzle(count: number, target: number): Puzzle {
  const [numbers = ''] = dealHands(1, Math.floor(Math.random() * MAX_SEED), { count });
  return { numbers, target: String(target) };
}
