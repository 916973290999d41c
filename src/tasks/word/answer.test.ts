import { expect, test } from 'vitest';
import { scriptedModel } from '../../../tests/support/scripted-model.ts';
import { checkAnswer } from '../../check.ts';
import { solve } from '../../solve.ts';

const PEARS = 'Each of 6 crates holds 14 pears. How many pears are there?';
const WORKING = 'There are 6 * 14 = 84 pears.';

const searched = (reply) =>
  Promise.all(
    ['cot', 'direct'].map(async (method) => {
      const model = scriptedModel(() => reply);
      return (await solve({ task: 'word', problem: PEARS, method, model })).answer;
    }),
  );
const graded = (reply, reference) => checkAnswer('word', { text: PEARS, reference }, reply);

test.each([
  [`You might think the answer is 20, but that adds them.\n${WORKING}\nThe answer is 84.`, '84'],
  [`Let me see.\nYou might think the answer is 20, but no.\n${WORKING}`, '84'],
  [`Add them.\nThe answer is 20.\nNo, wait.\n${WORKING}\nThe answer is 84.`, '84'],
  [`${WORKING}\nThe answer is 84.\nA common mistake is to say the answer is 20.`, '84'],
  [`${WORKING}\nThe answer is 84.\nQuestion: What is 2 + 3?\nThe answer is 5.`, '84'],
  [`${WORKING}\nThe answer is 84.\nAl has 2 hats and buys 3. How many has he?\nThe answer is 5.`, '84'],
  [`${WORKING}\nThe answer is 84.\nSo the answer is correct.`, '84'],
  ['**Final Answer**\nThere are **84** pears in the 6 crates.', '84'],
  ['### Final Answer\n\nThe 6 crates hold 84 pears.', '84'],
  ['There are 84 pears in 6 crates.', '84'],
  [`Answer:\nThere are 6 crates.\n${WORKING}`, '84'],
  [`${WORKING}\nThe answer is eighty-four.`, '84'],
  ['The answer is 2 * (40 + 2) = 84', '84'],
  ['The answer is 84 cm^2.', '84'],
  ['Answer: 84 (6 × 14)', '84'],
  ['{"answer": 84, "confidence": 0.9}', '84'],
  [`So the answer is 20? No. ${WORKING}`, '84'],
  [`Answer: Multiply them.\n${WORKING}`, '84'],
  [`${WORKING}\nAnswer: She has eighty-four pears.`, '84'],
  [`${WORKING}\nThe answer is an integer.`, '84'],
  ['The answer is \\frac{1}{2} million', '500000'],
  ['It is $84 \\text{ m}^2$.', '84'],
  ['[THINK]The answer is 20.[/THINK]It is 84.', '84'],
  ['The answer is 20.\n</think>\nIt is 84.', '84'],
  ['\\boxed{\\frac{-3}{4}}', '-0.75'],
  ['\\boxed{-\\dfrac{3}{4}}', '-0.75'],
  ['\\boxed{\\frac34}', '0.75'],
  ['\\boxed{2^{5}}', '32'],
  ['The answer is 2⁵.', '32'],
  ['The answer is 12 400.', '12400'],
  ['It costs 12\u202f400 euros.', '12400'],
  ['\\boxed{12\\,400}', '12400'],
  ['The answer is 1,25,000', '125000'],
  ['The answer is $1.2 million.', '1200000'],
  ['\\boxed{1.2 \\text{ million}}', '1200000'],
  ['\\boxed{1.2 \\times 10^{6}}', '1200000'],
  ['The answer is 1.2e6', '1200000'],
  ['The answer is 5e-2', '0.05'],
  ['The answer is $45k', '45000'],
  ['The answer is 2 and a half hours.', '2.5'],
  ['The answer is -2 1/2', '-2.5'],
  ['The answer is negative 4.', '-4'],
  ['The answer is 0.5 or 1/2.', '0.5'],
  ['The answer is 10/3', '10/3'],
  ['The answer is 3⁄4', '0.75'],
  ['\\boxed{- \\frac{3}{4}}', '-0.75'],
  ['The answer is 1.2 MILLION', '1200000'],
  ['The answer is 12 miles.', '12'],
  ['The answer is Rs. 84', '84'],
  ['The answer is 84 to 2 significant figures.', '84'],
  ['The answer is 84 over 6 days.', '84'],
  [`${WORKING}\nThe answer is 84. However, if 4 rot, 84 - 4 = 80.`, '84'],
  [`${WORKING}\nThe answer is 84, but check it: 84 / 6 = 14.`, '84'],
  [`${WORKING}\nThe answer is 84.\nSo the answer is plausible.`, '84'],
  [`${WORKING}\nThe answer is 84.\nThe answer is a multiple of 6.`, '84'],
  [`${WORKING}\nThe answer is 84.\nI hope the answer is helpful!`, '84'],
  [`${WORKING}\nThe answer is 84.\nExplanation of the answer: 6 crates of 14.`, '84'],
])('the search and checkAnswer read %j as %s', async (reply, answer) => {
  expect(await searched(reply)).toEqual([answer, answer]);
  expect(await graded(reply, answer)).toEqual({ correct: true });
  expect(await graded(answer, answer)).toEqual({ correct: true });
});

test.each([
  'The answer is: 3:45',
  'She arrives at 3:45 PM.',
  'The answer is: Bob',
  'The answer is Bob, with 150 pears.',
  '\\boxed{\\text{Bob}}',
  'The answer is that nobody can tell from this.',
  'The answer is 3 hours and 45 minutes.',
  'The answer is 3 or 4.',
  'The answer is between 3 and 4.',
  'The answer is (3, 4)',
  'The answer is: the red team',
  'The answer is 150.\nNo, the answer is impossible to tell.',
  'The answer is 150.\nNo, the answer is two hundred.',
  'The answer is 3h45',
  'The answer is 5 ft 3 in.',
  'The answer is 5 squared.',
  'The answer is 2 to the power of 5.',
  'The answer is 2 and a quarter hours.',
  '\\boxed{{3 \\over 4}}',
  '\\boxed{\\binom{5}{2}}',
  'The answer is 3-4 days.',
  'The answer is 3,5',
  'The answer is 12/25/2020',
  'The answer is 0.333...',
  'The answer is two hundred.',
  '\\boxed{3\\sqrt{2}}',
  '\\boxed{\\frac{\\sqrt{3}}{2}}',
  '\\boxed{0.\\overline{3}}',
  'The answer is 2π',
  'The answer is 2x + 3',
  'The answer is 9^9^9',
  '\\boxed{5!}',
  'The answer is 5\'3"',
])('no number is taken from %j, nor from the working before it', async (ending) => {
  const reply = `Bob has 100 + 50 = 150.\n${ending}`;
  expect(await searched(reply)).toEqual([undefined, undefined]);
  expect((await graded(reply, '150')).reason).toBe('The reply gives no number as its answer.');
});
