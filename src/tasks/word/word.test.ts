import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nodesOf, repliesOf, scriptedModel, seededVerdict } from '../../../tests/support/scripted-model.ts';
import { checkAnswer, checkStep } from '../../check.ts';
import { METHODS } from '../../methods/registry.ts';
import { resumeRun, solve } from '../../solve.ts';
import { PROMPTS } from './prompts.ts';

const BUSES = 'A school hires 17 buses with 48 seats each, and 29 seats stay empty. How many are taken?';
const SOUND = 'There are 17 * 48 = 816 seats.\nSo 816 - 29 = 787 are taken.\nThe answer is: 787';
const inTurn = (replies) => {
  let next = 0;
  return scriptedModel(() => replies[next++ % replies.length]);
};
const search = (replies, rest) => solve({ task: 'word', problem: BUSES, model: inTurn(replies), ...rest });
const grade = async (reference, reply) =>
  (await checkAnswer('word', { text: BUSES, reference }, reply)).correct;

describe('the final answer', () => {
  test.each([
    '$1,200.00',
    '1200',
    '\\boxed{1200}',
    'So she has $\\boxed{\\$1{,}200}$ left after 3 days.',
    '\\[\n\\boxed{1200 \\text{ dollars}}\n\\]',
    '**Answer:** 1,200 dollars in 12 months',
    '**Final Answer**:\n\n$1200.',
    'The answer is 600 * 2 = 1200.',
    '2 * 600 = <<2*600=1200>>1200\n#### 1,200',
    '<think>The answer is 7.</think>She earns 1200.',
    'The answer is 900.\nNo, wait. The answer is 1200, because 3 were free.',
    '#### Step 1\n600 * 2 = 1200\n#### 2. Conclude\nShe has 1200.',
    'To find the answer: double 600.\nShe has 1200.',
    'The answer is 1200.\nI hope this answer is of use to all 3 of you.',
    'Answer: After 3 days, she has $1,200.',
    'Answer:\n1. She has 2 bags of 600.\n2. That is 1200.',
    '<answer>1200</answer>\nChecked in 2 ways.',
    'In all, 400 * 3 = 1200 for the 3 days.',
  ])('is 1200 in %j', async (reply) => {
    expect(await grade('1,200', reply)).toBe(true);
    expect(await grade('120', reply)).toBe(false);
  });

  test.each([
    ['0.5', '\\boxed{\\frac{1}{2}}'],
    ['2.5', 'The answer is 2 1/2 hours.'],
    ['2.5', 'The answer is 2½ hours.'],
    ['0.75', 'The answer is 3 / 4.'],
    ['3', 'Answer: In 3 days.'],
    ['-10', 'The answer is -$10.'],
    ['25', 'The answer is 25%.'],
    ['0.5', 'Answer: .5'],
  ])('is %s in %j', async (reference, reply) => expect(await grade(reference, reply)).toBe(true));

  test('is graded as stated, and not at all without a reference', async () => {
    expect(await grade('816', '17 * 48 = 806\nThe answer is 806')).toBe(false);
    expect(await grade('7', '<think>It is 7, or')).toBe(false);
    expect(await checkAnswer('word', BUSES, '787')).toMatchObject({ correct: false, ungraded: true });
    await expect(grade('many', '7')).rejects.toThrow('"many" is not one number');
    await expect(grade('3 or 4', '4')).rejects.toThrow('"3 or 4" is not one number');
  });
});

