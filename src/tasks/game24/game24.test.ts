import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkAnswer, checkStep } from '../../check.ts';
import { movesFrom } from '../../search/moves.ts';
import { parseExpression } from '../expression.ts';
import { PROMPTS } from './prompts.ts';
import { parsePuzzle } from './puzzle.ts';
import { game24 } from './task.ts';
import { createWorld } from './world.ts';

describe('puzzles', () => {
  test.each([
    '4 9 10 13',
    '13,10,9,4',
    ' [4, 9, 10, 13]\r\n',
    '(4;9;10;13)',
    '{4\t9  10 13},',
    '４，９，１０，１３',
    '\uFEFF4\u00a09 10 13',
  ])('reads %j', (text) => expect(parsePuzzle(text)).toEqual([4, 9, 10, 13]));

  test.each([
    ['', /empty/],
    [' [ ] ', /empty/],
    ['4 9 10', /four numbers, but has 3/],
    ['4 9 10 13 2', /four numbers, but has 5/],
    ['4 9 x 13', /"x" is not a number/],
    ['4 9 1.5 13', /"1.5" is not a whole number/],
    ['4 9 -1 13', /"-1" is not a whole number/],
    ['4 9 10000 13', /from 0 to 9999/],
    ['4 9 2² 13', /"2²" is not a number/],
  ])('refuses %j', (text, message) => expect(() => parsePuzzle(text)).toThrow(message));
});

describe('answers', () => {
  test.each([
    ['3 3 8 8', '8 / (3 - 8 / 3)'],
    ['4 9 10 13', 'Steps:\r\n10 - 4 = 6\r\nAnswer: (10 - 4) * (13 - 9) = 24\r\n'],
    ['4 9 10 13', '**Answer:** (10 − 4) × (13 − 9) = 24\nI hope this helps!'],
    ['4 9 10 13', 'The answer is [10-4]x[13-9].'],
    ['4 9 10 13', 'Answer:\n$\\boxed{(10 - 4) \\times (13 - 9) = 24}$'],
    ['4 9 10 13', '```\n24 = (10 - 4) * (13 - 9)\n```'],
    ['1 1 1 24', '24 * 1 * 1 * 1 = 24'],
    ['1 1 4 6', 'Answer: **4 * 6 * 1 * 1** = 24\nThis answer is correct.'],
    ['1 1 4 6', '4 * 6 * 1 * 1 = 24\nThe answer is 24.'],
    ['1 1 4 6', 'Solution:\n```text\n4 * 6 * 1 * 1\n```'],
    ['3 3 8 8', 'Answer: \\frac{8}{3 - \\frac{8}{3}}'],
  ])('accepts %s: %j', async (puzzle, reply) => {
    expect(await checkAnswer('game24', puzzle, reply)).toEqual({ correct: true });
  });

  test.each([
    ['4 6 10 13', '4 * 6 = 24', /uses 4 6, but must use each of 4 6 10 13/],
    ['4 9 10 13', '(10 - 4) * 4 * (10 - 9)', /must use each/],
    ['4 9 10 13', '4 + 9 + 10 + 13 = 24', /makes 36/],
    ['2 2 4 6', '4 * 6 / (2 - 2)', /divides by zero/],
    ['1 2 3 3', '2 ** 3 * 3 * 1', /not an expression/],
    ['1 1 4 6', '4(6) * 1 * 1', /not an expression/],
    ['1 1 2 4', '24 * 1 * 1', /must use each/],
    ['1 1 4 6', 'Answer: 4 * 6 * 1 * 1\nNo wait.\nAnswer: none', /not an expression/],
    ['1 1 4 6', '', /not an expression/],
    ['1 1 4 6', `${'('.repeat(201)}4 * 6 * 1 * 1${')'.repeat(201)}`, /more than 200 brackets/],
    ['1 1 4 6', '1+'.repeat(1e6) + '1', /longer than/],
  ])('refuses answer %#', async (puzzle, reply, reason) => {
    expect(await checkAnswer('game24', puzzle, reply)).toEqual({
      correct: false,
      reason: expect.stringMatching(reason),
    });
  });

  test('answers that differ only in order or brackets vote together', () => {
    const form = (text) => parseExpression(text).normalForm;
    expect(form('(13 - 9) * (10 - 4)')).toBe(form('((10-4))*(13-9)'));
    expect(form('1 + (2 + 3)')).toBe(form('3 + 1 + 2'));
    expect(form('10 - 4')).not.toBe(form('4 - 10'));
  });
});

