import type { TaskWork } from '../../search/world.ts';
import { type Template, template } from '../prompts.ts';

type Examples = Record<
  'choose' | 'chooseLast' | 'verdict' | 'propose' | 'writtenVerdict' | 'chain',
  Template['examples']
>;
type Row = [numbers: string, target: number, reply: string];

function promptsFor(goal: string, lastQuestion: string, examples: Examples) {
  const rule = `Make ${goal} from the numbers with + - * /, using each number exactly once.`;
  const numbers = 'Numbers: {state}';
  const answers = examples.chain.map(([state, chain]): [string, string] => [
    state,
    chain.slice(chain.indexOf('Answer:')),
  ]);
  return {
    choose: template(`${rule} Reply with the first operation only.`, examples.choose, numbers),
    chooseLast: template(`Write ${goal} with the two numbers.`, examples.chooseLast, lastQuestion),
    verdict: template(`Can the numbers make ${goal} with + - * /? Reply Yes or No.`, examples.verdict),
    propose: template(
      `${rule} List possible next steps, one a line. A step combines two of the numbers.`,
      examples.propose,
      numbers,
    ),
    writtenVerdict: template(
      `Judge whether the numbers can make ${goal} with + - * /, each used once. Try briefly, then end with one word on its own line: sure, likely or impossible.`,
      examples.writtenVerdict,
      numbers,
    ),
    chain: template(`${rule} Write one step a line, then the answer.`, examples.chain, numbers),
    direct: template(`${rule} Reply with the answer only.`, answers, numbers),
  };
}

export const withTarget = (numbers: string, target: number): string => `${numbers} (target: ${target})`;

const withTargets = (...rows: Row[]): Template['examples'] =>
  rows.map(([numbers, target, reply]) => [withTarget(numbers, target), reply]);
const withoutTargets = (rows: Row[]): Template['examples'] =>
  rows.map(([numbers, , reply]) => [numbers, reply]);

// These steps suit 24 as well as the targets beside them.
const FIRST_STEPS: Row[] = [
  ['2 5 7 8', 11, '2 * 5'],
  ['3 4 12', 5, '12 - 4'],
  ['1 2 6 11', 36, '11 + 1'],
  ['2 2 6', 10, '2 * 2'],
];
const NEXT_STEPS: Row[] = [
  [
    '2 5 7 8',
    11,
    '7 - 5 = 2 (left: 2 2 8)\n2 * 5 = 10 (left: 7 8 10)\n8 / 2 = 4 (left: 4 5 7)\n5 + 7 = 12 (left: 2 8 12)',
  ],
  [
    '3 4 12',
    5,
    '12 - 4 = 8 (left: 3 8)\n3 * 4 = 12 (left: 12 12)\n4 / 3 = 4/3 (left: 4/3 12)\n3 + 12 = 15 (left: 4 15)',
  ],
  ['5 9', 45, '5 + 9 = 14 (left: 14)\n5 * 9 = 45 (left: 45)\n9 - 5 = 4 (left: 4)'],
];

