import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkAnswer, importRun } from '../../index.ts';
import { RECORDINGS } from './catalog.ts';

test('the folder holds the listed recordings and no others', () => {
  expect(readdirSync('public/recordings').sort()).toEqual(RECORDINGS.map(({ id }) => `${id}.json`).sort());
});

test('the function that the first screen calls wrong is wrong as it says', async () => {
  const { settings, answer } = importRun(readFileSync('public/recordings/code.json', 'utf8'));
  const problem = { text: settings.problem, reference: 'squeeze("aabaa") => "a2ba2"' };
  expect(await checkAnswer('code', problem, answer)).toEqual({
    correct: false,
    reason: expect.stringContaining('a4b'),
  });
});

test.for(RECORDINGS)(
  '$id is a valid run by a text model, as listed',
  async ({ id, task, method, preset }) => {
    const run = importRun(readFileSync(`public/recordings/${id}.json`, 'utf8'));
    expect(run.settings).toMatchObject({ task, method, seed: 1 });
    expect(run.settings.options.preset).toBe(preset);
    expect(run.spent.generatedTokens).toBeGreaterThan(0);
    if (task === 'game24' && run.answer)
      expect(await checkAnswer(task, run.settings.problem, run.answer)).toEqual({ correct: true });
  },
);
