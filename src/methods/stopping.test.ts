import { expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { resumeRun, simulatedModel, solve, startRun, wholeAnswerTask } from '../index.ts';
import { METHODS } from './registry.ts';

// Every attempt is doomed, so only the method or the budget can end the search.
const search = (method, options, steps) =>
  solve({
    ...{ task: 'arithmetic', problem: '47, + 38, * 6, - 95, * 4, + 11', method, options, budget: { steps } },
    taskOptions: { feedback: 'pass-fail' },
    model: simulatedModel({ parameters: 1e8, wrongApproach: 1 }),
  });
const count = (run, kind) =>
  run.events.filter(({ work, decision }) => (work ?? decision)?.kind === kind).length;

test.each(Object.keys(METHODS).filter((id) => !['direct', 'cot', 'self-consistency'].includes(id)))(
  'by default %s goes on while budget is left',
  async (method) => {
    const { stopReason, spent } = await search(method, {}, 600);
    expect(stopReason).toBe('budget');
    expect(spent.steps).toBeGreaterThan(595);
  },
);

test.each([
  ['reflexion', 'paper', 'finish', 4],
  ['lats', 'paper', 'backup', 30],
  ['ab-mcts', 'paper', 'check', 128],
  ['tot-bfs', 'paper', 'beam', 4],
  ['tot-bfs', 'minimal', 'beam', 4],
])('%s with the %s preset stops by itself, at %s number %i', async (method, preset, kind, times) => {
  const run = await search(method, { preset }, 100_000);
  expect([run.stopReason, count(run, kind)]).toEqual(['finished', times]);
});

test('the study’s LATS, with no room to widen, ends on its budget and can be continued', async () => {
  const model = simulatedModel();
  const request = {
    task: 'arithmetic',
    problem: '73, - 45, + 23',
    taskOptions: { feedback: 'pass-fail' },
    model,
  };
  const run = await solve({
    ...request,
    method: 'lats',
    options: { preset: 'study' },
    budget: { steps: 6 },
    seed: 56,
  });
  expect(run.stopReason).toBe('budget');
  expect((await resumeRun(run, { model, addBudget: { steps: 100 } }).result).answer).toBe('51');
});

test.each(['wider', 'direct'])('%s can be cancelled during a check that never ends', async (method) => {
  const check = () => new Promise(() => setTimeout(handle.stop));
  const task = wholeAnswerTask({ id: 'stuck', label: '', instructions: '', examples: [], check });
  const handle = startRun({ task, problem: 'a', method, model: scriptedModel(() => 'b') });
  expect((await handle.result).status).toBe('cancelled');
});

test('a stalled run gets fresh patience once it has ended, but none from a crash', async () => {
  const model = scriptedModel(() => 'junk');
  const run = await solve({ task: 'game24', problem: '4 9 10 13', method: 'wider', model });
  const crashed = (whole) => ({ ...whole, events: whole.events.slice(0, -20) });
  const resumed = (earlier) => resumeRun(earlier, { model }).result;
  const more = await resumed(run);
  expect([run.stopReason, more.spent.calls]).toEqual(['no-progress', 2 * run.spent.calls]);
  for (const whole of [run, more]) expect((await resumed(crashed(whole))).events).toEqual(whole.events);
});