describe('a written calculation', () => {
  test.each([
    'So 0.1 + 0.2 = 0.3 kg.',
    '10 / 3 = 3.33',
    '20% of 50 = 10',
    '2/3 of 60 = 40',
    '$80 + 10% = $88',
    '3 hours + 30 minutes = 3.5 hours',
    '17 / 5 = 3 remainder 2',
    '2x + 3 - 1 = 7',
    'x + 5 - 2 = 10',
    '1/4 = 25%',
    '1 1/2 + 1 = 2.5',
    '3:30 + 1 = 4:30',
    '- 4 + 5 = 9',
    '-4 + 5 = 1',
    '2^3 + 1 = 9',
    '2**3 + 1 = 9',
    '3 + 1 = 2²',
    '6 ÷ 1/2 = 12',
    '3/4 / 1/8 = 6',
    '$2000x 10/100 = $200',
    '3 boxes x 4 + 2 = 14',
    '32 / 96 * 100% = 33.333...%',
    '\\frac{20}{80} = 25 \\%',
    'Step 1 - 4 * 5 = 20',
    '30 minutes + 90 minutes = 2 hours',
    '50 cents * 4 = $2',
    '2 dozen * 3 = 72',
    '500 ml + 1 litre = 1500 ml',
    '5 pm - 9 am = 8 hours',
    '1,00,000 + 5 = 100005',
    '4 + 6 = 2 times 5',
    'twice 5 + 3 = 13',
    '5 + (3 * 15) = 5 + 45 = 50',
  ])('is not faulted in %j', (line) => expect(checkStep('word', BUSES, line)).toEqual({ valid: true }));

  test.each([
    ['She has 16 - 3 = 12 eggs.', '16 - 3 is 13, not 12.'],
    ['3 hours × 60 mph = 170 miles', '3 * 60 is 180, not 170.'],
    ['$1,204 (rent) + $160 (food) = $1,374', '1204 + 160 is 1364, not 1374.'],
    ['\\( \\frac{3}{4} \\times 80 = 50 \\)', '( 3 / 4 ) * 80 is 60, not 50.'],
    ['6 ÷ 1/2 = 3', '6 / ( 1 / 2 ) is 12, not 3.'],
    ['12 x 12 = 124', '12 * 12 is 144, not 124.'],
    ['10 / 3 = 3.5', '10 / 3 is 10/3, not 3.5.'],
    [
      '9007199254740993 + 2 = 9007199254740996',
      '9007199254740993 + 2 is 9007199254740995, not 9007199254740996.',
    ],
    ['5 / 0 = 0', '5 / 0 has no value.'],
  ])('is faulted in %j', (line, reason) =>
    expect(checkStep('word', BUSES, line)).toEqual({ valid: false, reason }),
  );

  test('is right in every example that a prompt shows', () => {
    const lines = PROMPTS.chain.examples.flatMap(([, reply]) => reply.split('\n'));
    expect(lines.filter((line) => !checkStep('word', BUSES, line).valid)).toEqual([]);
  });

  test('is mended, with every later use of the wrong number', async () => {
    const run = await search(['There are 17 * 48 = 806 seats.\nSo 806 - 29 = 777.\nThe answer is: 777'], {
      method: 'cot',
    });
    expect(run).toMatchObject({ status: 'unverified', answer: '787' });
    expect(
      nodesOf(run)
        .map(({ text }) => text)
        .slice(1),
    ).toEqual([
      'There are 17 * 48 = 816 seats. [recomputed; the model wrote 806]',
      'So 816 - 29 = 787. [recomputed; the model wrote 777]',
      'The answer is: 787',
    ]);
  });

  test("leaves the problem's own numbers alone", async () => {
    const run = await search(['Half is 50 / 2 = 29.\nThen 816 - 29 = 787.\nThe answer is: 787'], {
      method: 'cot',
    });
    expect(run.answer).toBe('787');
  });

  test.each([
    ['3 - 10 = -6\n-6 * 2 = -12\nThe answer is -12', '-14', '(-7) * 2 = -14'],
    ['6 * 7 = 2\nHalf is 42 / 2 = 21\nThe answer is 21', '21', 'Half is 42 / 2 = 21'],
    ['9 * 9 = 2\nStep 2: 80 + 1 = 81\nThe answer is 81', '81', 'Step 2: 80 + 1 = 81'],
  ])('carries a slip only to its uses in %j', async (reply, answer, second) => {
    const run = await search([reply], { method: 'cot' });
    expect(run.answer).toBe(answer);
    expect(nodesOf(run)[2].text).toContain(second);
  });

  test('is mended beyond the tenth line too', async () => {
    const reply = `${'Let me think.\n'.repeat(12)}17 * 48 = 806\nThe answer is 806`;
    expect((await search([reply], { method: 'cot' })).answer).toBe('816');
  });
});