describe('steps', () => {
  test.each([
    ['4 9 10 13', '13 - 9 = 4 (left: 4 4 10)'],
    ['4 9 10 13', '1. 13 − 9 = 4 (Left: 10, 4, 4) looks good'],
    ['4 6', '6 / 4 = 1.5 (left: 3/2)'],
    ['4 6', '**6 - 4 = 2** left: 2.'],
    ['4 6', '6/4 = 3/2 (left: 3/2)'],
    ['3 8/3', '3 - 8/3 = 1/3 (left: 1/3)'],
    ['-1 13', '13 - (-1) = 14 (left: 14)'],
  ])('from %s, %j is valid', (state, line) =>
    expect(checkStep('game24', state, line)).toEqual({ valid: true }),
  );

  test.each([
    ['4 9', '4 + 9', 'malformed'],
    ['4 9', '4 + 9 = 13,000 (left: 13)', 'malformed'],
    ['3 3 7', '7 - 3 * 3 = -2 (left: -2)', 'malformed'],
    ['4 9', '4 + 4 = 8 (left: 8)', 'operand_not_in_state'],
    ['9 10', '10 / 9 = 1 (left: 1)', 'wrong_arithmetic'],
    ['0 9', '9 / 0 = 0 (left: 0)', 'wrong_arithmetic'],
    ['4 9', '4 + 9 = 13', 'no_left_list'],
    ['4 9 10', '4 + 9 = 13 (left: 13)', 'wrong_left'],
    ['6 10', '10 / 6 = 1.67 (left: 1.67)', 'rounded'],
  ])('from %s, %j is %s', (state, line, code) => {
    expect(checkStep('game24', state, line)).toEqual({
      valid: false,
      reason: expect.stringMatching(`^${code}: `),
    });
  });

  test('a search works out the numbers left itself', () => {
    const world = createWorld([4, 9, 10, 13]);
    for (const line of ['13 - 9 = 4 (left: 24)', '13 - 9 (left: 24)']) {
      expect(world.describe(world.apply(world.root, line).state)).toBe('4 4 10');
    }
  });

  test('any chain of legal steps ends in an expression of the four numbers with the value shown', () => {
    const cards = fc.array(fc.integer({ min: 0, max: 13 }), { minLength: 4, maxLength: 4 });
    fc.assert(
      fc.property(cards, fc.tuple(fc.nat(), fc.nat(), fc.nat()), (puzzle, picks) => {
        const world = createWorld(puzzle);
        const state = picks.reduce((from, pick) => {
          const legal = world.legal(from);
          return world.apply(from, legal[pick % legal.length]).state;
        }, world.root);
        const { value, numbers } = parseExpression(world.answer(state).text);
        expect(value.toFraction()).toBe(world.describe(state));
        expect(numbers.map(Number).sort()).toEqual(puzzle.toSorted());
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('steps that lead to one state are one move', () => {
    const world = createWorld([2, 2]);
    expect(movesFrom(world, world.root).map((move) => move.spellings)).toEqual([
      ['2 + 2', '2 * 2'],
      ['2 - 2'],
      ['2 / 2'],
    ]);
  });

  test('no text makes a checker throw', async () => {
    const text = fc.string({
      unit: fc.constantFrom(...'01234/.-+*()= ~', 'left:', 'Answer:', '\n'),
      maxLength: 30,
    });
    await fc.assert(
      fc.asyncProperty(text, text, async (state, line) => {
        expect(checkStep('game24', state, line).valid).toBeTypeOf('boolean');
        expect((await checkAnswer('game24', '1 2 3 4', line)).correct).toBeTypeOf('boolean');
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('the examples in the prompts are right', () => {
  test('listed steps', () => {
    for (const [state, reply] of PROMPTS.propose.examples) {
      for (const line of reply.split('\n')) expect(checkStep('game24', state, line)).toEqual({ valid: true });
    }
  });

  test('chains and answers', async () => {
    for (const [puzzle, reply] of [...PROMPTS.chain.examples, ...PROMPTS.direct.examples]) {
      expect(await game24.checkAnswer(puzzle, reply)).toEqual({ correct: true });
      let state = puzzle;
      for (const line of reply.split('\n').slice(0, -1)) {
        expect(checkStep('game24', state, line)).toEqual({ valid: true });
        state = /left: (.*)\)/.exec(line)[1];
      }
    }
  });

  test('choices keep 24 in reach, and verdicts are true', () => {
    const world = createWorld([]);
    const stateOf = (numbers) => createWorld(numbers.split(' ')).root;
    const reaches = (state) =>
      world.key(state) === '24' || movesFrom(world, state).some((move) => reaches(move.state));
    for (const [numbers, step] of [...PROMPTS.choose.examples, ...PROMPTS.chooseLast.examples]) {
      expect(reaches(world.apply(stateOf(numbers), step).state), numbers).toBe(true);
    }
    for (const [numbers, reply] of PROMPTS.verdict.examples)
      expect(reaches(stateOf(numbers)), numbers).toBe(reply === 'Yes');
    for (const [numbers, reply] of PROMPTS.writtenVerdict.examples.filter(
      ([, text]) => !text.endsWith('likely'),
    )) {
      expect(reaches(stateOf(numbers)), numbers).toBe(reply.endsWith('sure'));
    }
  });
});
