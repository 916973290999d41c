// Asks a model for tests, which the user may accept where a problem has none. Nothing shows that they are right.
import { InputError } from '../../errors.ts';
import { template } from '../prompts.ts';
import { withoutThinking } from '../reply-text.ts';
import { wholeAnswerTask } from '../whole-answer.ts';
import { compileTests } from './compile-tests.ts';
import { type CodeProblem, readCodeProblem, writeCodeProblem } from './problem.ts';

const MAX_TESTS = 6;
/** A bullet, a number or backticks around a line. */
const DECORATION = /^(?:[-*] |\d+[.)] )?\s*`?|`?[;,]?$/g;

const showProblem = ({ description, helpers, signature }: CodeProblem): string =>
  [description, helpers, signature.replace(/ \{$/, '')].filter(Boolean).join('\n');

/** What a line asserts something about, if it is one whole test that calls the function. */
function subjectOf(line: string, problem: CodeProblem): string | undefined {
  try {
    const { steps, claims } = compileTests(problem, line);
    const [step] = steps;
    // With two calls, as in `f(1) => f(1)`, any function might pass.
    const callsOnce = step?.text.split(`${problem.name}(`).length === 2;
    return steps.length === 1 && step?.asserts && callsOnce ? (claims[0]?.subject ?? step.text) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The reply's valid one-line tests. Of two about the same call, which repeat or contradict, the first is kept. */
export function readTests(reply: string, problem: CodeProblem): string[] {
  const tests = new Map<string, string>();
  for (const line of withoutThinking(reply).split('\n')) {
    const test = line.trim().replace(DECORATION, '');
    const key = subjectOf(test, problem)
      ?.replaceAll("'", '"')
      .replace(/("(?:\\.|[^"\\])*")|\s/g, '$1');
    if (key !== undefined && !tests.has(key)) tests.set(key, test);
  }
  return [...tests.values()].slice(0, MAX_TESTS);
}

/** Takes the text of a `code` problem. Its answer holds one test a line, and is never verified. */
export const testWriter = wholeAnswerTask({
  id: 'code-tests',
  label: 'Tests for a function',
  instructions: 'Write tests for a JavaScript function.',
  examples: [],
  budget: { steps: 1 },
  prompts: {
    answer: template(
      'Write four short tests for the JavaScript function, one a line, each as call => result. Use small, simple inputs. Do not write the function.',
      [
        [
          'Return the largest number in a list, or null if the list is empty.\nfunction largest(numbers)',
          'largest([1, 5, 2]) => 5\nlargest([-3, -1]) => -1\nlargest([7]) => 7\nlargest([]) => null',
        ],
        [
          'Repeat a word, with a hyphen between the copies.\nconst echo = (word, times) =>',
          'echo("ab", 2) => "ab-ab"\necho("x", 3) => "x-x-x"\necho("go", 1) => "go"\necho("go", 0) => ""',
        ],
      ],
    ),
  },
  // Tests that the problem has, even broken ones, play no part.
  readProblem: (text) => writeCodeProblem({ ...readCodeProblem(text), tests: '' }),
  showProblem: (text) => showProblem(readCodeProblem(text)),
  readAnswer: (reply, text) => readTests(reply, readCodeProblem(text)).join('\n'),
  check: () => ({ status: 'unknown' }),
});
