import { template } from '../prompts.ts';

const FIRST = 'Start with 26. Add 57. Multiply by 3. Subtract 64.';
const SECOND = 'Start with 81. Multiply by 7. Subtract 39. Add 75. Multiply by 2.';

export const PROMPTS = {
  step: template('Work out the sum. Reply with the sum and its result.', [
    ['26 + 57', '26 + 57 = 83'],
    ['567 - 39', '567 - 39 = 528'],
    ['83 * 3', '83 * 3 = 249'],
  ]),
  verdict: template('Is the sum right? Reply Yes or No.', [
    ['26 + 57 = 83', 'Yes'],
    ['81 * 7 = 547', 'No'],
    ['567 - 39 = 538', 'No'],
    ['83 * 3 = 249', 'Yes'],
  ]),
  writtenVerdict: template(
    'Work the sum out again, then say whether it is right, with one word on its own line: sure, likely or impossible.',
    [
      ['26 + 57 = 83', '26 + 57 = 83\nsure'],
      ['81 * 7 = 547', '81 * 7 = 567\nimpossible'],
    ],
  ),
  chain: template(
    'Do the operations in order, each on the result of the one before. Write one step a line, then the answer.',
    [
      [FIRST, '26 + 57 = 83\n83 * 3 = 249\n249 - 64 = 185\nAnswer: 185'],
      ['Start with 603. Multiply by 2.', '603 * 2 = 1206\nAnswer: 1206'],
      [SECOND, '81 * 7 = 567\n567 - 39 = 528\n528 + 75 = 603\n603 * 2 = 1206\nAnswer: 1206'],
    ],
  ),
  direct: template(
    'Do the operations in order, each on the result of the one before. Reply with the answer only.',
    [
      [FIRST, 'Answer: 185'],
      [SECOND, 'Answer: 1206'],
    ],
  ),
};
