import { template } from '../prompts.ts';

const BAKERY =
  'A bakery bakes 14 trays of 12 rolls. It sells three quarters of the rolls and gives 9 away. How many rolls are left?';
const BAKERY_STEPS = [
  'The bakery bakes 14 * 12 = 168 rolls.',
  'It sells 168 * 3/4 = 126 rolls.',
  'After selling, it has 168 - 126 = 42 rolls.',
  'After giving 9 away, it has 42 - 9 = 33 rolls.',
  'The answer is: 33',
];
const DESK =
  'A lamp costs $40. A desk costs $15 more than twice as much as the lamp. With 10% off, what do both cost together?';
const DESK_STEPS = [
  'Twice the price of the lamp is 2 * 40 = 80 dollars.',
  'The desk costs $15 more than that, so it costs 80 + 15 = 95 dollars.',
  'Together they cost 40 + 95 = 135 dollars.',
  'The discount is 135 * 0.10 = 13.5 dollars.',
  'With the discount, they cost 135 - 13.5 = 121.5 dollars.',
  'The answer is: 121.5',
];
const BAKERY_PROGRAM = [
  'rolls_baked = 14 * 12',
  'rolls_sold = rolls_baked * 3/4',
  'rolls_given_away = 9',
  'answer = rolls_baked - rolls_sold - rolls_given_away',
];
const DESK_PROGRAM = [
  'lamp_price = 40',
  'desk_price = 2 * lamp_price + 15',
  'full_price = lamp_price + desk_price',
  'discount = full_price * 0.10',
  'answer = full_price - discount',
];

export const withSteps = (problem: string, steps: readonly string[]): string =>
  `${problem}\nSteps so far:\n${steps.join('\n') || '(none)'}`;

const goingOn = (problem: string, steps: string[], done: number, end?: number): [string, string] => [
  withSteps(problem, steps.slice(0, done)),
  steps.slice(done, end).join('\n'),
];

const SOUND = withSteps(BAKERY, BAKERY_STEPS.slice(0, 2));
const UNSOUND = withSteps(DESK, ['The desk costs 40 + 15 = 55 dollars.']);
const ENDING = 'End with "The answer is:" and the number.';

/** A program is short, and seldom shares a chain's mistake. Where the two differ, an explanation is the likeliest to be right. */
export const FORMS = ['chain', 'program', 'explanation', 'chain', 'explanation'];

export const PROMPTS = {
  chain: template(`Solve the problem step by step, one step a line. Write out each calculation. ${ENDING}`, [
    [BAKERY, BAKERY_STEPS.join('\n')],
    [DESK, DESK_STEPS.join('\n')],
  ]),
  rest: template(`Go on from the steps so far, one step a line. Write out each calculation. ${ENDING}`, [
    goingOn(BAKERY, BAKERY_STEPS, 2),
    goingOn(DESK, DESK_STEPS, 1),
  ]),
  step: {
    ...template(
      'Write only the next step, with its calculation. If the steps already answer the question, write "The answer is:" and the number.',
      [goingOn(DESK, DESK_STEPS, 0, 1), goingOn(BAKERY, BAKERY_STEPS, 4), goingOn(DESK, DESK_STEPS, 2, 3)],
    ),
    stop: ['\n'],
  },
  direct: template('Reply with "The answer is:" and the number, and nothing else.', [
    [BAKERY, 'The answer is: 33'],
    [DESK, 'The answer is: 121.5'],
  ]),
  verdict: template('Do the steps follow rightly from the problem? Reply Yes or No.', [
    [SOUND, 'Yes'],
    [UNSOUND, 'No'],
  ]),
  writtenVerdict: template(
    'Say whether the steps follow rightly from the problem, then end with one word on its own line: sure, likely or impossible.',
    [
      [SOUND, 'Both steps use the numbers as the problem gives them.\nsure'],
      [UNSOUND, 'The price of the lamp was not doubled.\nimpossible'],
    ],
  ),
  program: template(
    'Solve the problem with a short Python program, one assignment a line. End with the variable answer.',
    [
      [BAKERY, BAKERY_PROGRAM.join('\n')],
      [DESK, DESK_PROGRAM.join('\n')],
    ],
  ),
  // Examples would hold the model to their length.
  explanation: template(
    `Solve the problem. First say what is asked and what is known, then reason step by step in plain text. ${ENDING}`,
  ),
};
