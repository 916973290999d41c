import { linesOfTests, shownTests } from '../function-tests.ts';
import { template, type Templates } from '../prompts.ts';
import { codeOf, type PythonProblem, wordsOf } from './problem.ts';
import { indented, indentOf } from './source.ts';
import { readTests } from './tests.ts';

/** The assertions alone where each names the function, or else the tests' first lines. */
function firstTests(problem: PythonProblem): string {
  const assertions = readTests(problem, problem.tests).listed.map(({ text }) => text);
  const standAlone =
    !/^[ \t]*(?:for |@|\w+ = )/m.test(problem.tests) &&
    assertions.every((text) => text.includes(`${problem.name}(`));
  return shownTests(standAlone ? assertions : linesOfTests(problem.tests));
}

/** As source code, which small models continue better than they follow prose. */
export function showProblem(problem: PythonProblem): string {
  const words = [problem.description, wordsOf(problem.docstring)].filter(Boolean).join('\n');
  const text = [words, words.includes(`${problem.name}(`) ? '' : firstTests(problem)]
    .filter(Boolean)
    .join('\n');
  return codeOf({ ...problem, docstring: text && indented(`"""${text}\n"""`, indentOf(problem.body)) });
}

export const PROMPTS: Templates = {
  answer: template(
    'Write the Python function. Reply with the whole function in one code block, with no docstring and nothing else.',
    [
      [
        'def long_words(sentence, n):\n    """Return the words of a sentence that have more than n letters.\n    >>> long_words("a big elephant", 3)\n    [\'elephant\']\n    """',
        '```python\ndef long_words(sentence, n):\n    words = sentence.split()\n    return [word for word in words if len(word) > n]\n```',
      ],
    ],
  ),
};
