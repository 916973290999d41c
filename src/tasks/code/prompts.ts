import { linesOfTests, shownTests } from '../function-tests.ts';
import { template, type Templates } from '../prompts.ts';
import type { CodeProblem } from './problem.ts';

/** As source code, which small models continue better than they follow prose. */
export function showProblem({ description, helpers, signature, tests, name }: CodeProblem): string {
  const hasExamples = description.includes(`${name}(`);
  const comment = [description, hasExamples ? '' : shownTests(linesOfTests(tests))]
    .filter(Boolean)
    .join('\n');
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
