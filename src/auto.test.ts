import { expect, test } from 'vitest';
import { scriptedModel, verdict } from '../tests/support/scripted-model.ts';
import { blindModel } from './models/blind/model.ts';
import { exportRun, importRun } from './runs/file.ts';
import { resolveSettings } from './settings.ts';
import { resumeRun, solve } from './solve.ts';
import { TASKS } from './tasks/registry.ts';

test('auto is the default, and each run names what it chose', () => {
  const chosen = Object.values(TASKS).map(({ id, examples }) => {
    const { settings } = resolveSettings(
      { task: id, problem: examples[0] },
      { model: { kind: 'custom', name: 'any' } },
    );
    return [id, settings.method, settings.chosenMethod];
  });
  expect(chosen).toEqual(
    expect.arrayContaining([
      ['game24', 'auto', 'tot-bfs'],
      ['arithmetic', 'auto', 'lats'],
      ['code', 'auto', 'repeated-sampling'],
      ['regex', 'auto', 'repeated-sampling'],
      ['word', 'auto', 'self-consistency'],
      ['open', 'auto', 'repeated-sampling'],
    ]),
  );
});

test('it searches as the chosen method does, takes its options, and can be continued', async () => {
  const request = {
    task: 'game24',
    problem: '4 9 10 13',
    model: blindModel(),
    options: { beam: 2 },
    budget: { steps: 5 },
  };
  const [auto, named] = await Promise.all([solve(request), solve({ ...request, method: 'tot-bfs' })]);
  expect(auto.events).toEqual(named.events);
  const longer = await resumeRun(importRun(exportRun(auto)), { model: blindModel(), addBudget: { steps: 3 } })
    .result;
  expect(longer.spent.steps).toBe(8);
});

test('on a pattern, it writes the first and every third attempt freely', async () => {
  const model = scriptedModel((_question, { choices }) => choices?.[0] ?? 'x');
  const run = await solve({
    task: 'regex',
    problem: 'Match: ab\ncd\nReject: ef',
    model,
    budget: { steps: 5 },
  });
  const attempts = run.events
    .filter(({ work }) => work?.kind === 'finish')
    .map(({ work }) => [work.constrained, work.temperature]);
  expect(attempts.map(([constrained]) => constrained)).toEqual([false, true, true, false, true]);
  expect(attempts.map(([, temperature]) => temperature === 0)).toEqual([true, false, false, false, false]);
});

test('with no check, it judges every draft and returns the best', async () => {
  let drafts = 0;
  const model = scriptedModel((question, { readFirstToken }) =>
    readFirstToken ? verdict(question.includes('draft 3') ? 0.9 : 0.2) : `draft ${++drafts}`,
  );
  const run = await solve({ task: 'open', problem: 'Name a cat.', model, budget: { steps: 4 } });
  expect(run).toMatchObject({ status: 'unverified', answer: 'draft 3' });
});

test('a preset is the published form, without its changes', () => {
  const optionsOf = (method) =>
    resolveSettings(
      { task: 'word', problem: '1 + 1?', method, options: { preset: 'paper' } },
      { model: { kind: 'custom', name: 'any' } },
    ).settings.options;
  expect(optionsOf('auto')).toEqual(optionsOf('self-consistency'));
});