describe('the vote', () => {
  test('counts spellings as one, and gives the support', async () => {
    const replies = ['The answer is 7', 'Answer: $1,200.00', '\\boxed{1200}', 'No idea.', 'So it is 1200.'];
    const run = await search(replies, { method: 'self-consistency', options: { samples: 5 } });
    expect(run).toMatchObject({ status: 'unverified', answer: '1200', support: { votes: 3, of: 5 } });
  });

  test('in auto, lets one sound chain outweigh two with doubts', async () => {
    const replies = [
      '17 * 48 = 816\n48 + 48 = 96\nThe answer is 816',
      '48 * 17 = 816\n17 + 17 = 34\nThe answer is 816',
      SOUND,
    ];
    const plain = await search(replies, { method: 'self-consistency', options: { samples: 3 } });
    const weighed = await search(replies, { options: { samples: 3 } });
    expect([plain.answer, weighed.answer]).toEqual(['816', '787']);
    expect(weighed.support).toEqual({ votes: 1, of: 3 });
  });

  test.each([
    [BUSES, SOUND, 1],
    [BUSES, `${'Let me think. '.repeat(40)}\n${SOUND}`, 1],
    [BUSES, '17 * 48 = 816\nThe answer is 816', 0.7],
    [BUSES, '17 * 48 = 816\n816 - 29 - 31 = 756\nThe answer is 756', 0.6],
    [BUSES, `48 + 48 = 96\n${SOUND}`, 0.6],
    [BUSES, '17 * 48 = 816\n29 - 816 = -787\nThe answer is -787', 0.3],
  ])('weighs working %# by its doubts', async (problem, reply, score) => {
    const run = await search([reply], { problem, method: 'cot' });
    expect(repliesOf(run, 'check')[0].result.check.score).toBe(score);
  });

  test.each([
    ['15 / 20 = 75 percent', 75],
    ['(15 / 20) * 100% = 75%\n0.75 * 100 = 75', 75],
    ['20 / 15 = 1 with a remainder of 5', 5],
    ['15 + x = 20', 5],
    ['20 minus 15 is 5.', 5],
    ['15 * 2 + 20 = 30 + 20 = 50', 50],
    ['20 + 20 = 40. Then 15 / 40 = 37.5%', 37],
  ])('has no doubt of %j, though it cannot work all of it out', async (working, answer) => {
    const problem = 'Ann has 15 of the 20 marbles. What follows?';
    const run = await search([`${working}\nThe answer is ${answer}`], { problem, method: 'cot' });
    expect(repliesOf(run, 'check')[0].result.check).toEqual({ status: 'unknown', score: 1 });
  });

  test.each([
    'Ann has 15 marbles. All are 20 * 2 = 40',
    'Her marbles = 15\n20 * 2 = 40',
    '- Marbles = 15\n20 * 2 = 40',
    'The number of her marbles = 15\n20 * 2 = 40',
  ])('does not take a number that %j only repeats as used', async (working) => {
    const problem = 'Ann has 15 of the 20 marbles. What follows?';
    const run = await search([`${working}\nThe answer is 40`], { problem, method: 'cot' });
    expect(repliesOf(run, 'check')[0].result.check.feedback).toBe('No calculation uses 15 from the problem.');
  });

  test('in auto, starts greedily and stops at a clear lead', async () => {
    const model = inTurn([SOUND]);
    const run = await search([], { model });
    expect(run.support).toEqual({ votes: 2, of: 2 });
    expect(model.requests.map(({ temperature }) => temperature)).toEqual([0, 0]);
  });

  test('gives no vote to a chain that was cut off', async () => {
    const run = await search([{ text: 'Solution:\n17 * 48 = 816\nSo 816 - 29 = 78', cutOff: true }], {
      method: 'cot',
    });
    expect(run.status).toBe('not-found');
  });
});

test.each(Object.keys(METHODS))('%s answers, never as verified, and its run replays', async (method) => {
  const model = scriptedModel((question, request) => {
    const done = SOUND.split('\n').filter((line) => question.includes(line)).length;
    const rest = SOUND.split('\n').slice(done);
    return seededVerdict(request) ?? (request.stop ? (rest[0] ?? '') : rest.join('\n'));
  });
  const run = await solve({ task: 'word', problem: BUSES, method, model, budget: { steps: 60 } });
  expect(run).toMatchObject({ status: 'unverified', answer: '787' });
  expect((await resumeRun(run, { model }).result).answer).toBe('787');
});

test('no text makes the readers throw', async () => {
  const parts = [
    '=',
    ' ',
    '\n',
    '1',
    '0',
    '.',
    ',',
    '/',
    '-',
    '*',
    '(',
    ')',
    '%',
    ' of ',
    '\\frac{',
    '}{',
    '}',
    '\\boxed{',
    'answer is',
    '$',
  ];
  const text = fc.array(fc.constantFrom(...parts), { maxLength: 25 }).map((chosen) => chosen.join(''));
  await fc.assert(
    fc.asyncProperty(text, async (reply) => {
      expect(typeof checkStep('word', BUSES, reply).valid).toBe('boolean');
      expect((await search([reply], { method: 'cot' })).error).toBeUndefined();
    }),
    { seed: 1, numRuns: 1000 },
  );
});
