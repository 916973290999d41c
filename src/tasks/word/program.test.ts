import { expect, test } from 'vitest';
import { scriptedModel } from '../../../tests/support/scripted-model.ts';
import { solve } from '../../solve.ts';
import { programAsChain } from './program.ts';
import { word } from './task.ts';

test.each([
  [
    'seats = 17 * 48  # all of them\nempty = 29\nanswer = seats - empty',
    'seats: 17 * 48 = 816\nempty: 29\nresult: 816 - 29 = 787\nThe answer is: 787',
  ],
  [
    '```python\none_share = 10 / 3\nanswer = 20 / one_share\nprint(answer)\n```',
    'one share: 10 / 3 = 10/3\nresult: 20 / (10/3) = 6\nThe answer is: 6',
  ],
  ['boxes = (90 - 7) // 2\nanswer = boxes', 'boxes: (90 - 7) / 2 = 41\nThe answer is: 41'],
  ['a = 0.1\na = a + 0.2\nanswer = a', 'a: 0.1\na: 0.1 + 0.2 = 0.3\nThe answer is: 0.3'],
])('%j is worked out exactly', (program, chain) => {
  expect(programAsChain(program)).toBe(chain);
});

test.each([
  ['prose', 'x = 3 + 4 = 7\nThe answer is: 7'],
  ['no answer', 'total = 3 + 4'],
  ['an unknown name', 'answer = total + 1'],
  ['a division by zero', 'answer = 1 / 0'],
  ['a floor inside a sum', 'answer = 1 + 7 // 2'],
  ['a power', 'answer = 2 ** 3'],
  ['a number that grows without end', `answer = 99\n${'answer = answer * answer\n'.repeat(40)}`],
])('a reply with %s is no program', (_, reply) => {
  expect(programAsChain(reply)).toBeUndefined();
});

async function vote(chain, program, explanation) {
  const model = scriptedModel((_, { messages: [{ content }] }) =>
    content.includes('program') ? program : content.includes('what is known') ? explanation : chain,
  );
  const run = await solve({
    task: 'word',
    problem: '17 buses have 48 seats each. How many seats are there?',
    model,
  });
  return { run, temperatures: model.requests.map(({ temperature }) => temperature) };
}

const chainOf = (sign, result) => `There are 17 ${sign} 48 = ${result}.\nThe answer is: ${result}`;

test('a chain and a program that agree settle the vote', async () => {
  const { run } = await vote(chainOf('*', 816), 'answer = 17 * 48');
  expect(run).toMatchObject({ answer: '816', support: { votes: 2, of: 2 } });
});

test('other forms outvote a mistake that every chain makes, and the first of each is the likeliest', async () => {
  const { run, temperatures } = await vote(chainOf('+', 65), 'answer = 17 * 48', chainOf('*', 816));
  expect(run.answer).toBe('816');
  expect(temperatures.slice(0, 5)).toEqual([0, 0, 0, 0.7, 0.7]);
});

const answerIn = (reply) => {
  const world = word.createWorld('How many?');
  return world.readAnswer(reply, world.root).state?.answer.valueOf();
};

test.each([
  'seats = buses * 48\nanswer = round(seats, 2)',
  'Here is the program:\ntotal = 12 * 5\nanswer = 2 * total',
  'answer = 100 % 7',
  'a = 12\nfinal_answer = a * 5',
  'a = 12\nresult = a * 5\nprint(result)',
])('%j is not worked out, and its last number is no answer', (reply) => {
  expect(answerIn(reply)).toBeUndefined();
});

test.each([
  ['a = 12\nanswer = a / 3/4', 1],
  ['2 * x = 10\nx = 5', 5],
  ['x = 10 / 2 = 5', 5],
  ['x = y + 2\nSo she has 7 pears.', 7],
])('%j answers %d', (reply, answer) => {
  expect(answerIn(reply)).toBe(answer);
});
