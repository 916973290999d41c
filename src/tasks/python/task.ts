import { inHiddenTests } from '../function-tests.ts';
import { REPAIR_OPTIONS } from '../repair.ts';
import { wholeAnswerTask } from '../whole-answer.ts';
import { checkPython } from './check.ts';
import { PYTHON_EXAMPLES } from './examples.ts';
import { PYTHON_LAYOUT } from './layout.ts';
import { PYTHON_FIELDS, readPythonProblem, writePythonProblem } from './problem.ts';
import { PROMPTS, showProblem } from './prompts.ts';
import { originalOf, pythonStop, readPython } from './reply.ts';
import { loadPython, PYTHON_LIMITS } from './run.ts';
import { readTests } from './tests.ts';
import { pythonTryout } from './tryout.ts';

export const python = wholeAnswerTask({
  id: 'python',
  label: 'Python function',
  instructions: 'Write a Python function that fits the description and passes the tests.',
  verified: 'It passed your tests. It may still be wrong on other inputs.',
  examples: PYTHON_EXAMPLES,
  fields: PYTHON_FIELDS,
  options: { ...PYTHON_LIMITS, ...REPAIR_OPTIONS },
  budget: { steps: 16 },
  auto: {
    method: 'repeated-sampling',
    options: { greedyFirst: true, forks: 6, temperature: 0.8, maxTokens: 400 },
    reason:
      'Later attempts fork the first where the model was unsure, begin with a plan, or mend a near miss.',
  },
  layout: PYTHON_LAYOUT,
  prompts: PROMPTS,
  language: 'python',
  writesPrograms: true,
  tryout: pythonTryout,
  loadRuntime: loadPython,
  readProblem(text) {
    const problem = readPythonProblem(text);
    readTests(problem);
    return writePythonProblem(problem);
  },
  canPass: (text) => readTests(readPythonProblem(text)).listed.length > 0,
  showProblem: (text) => showProblem({ ...readPythonProblem(text), body: '' }),
  repair(text) {
    const problem = readPythonProblem(text);
    if (problem.body === '') return undefined;
    const isDescribed = problem.description + problem.docstring !== '';
    return { answer: originalOf(problem), statement: showProblem(problem), isDescribed };
  },
  readAnswer: (reply, text) => readPython(reply, readPythonProblem(text)),
  earlyStop: (text) => pythonStop(readPythonProblem(text)),
  check(text, answer, { options }) {
    const problem = readPythonProblem(text);
    return checkPython(problem, readTests(problem), answer, options);
  },
  async checkReference(text, answer, { options, reference }) {
    const problem = readPythonProblem(text);
    try {
      return await checkPython(problem, readTests(problem, reference), answer, options);
    } catch (error) {
      throw inHiddenTests(error);
    }
  },
});
