// A search that never ends and costs nothing but its own bookkeeping.
import { blindModel, type Model, type Task } from '../src/index.ts';
import { deriveSeed, unitFrom } from '../src/search/random.ts';
import { costInSteps, replyWithoutCalls } from '../src/search/responder.ts';

const DIGITS = [...'0123456789'];
const LENGTH = 8;

/** Write eight digits. No answer passes, and each has a score of its own. */
export const endlessTask: Task<string> = {
  id: 'endless',
  label: 'Endless',
  instructions: '',
  examples: [],
  options: {},
  prompts: {},
  checkAnswer: () => Promise.resolve({ correct: false }),
  createWorld: (problem) => ({
    problem,
    root: '',
    key: (digits) => digits,
    describe: (digits) => digits,
    stepsLeft: (digits) => LENGTH - digits.length,
    legal: (digits) => (digits.length < LENGTH ? DIGITS : []),
    apply: (digits, step) => ({ state: digits + step, text: step }),
    readSteps: (reply) => [...reply],
    readAnswer: (reply) => ({ state: reply, text: reply }),
    answer: (digits) => (digits.length === LENGTH ? { text: digits, voteKey: digits } : undefined),
    check: (digits) => Promise.resolve({ status: 'fail', score: unitFrom(deriveSeed(Number(digits), 0)) }),
    question: (_work, state) => ({ template: 'none', state }),
  }),
};

/** Blind steps, with random values so that rankings have work to do. */
export const instantModels: { model: Model; evaluator: Model } = {
  model: blindModel(),
  evaluator: {
    description: { kind: 'custom', name: 'random values' },
    concurrency: 1,
    thinker: () => ({
      cost: () => costInSteps(0),
      run: (_work, { seed }) => Promise.resolve(replyWithoutCalls({ value: unitFrom(seed) }, 0)),
    }),
  },
};
