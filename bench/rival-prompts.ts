// Prompts that the shipped ones are measured against.
import type { Template } from '../src/tasks/prompts.ts';

export const RIVAL_VALUE_PROMPTS: Record<string, Template> = {
  'no examples': {
    system: 'Reply Yes or No.',
    question: 'Is it easy to make 24 from {state}?',
    examples: [],
  },
  'four examples': {
    system: 'Can the numbers make 24 with + - * /? Reply Yes or No.',
    question: '{state}',
    examples: [
      ['2 12', 'Yes'],
      ['5 7', 'No'],
      ['9 15', 'Yes'],
      ['2/7 130', 'No'],
    ],
  },
  'factors of 24': {
    system: 'Are all the numbers factors of 24? Reply Yes or No.',
    question: '{state}',
    examples: [
      ['2 12', 'Yes'],
      ['5 7', 'No'],
      ['3 4 8', 'Yes'],
      ['2/7 130', 'No'],
    ],
  },
};

export const RIVAL_LAST_STEPS: Record<string, Template> = {
  'goal left out of the question': {
    system: 'Write 24 with the two numbers.',
    question: '{state}',
    examples: [
      ['2 12', '2 * 12'],
      ['9 15', '9 + 15'],
      ['7 31', '31 - 7'],
      ['3 72', '72 / 3'],
    ],
  },
  'no examples': {
    system: 'You are good at arithmetic. Reply with one expression.',
    question: 'Which operation on {state} gives 24?',
    examples: [],
  },
  'ten examples': {
    system: 'Write 24 with the two numbers.',
    question: '{state}',
    examples: [
      ['9 15', '15 + 9'],
      ['2 12', '12 * 2'],
      ['7 31', '31 - 7'],
      ['3 72', '72 / 3'],
      ['4 6', '6 * 4'],
      ['6 18', '18 + 6'],
      ['2 26', '26 - 2'],
      ['3 8', '8 * 3'],
      ['11 13', '13 + 11'],
      ['12 36', '36 - 12'],
    ],
  },
};

export const RIVAL_STEPS: Record<string, Template> = {
  'no examples': {
    system: 'Make 24 from the numbers with + - * /. Reply with the first operation only.',
    question: 'Numbers: {state}',
    examples: [],
  },
};