export const PROMPTS = promptsFor('24', '{state}: 24 =', {
  choose: withoutTargets(FIRST_STEPS),
  propose: withoutTargets(NEXT_STEPS),
  chooseLast: [
    ['2 12', '2 * 12'],
    ['9 15', '9 + 15'],
    ['7 31', '31 - 7'],
    ['3 72', '72 / 3'],
  ],
  verdict: [
    ['3/7 11', 'No'],
    ['2 12', 'Yes'],
    ['-9 5', 'No'],
    ['3 4 12', 'Yes'],
    ['9 15', 'Yes'],
    ['7 130', 'No'],
    ['2/9 5 13', 'No'],
    ['3 8', 'Yes'],
    ['4 6', 'Yes'],
    ['-7 9 110', 'No'],
  ],
  writtenVerdict: [
    ['9 15', '9 + 15 = 24\nsure'],
    ['5 7', '5 + 7 = 12\n5 * 7 = 35\nimpossible'],
    ['3 4 12', '(12 - 4) * 3 = 24\nsure'],
    ['4 7 9', '4 + 7 + 9 = 20\n4 * 7 - 9 = 19\nlikely'],
    ['1 1 2', '(1 + 1) * 2 = 4\nimpossible'],
  ],
  chain: [
    [
      '2 5 7 8',
      '2 * 5 = 10 (left: 7 8 10)\n10 - 7 = 3 (left: 3 8)\n3 * 8 = 24 (left: 24)\nAnswer: (2 * 5 - 7) * 8 = 24',
    ],
    [
      '1 2 6 11',
      '11 + 1 = 12 (left: 2 6 12)\n2 * 6 = 12 (left: 12 12)\n12 + 12 = 24 (left: 24)\nAnswer: 11 + 1 + 2 * 6 = 24',
    ],
    [
      '2 4 8 10',
      '10 - 4 = 6 (left: 2 6 8)\n8 / 2 = 4 (left: 4 6)\n4 * 6 = 24 (left: 24)\nAnswer: (10 - 4) * (8 / 2) = 24',
    ],
  ],
});

/** For any target but 24. Each example states a target of its own, so one set serves them all. */
export const OTHER_TARGET_PROMPTS = promptsFor('the target', '{state} =', {
  choose: withTargets(...FIRST_STEPS),
  propose: withTargets(...NEXT_STEPS),
  chooseLast: withTargets(
    ['3 12', 36, '3 * 12'],
    ['9 8', 17, '9 + 8'],
    ['7 31', 24, '31 - 7'],
    ['3 30', 10, '30 / 3'],
  ),
  verdict: withTargets(
    ['3/7 11', 10, 'No'],
    ['3 12', 36, 'Yes'],
    ['-9 5', 17, 'No'],
    ['3 4 12', 5, 'Yes'],
    ['9 15', 6, 'Yes'],
    ['7 130', 36, 'No'],
    ['2/9 5 13', 100, 'No'],
    ['4 25', 100, 'Yes'],
    ['4 6', 10, 'Yes'],
    ['-7 9 110', 5, 'No'],
  ),
  writtenVerdict: withTargets(
    ['9 15', 6, '15 - 9 = 6\nsure'],
    ['5 7', 10, '5 + 7 = 12\n5 * 7 = 35\nimpossible'],
    ['3 4 12', 5, '12 - 4 - 3 = 5\nsure'],
    ['4 7 9', 21, '4 + 7 + 9 = 20\n4 * 7 - 9 = 19\nlikely'],
    ['1 1 2', 36, '(1 + 1) * 2 = 4\nimpossible'],
  ),
  chain: withTargets(
    [
      '2 5 7 8',
      11,
      '2 * 5 = 10 (left: 7 8 10)\n10 - 7 = 3 (left: 3 8)\n3 + 8 = 11 (left: 11)\nAnswer: 2 * 5 - 7 + 8 = 11',
    ],
    ['1 3 11', 36, '11 + 1 = 12 (left: 3 12)\n12 * 3 = 36 (left: 36)\nAnswer: (11 + 1) * 3 = 36'],
    [
      '2 4 8 10',
      10,
      '10 - 4 = 6 (left: 2 6 8)\n8 / 2 = 4 (left: 4 6)\n4 + 6 = 10 (left: 10)\nAnswer: 10 - 4 + 8 / 2 = 10',
    ],
  ),
});

export function templateFor(work: TaskWork, numberCount: number): keyof typeof PROMPTS {
  if (work.kind === 'direct') return 'direct';
  if (work.kind === 'value') return work.written ? 'writtenVerdict' : 'verdict';
  if (work.constrained) return numberCount === 2 ? 'chooseLast' : 'choose';
  return work.kind === 'propose' ? 'propose' : 'chain';
}
