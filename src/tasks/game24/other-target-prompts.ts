// For any target but 24. Each example states a target of its own, so one set serves them all.
import type { Template } from '../prompts.ts';
import type { PROMPTS } from './prompts.ts';

const RULE = 'Make the target from the numbers with + - * /, using each number exactly once.';

export const withTarget = (numbers: string, target: number): string => `${numbers} (target: ${target})`;

const examples = (...rows: [numbers: string, target: number, reply: string][]): Template['examples'] =>
  rows.map(([numbers, target, reply]) => [withTarget(numbers, target), reply]);

export const OTHER_TARGET_PROMPTS: Record<keyof typeof PROMPTS, Template> = {
  choose: {
    system: `${RULE} Reply with the first operation only.`,
    question: 'Numbers: {state}',
    examples: examples(
      ['2 5 7 8', 11, '2 * 5'],
      ['3 4 12', 5, '12 - 4'],
      ['1 2 6 11', 36, '11 + 1'],
      ['2 2 6', 10, '2 * 2'],
    ),
  },
  chooseLast: {
    system: 'Write the target with the two numbers.',
    question: '{state} =',
    examples: examples(
      ['3 12', 36, '3 * 12'],
      ['9 8', 17, '9 + 8'],
      ['7 31', 24, '31 - 7'],
      ['3 30', 10, '30 / 3'],
    ),
  },
  verdict: {
    system: 'Can the numbers make the target with + - * /? Reply Yes or No.',
    question: '{state}',
    examples: examples(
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
  },
  propose: {
    system: `${RULE} List possible next steps, one a line. A step combines two of the numbers.`,
    question: 'Numbers: {state}',
    examples: examples(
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
    ),
  },
  writtenVerdict: {
    system:
      'Judge whether the numbers can make the target with + - * /, each used once. Try briefly, then end ' +
      'with one word on its own line: sure, likely or impossible.',
    question: 'Numbers: {state}',
    examples: examples(
      ['9 15', 6, '15 - 9 = 6\nsure'],
      ['5 7', 10, '5 + 7 = 12\n5 * 7 = 35\nimpossible'],
      ['3 4 12', 5, '12 - 4 - 3 = 5\nsure'],
      ['4 7 9', 21, '4 + 7 + 9 = 20\n4 * 7 - 9 = 19\nlikely'],
      ['1 1 2', 36, '(1 + 1) * 2 = 4\nimpossible'],
    ),
  },
  chain: {
    system: `${RULE} Write one step a line, then the answer.`,
    question: 'Numbers: {state}',
    examples: examples(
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
  },
  direct: {
    system: `${RULE} Reply with the answer only.`,
    question: 'Numbers: {state}',
    examples: examples(
      ['2 5 7 8', 11, 'Answer: 2 * 5 - 7 + 8 = 11'],
      ['1 3 11', 36, 'Answer: (11 + 1) * 3 = 36'],
      ['2 4 8 10', 10, 'Answer: 10 - 4 + 8 / 2 = 10'],
    ),
  },
};
