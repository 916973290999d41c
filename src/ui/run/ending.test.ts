import { expect, test } from 'vitest';
import { scriptedModel, seededVerdict } from '../../../tests/support/scripted-model.ts';
import { METHODS } from '../../methods/registry.ts';
import { Log } from '../../search/log.ts';
import { solve } from '../../solve.ts';
import { attemptToShow } from './ending.ts';

test.each(Object.keys(METHODS))('under %s, a typo that fails every attempt is shown', async (method) => {
  const model = scriptedModel((_question, request) => seededVerdict(request) ?? `Cat ${request.seed}`);
  const taskOptions = { check: '(answer) => anser.length > 2' };
  const run = await solve({
    task: 'open',
    problem: 'Name a cat.',
    taskOptions,
    method,
    model,
    budget: { steps: 4 },
  });
  expect(attemptToShow({ head: run, log: new Log(run.settings.budget, run.events) })).toMatchObject({
    node: { id: run.best, answer: expect.stringContaining('Cat') },
    fault: expect.stringMatching(/anser.* is not defined/),
  });
});
