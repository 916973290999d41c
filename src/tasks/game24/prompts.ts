import type { TaskWork } from '../../search/world.ts';
import type { Template } from '../prompts.ts';

const RULE = 'Make 24 from the numbers with + - * /, using each number exactly once.';

export const PROMPTS = {
  choose: {
    system: `${RULE} Reply with the first operation only.`,
    question: 'Numbers: {state}',
    examples: [
      ['2 5 7 8', '2 * 5'],
      ['3 4 12', '12 - 4'],
      ['1 2 6 11', '11 + 1'],
      ['2 2 6', '2 * 2'],
    ],
  },
  chooseLast: {
    system: 'Write 24 with the two numbers.',
    question: '{state}: 24 =',
    examples: [
      ['2 12', '2 * 12'],
      ['9 15', '9 + 15'],
      ['7 31', '31 - 7'],
      ['3 72', '72 / 3'],
    ],
  },
  verdict: {
    system: 'Can the numbers make 24 with + - * /? Reply Yes or No.',
    question: '{state}',
    examples: [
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
  },
  propose: {
    system: `${RULE} List possible next steps, one a line. A step combines two of the numbers.`,
    question: 'Numbers: {state}',
    examples: [
      [
        '2 5 7 8',
        '7 - 5 = 2 (left: 2 2 8)\n2 * 5 = 10 (left: 7 8 10)\n8 / 2 = 4 (left: 4 5 7)\n5 + 7 = 12 (left: 2 8 12)',
      ],
      [
        '3 4 12',
        '12 - 4 = 8 (left: 3 8)\n3 * 4 = 12 (left: 12 12)\n4 / 3 = 4/3 (left: 4/3 12)\n3 + 12 = 15 (left: 4 15)',
      ],
      ['5 9', '5 + 9 = 14 (left: 14)\n5 * 9 = 45 (left: 45)\n9 - 5 = 4 (left: 4)'],
    ],
  },
  writtenVerdict: {
    system:
      'Judge whether the numbers can make 24 with + - * /, each used once. Try briefly, then end with ' +
      'one word on its own line: sure, likely or impossible.',
    question: 'Numbers: {state}',
    examples: [
      ['9 15', '9 + 15 = 24\nsure'],
      ['5 7', '5 + 7 = 12\n5 * 7 = 35\nimpossible'],
      ['3 4 12', '(12 - 4) * 3 = 24\nsure'],
      ['4 7 9', '4 + 7 + 9 = 20\n4 * 7 - 9 = 19\nlikely'],
      ['1 1 2', '(1 + 1) * 2 = 4\nimpossible'],
    ],
  },
  chain: {
    system: `${RULE} Write one step a line, then the answer.`,
    question: 'Numbers: {state}',
    examples: [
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
  },
  direct: {
    system: `${RULE} Reply with the answer only.`,
    question: 'Numbers: {state}',
    examples: [
      ['2 5 7 8', 'Answer: (2 * 5 - 7) * 8 = 24'],
      ['1 2 6 11', 'Answer: 11 + 1 + 2 * 6 = 24'],
      ['2 4 8 10', 'Answer: (10 - 4) * (8 / 2) = 24'],
    ],
  },
} satisfies Record<string, Template>;

export function templateFor(work: TaskWork, numberCount: number): keyof typeof PROMPTS {
  if (work.kind === 'direct') return 'direct';
  if (work.kind === 'value') return work.written ? 'writtenVerdict' : 'verdict';
  if (work.constrained) return numberCount === 2 ? 'chooseLast' : 'choose';
  return work.kind === 'propose' ? 'propose' : 'chain';
}
