import { SANDBOX_OPTIONS } from '../../sandbox/sandbox.ts';
import { inHiddenTests } from '../function-tests.ts';
import { REPAIR_OPTIONS } from '../repair.ts';
import { wholeAnswerTask } from '../whole-answer.ts';
import { checkCode } from './check.ts';
import { compileTests } from './compile-tests.ts';
import { codeStop } from './early-stop.ts';
import { CODE_EXAMPLES } from './examples.ts';
import { CODE_LAYOUT } from './layout.ts';
import { CODE_FIELDS, readCodeProblem, writeCodeProblem } from './problem.ts';
import { PROMPTS, showProblem } from './prompts.ts';
import { readCode } from './reply.ts';
import { standalone } from './standalone.ts';
import { testWriter } from './suggest-tests.ts';
import { codeTryout } from './tryout.ts';
import { withoutTypes } from './typescript.ts';

export const code = wholeAnswerTask({
  id: 'code',
  label: 'JavaScript function',
  instructions: 'Write a JavaScript function that fits the description and passes the tests.',
  verified: 'It passed your tests. It may still be wrong on other inputs.',
  examples: CODE_EXAMPLES,
  fields: CODE_FIELDS,
  options: { ...SANDBOX_OPTIONS, ...REPAIR_OPTIONS },
  budget: { steps: 16 },
  auto: {
    method: 'repeated-sampling',
    options: { greedyFirst: true, forks: 6, temperature: 0.8, maxTokens: 400 },
    reason:
      'Later attempts fork the first where the model was unsure, begin with a plan, or mend a near miss.',
  },
  layout: CODE_LAYOUT,
  prompts: PROMPTS,
  language: 'javascript',
  writesPrograms: true,
  tryout: codeTryout,
  testWriter: { task: testWriter, field: 'tests', read: readCodeProblem },
  readProblem(text) {
    const problem = readCodeProblem(text);
    // A broken test is refused before the model is asked anything.
    compileTests(problem);
    return writeCodeProblem(problem);
  },
  canPass: (text) => readCodeProblem(text).tests !== '',
  showProblem: (text) => showProblem(readCodeProblem(text)),
  repair(text) {
    const problem = readCodeProblem(text);
    const { original, description } = problem;
    if (original === undefined) return undefined;
    return {
      answer: standalone(original, problem),
      statement: showProblem({ ...problem, signature: original }),
      isDescribed: description !== '',
    };
  },
  voteKey: (answer) => withoutTypes(answer).trim(),
  readAnswer: (reply, text) => readCode(reply, readCodeProblem(text)),
  earlyStop: (text) => codeStop(readCodeProblem(text)),
  check(text, answer, context) {
    const problem = readCodeProblem(text);
    return checkCode(problem, compileTests(problem), answer, context);
  },
  async checkReference(text, answer, context) {
    const problem = readCodeProblem(text);
    try {
      const tests = compileTests(problem, context.reference);
      return await checkCode(problem, tests, answer, context);
    } catch (error) {
      throw inHiddenTests(error);
    }
  },
});
