import { expect, test } from 'vitest';
import { workChain } from '../../tests/support/fields.ts';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import {
  blindModel,
  compare,
  makeArithmeticProblems,
  simulatedModel,
  solve,
  wholeAnswerTask,
} from '../index.ts';

const problems = makeArithmeticProblems({ count: 20 });
const design = {
  task: 'arithmetic',
  problems,
  model: simulatedModel(),
  arms: [{ method: 'cot' }, { method: 'deeper' }],
  budgets: [{ solutions: 1 }, { solutions: 4 }],
};
const outcomes = ({ cells }) =>
  cells.map(({ trials }) => trials.flat().map(({ solved, spent }) => [solved, spent.steps]));

test('it runs problems × arms × budgets × repeats, and pairs the arms', async () => {
  const progress = [];
  const { status, cells, differences } = await compare({
    ...design,
    repeats: 3,
    onProgress: ({ done, total }) => progress.push([done, total]),
  });
  expect([status, progress.length, progress.at(-1)]).toEqual(['finished', 240, [240, 240]]);
  expect(cells.map(({ arm, budget, runs }) => `${arm} ${budget.solutions} ${runs}`)).toEqual([
    'cot 1 60',
    'cot 4 60',
    'deeper 1 60',
    'deeper 4 60',
  ]);
  expect(cells[0].cost.steps).toBeCloseTo(problems.reduce((sum, { steps }) => sum + steps, 0) / 20);
  expect(differences[1]).toMatchObject({
    arm: 'deeper',
    versus: 'cot',
    lead: { value: expect.closeTo(cells[3].solved.value - cells[1].solved.value) },
  });
  expect(differences[1].lead.low).toBeGreaterThan(0.3);
});

test('a trial’s seed brings its run back, and concurrency changes nothing', async () => {
  const comparison = await compare(design);
  expect(outcomes(await compare({ ...design, concurrency: 7 }))).toEqual(outcomes(comparison));
  for (const [index, [{ seed, spent }]] of comparison.cells[3].trials.entries()) {
    const [problem, { task, model }] = [problems[index], design];
    const run = await solve({
      task,
      model,
      problem,
      method: 'deeper',
      seed,
      budget: { steps: 4 * problem.steps },
    });
    expect(run.spent.steps).toBe(spent.steps);
  }
});

test('each arm may have its own options, prompts, model and evaluator', async () => {
  const model = scriptedModel((question, { messages }) =>
    messages[0].content === 'Take care.' ? `Answer: ${workChain(question).value}` : '0',
  );
  const evaluator = scriptedModel(() => 'Yes');
  const { cells } = await compare({
    ...design,
    budgets: [{ solutions: 8 }],
    arms: [
      { method: 'direct', model },
      { method: 'direct', model, prompts: { direct: { system: 'Take care.' } } },
      { method: 'lats', options: { preset: 'study' }, evaluator },
    ],
  });
  expect(cells.map(({ arm }) => arm)).toEqual(['direct (arm 1)', 'direct (arm 2)', 'lats, study']);
  expect(cells.map(({ model }) => model.kind)).toEqual(['custom', 'custom', 'simulated']);
  expect(cells.slice(0, 2).map(({ solved }) => solved.value)).toEqual([0, 1]);
  expect(cells[2].cost.calls * 20).toBeCloseTo(evaluator.requests.length);
  expect(evaluator.requests.length).toBeGreaterThan(20);
});

test('a right answer that the vote passed over counts as reached, not solved', async () => {
  const replies = ['Answer: 9', 'Answer: 3', 'Answer: 9'];
  const { cells } = await compare({
    ...design,
    problems: ['1 + 2'],
    budgets: [{ steps: 3 }],
    arms: [{ method: 'self-consistency', model: scriptedModel(() => replies.shift()) }],
  });
  expect(cells[0]).toMatchObject({ solved: { value: 0 }, reached: 1 });
});

test('cancelled, it reports the problems that every arm finished, and a store lets it go on', async () => {
  const [stopper, store] = [new AbortController(), new Map()];
  const cut = await compare({
    ...design,
    store,
    signal: stopper.signal,
    onProgress: ({ done }) => done === 14 && stopper.abort(),
  });
  expect([cut.status, cut.problems, cut.cells.map(({ runs }) => runs)]).toEqual([
    'cancelled',
    3,
    [3, 3, 3, 3],
  ]);
  const [saved] = store.values();
  const whole = await compare({ ...design, store });
  expect(whole.cells[0].trials[0][0]).toBe(saved);
  expect(outcomes(whole)).toEqual(outcomes(await compare(design)));
});

test('an answer is graded as it was read, and not read again', async () => {
  const task = wholeAnswerTask({
    ...{ id: 'labelled', label: '', instructions: '', examples: [] },
    readAnswer: (reply) => /Answer: (.*)/.exec(reply)?.[1],
    check: (problem, answer) => ({ status: answer === problem ? 'pass' : 'fail' }),
  });
  const { cells } = await compare({
    ...design,
    task,
    problems: ['a'],
    model: scriptedModel(() => 'Answer: a'),
  });
  expect(cells.map(({ solved }) => solved.value)).toEqual([1, 1, 1, 1]);
});

test('on one problem, cancelling keeps the finished repeats, and unequal repeats all count', async () => {
  const [one, stopper] = [{ ...design, problems: [problems[0]] }, new AbortController()];
  const cut = await compare({
    ...one,
    repeats: 10,
    signal: stopper.signal,
    onProgress: ({ done }) => done === 38 && stopper.abort(),
  });
  expect(cut.cells.map(({ runs }) => runs)).toEqual([9, 9, 9, 9]);
  const { cells, differences } = await compare({
    ...one,
    arms: [3, 100].map((repeats) => ({ method: 'cot', repeats })),
  });
  expect(differences[0].lead.value).toBe(cells[2].solved.value - cells[0].solved.value);
  expect(differences[0].lead.low).toBeLessThan(0);
});

test('a broken model fails the comparison, and is not counted as a loss', async () => {
  const broken = scriptedModel(() => Promise.reject(new Error('out of memory')));
  expect(await compare({ ...design, model: broken })).toMatchObject({
    status: 'failed',
    error: 'out of memory',
    problems: 0,
  });
});

test.each([
  [{ problems: [...problems, '1 +'] }, /Problem 21: The chain ends/],
  [
    { arms: [{ method: 'cot' }, { method: 'lats', model: blindModel() }] },
    /Arm "lats": The blind model needs/,
  ],
  [{ arms: [{ method: 'cot', prompts: { chian: {} } }] }, /Unknown prompt "chian"/],
  [{ arms: [{ method: 'cot', prompts: { chain: { question: 'Go.' } } }] }, /must hold \{state\}/],
  [{ budgets: [{ steps: 9 }, { tokens: 600 }] }, /spends no tokens/],
  [{ budgets: [4] }, /A budget looks like/],
  [{ arms: [] }, /needs a list of arms/],
  [{ repeats: 1e6 }, /at most 1,000,000 runs/],
])('bad design %# is refused before any run', async (change, cause) => {
  let runs = 0;
  await expect(compare({ ...design, ...change, onProgress: () => runs++ })).rejects.toThrow(cause);
  expect(runs).toBe(0);
});
