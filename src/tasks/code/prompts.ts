import { template, type Templates } from '../prompts.ts';
import type { CodeProblem } from './problem.ts';

/** A longer list would crowd a small model's context. Feedback names any test that fails. */
const MAX_SHOWN_TEST_LINES = 6;
const MAX_SHOWN_TEST_CHARACTERS = 400;

function firstTests(tests: string): string {
  const lines = tests.split('\n').filter((line) => line.trim() !== '');
  while (lines.length > MAX_SHOWN_TEST_LINES || lines.join('\n').length > MAX_SHOWN_TEST_CHARACTERS)
    lines.pop();
  return lines.join('\n');
}

/** As source code, which small models continue better than they follow prose. */
export function showProblem({ description, helpers, signature, tests, name }: CodeProblem): string {
  const hasExamples = description.includes(`${name}(`);
  const comment = [description, hasExamples ? '' : firstTests(tests)].filter(Boolean).join('\n');
  return [helpers, comment && `/* ${comment.replaceAll('\n', '\n  ')}\n  */`, signature]
    .filter(Boolean)
    .join('\n');
}

export const PROMPTS: Templates = {
  answer: template(
    'Write the JavaScript function. Reply with the whole function in one code block, and nothing else.',
    [
      [
        '/* Return the words of a sentence that have more than n letters.\n  >>> longWords("a big elephant", 3)\n  ["elephant"]\n  */\nconst longWords = (sentence, n) => {',
        '```javascript\nconst longWords = (sentence, n) => {\n  const words = sentence.split(" ");\n  return words.filter((word) => word.length > n);\n};\n```',
      ],
    ],
  ),
};
