import { expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { METHODS } from '../methods/registry.ts';
import { exportRun, importRun } from '../index.ts';
import { Log } from '../search/log.ts';
import { resumeRun, solve } from '../solve.ts';
import { changeFrom } from './repair.ts';
import { wholeAnswerTask } from './whole-answer.ts';

/** A problem is a description, a bar, and a sentence that is right once it says "right". */
const task = wholeAnswerTask({
  id: 'mend',
  label: 'Mend',
  instructions: 'Mend it.',
  examples: [],
  auto: { method: 'repeated-sampling', options: { greedyFirst: true }, reason: '' },
  showProblem: (problem) => problem.split('|')[0],
  repair(problem) {
    const [words, answer] = problem.split('|');
    return { answer, statement: `${words}\n${answer}`, isDescribed: words !== '' };
  },
  check: (_problem, answer) =>
    answer.includes('right')
      ? { status: 'pass', score: 1 }
      : { status: 'fail', score: 0, feedback: `${answer.length} letters fail.` },
});

const BROKEN = 'Say so.|it is wrong';
const replying = (...replies) => {
  let calls = 0;
  return scriptedModel(() => replies[calls++] ?? `miss ${calls}`);
};
const run = (request) =>
  solve({ task, problem: BROKEN, model: replying(), budget: { steps: 4 }, ...request });
const asked = ({ events }) => events.filter(({ type, calls }) => type === 'reply' && calls.length > 0);
const questions = (made) => asked(made).map(({ calls }) => calls[0].question);

test('the original is the first attempt, and the log alone gives it', async () => {
  const { settings, events } = importRun(exportRun(await run({ attempts: ['it is wrong', 'other'] })));
  const log = new Log(settings.budget, events);
  expect(log.original).toMatchObject({ id: 1, answer: 'it is wrong', check: { status: 'fail' } });
  expect(log.nodes.filter(({ byUser }) => byUser === 'earlier').map(({ text }) => text)).toEqual(['other']);
});

test('an original that passes costs nothing, and the run says so', async () => {
  const made = await run({ problem: 'Say so.|it is right' });
  expect(made).toMatchObject({ status: 'verified', answer: 'it is right', spent: { steps: 0, calls: 0 } });
  expect(made.notes).toEqual([expect.stringContaining('already passes')]);
});

test.each(Object.keys(METHODS))('%s shows the original once, and how it fails', async (method) => {
  const first = asked(await run({ method })).find(({ work }) => !['value', 'reflect'].includes(work.kind));
  const { question } = first.calls[0];
  expect(question.split('it is wrong')).toHaveLength(2);
  expect(question).toContain('11 letters fail.');
});

test('auto takes turns at repairs and rewrites, the first of each at temperature 0', async () => {
  const made = await run();
  expect(questions(made).map((question) => question === 'Say so.')).toEqual([false, true, false, true]);
  expect(asked(made).map(({ work }) => work.temperature)).toEqual([0, 0, 0.7, 0.7]);
});

test('with no description, every attempt sees the original', async () => {
  const made = await run({ problem: '|it is wrong' });
  expect(questions(made).map((question) => question.includes('it is wrong'))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

test('a repair continues from its log', async () => {
  const more = { task, model: replying('it is right'), addBudget: { steps: 2 } };
  const made = await resumeRun(await run(), more).result;
  expect(made).toMatchObject({ status: 'verified', answer: 'it is right', notes: [] });
});

test('a change is counted in words and marks, without spacing', () => {
  const changeTo = changeFrom('return a - b;');
  expect(['return  a-b ;', 'return a + b;', 'return total;'].map(changeTo)).toEqual([0, 2, 4]);
  expect(changeTo('x '.repeat(5000))).toBe(5005);
});
