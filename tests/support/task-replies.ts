// Problems for the page's tests, and a scripted model's replies to them.
import { TASKS } from '../../src/tasks/registry.ts';
import { completion, obedient } from './mock-endpoint.ts';

export const MARKUP = '<img src=x onerror="document.title=1">';
export const fenced = (code) => `Here it is:\n\`\`\`js\n${code}\n\`\`\`\n`;
export const questionOf = ({ messages }) => messages.at(-1).content;

export const RIGHT_CODE = `function double(n) {\n  // ${MARKUP}\n  if (n === 0) {\n    return 0;\n  }\n  return n * 2;\n}`;
export const WRONG_CODE = 'function double(n) {\n  return n + 2;\n}';

export const codeProblem = (Tests = 'double(2) => 4\ndouble(5) => 10') => ({
  Task: TASKS.code.label,
  Description: 'Double a number.',
  Signature: 'function double(n)',
  Tests,
});

export const regexProblem = () => ({
  Task: TASKS.regex.label,
  Description: 'Whole numbers.',
  Match: '7\n42',
  Reject: 'x\n4a',
});

export const wordProblem = () => ({
  Task: TASKS.word.label,
  Problem: 'Ana has 3 bags of 4 pears. How many pears has she?',
});

export const openProblem = () => ({
  Task: TASKS.open.label,
  Question: 'Name a cat.',
  Criteria: 'It starts with Z.',
  'Check function': '(answer) => ({ pass: answer.startsWith("Z"), feedback: "Start with Z." })',
});

/** Gives values as a model that knows nothing, and otherwise `reply(request, count)`, counted from 1. */
export function replying(reply) {
  let count = 0;
  return (request) => (request.logprobs ? obedient(request) : completion(reply(request, ++count)));
}
