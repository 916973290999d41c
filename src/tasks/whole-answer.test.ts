import { expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { customModel } from '../models/custom/model.ts';
import { solve } from '../solve.ts';
import { wholeAnswerTask } from './whole-answer.ts';

const base = {
  id: 'mine',
  label: 'Mine',
  instructions: 'Say it.',
  examples: [],
  check: () => ({ status: 'pass' }),
};
const settingsOf = async (definition) =>
  (await solve({ task: wholeAnswerTask(definition), problem: 'It', model: scriptedModel(() => 'It') }))
    .settings;

test('a definition may inherit its facts, and have members of its own', async () => {
  const definition = Object.assign(Object.create({ ...base, budget: { steps: 3 } }), { wording: 'formal' });
  expect(await settingsOf(definition)).toMatchObject({ task: 'mine', budget: { steps: 3 } });
});

test('one that takes the id of a registered task takes its default method too', async () => {
  expect((await settingsOf({ ...base, id: 'word' })).chosenMethod).toBe('self-consistency');
});

test('a runtime loads before the run begins, and a failure to load costs no attempt', async () => {
  const task = wholeAnswerTask({
    ...{ id: 'far', label: 'Far', instructions: 'Answer.', examples: [] },
    loadRuntime: () => Promise.reject(new Error('The runtime is out of reach.')),
    check: () => ({ status: 'pass' }),
  });
  const model = customModel({ name: 'Fixed', generate: async () => 'yes' });
  expect(await solve({ task, problem: 'Well?', model })).toMatchObject({
    status: 'failed',
    error: 'The runtime is out of reach.',
    spent: { steps: 0, seconds: 0 },
  });
});
