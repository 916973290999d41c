import { expect, test } from 'vitest';
import { customModel, resumeRun, solve } from '../../index.ts';

const problem = 'A number from 0 to 255.\nMatch:\n0\n99\n255\nReject:\n256\n300\n007\n1000';
/** Takes the first piece on offer, and writes `whole` when it is free. */
const writing = (whole) =>
  customModel({
    name: 'Scripted',
    honoursChoices: true,
    generate: async ({ choices }) => choices?.[0] ?? whole,
  });
const kinds = ({ events }) =>
  events
    .filter(({ work }) => work?.kind === 'finish')
    .map(({ work }) => (work.constrained ? 'p' : 'W'))
    .join('');
const request = { task: 'regex', problem, budget: { steps: 15 } };
const NEAR_MISS = '^(0|[1-9][0-9]?|[12][0-9]{2})$';

test('pieces give way to whole patterns that score better, and only to those', async () => {
  expect(kinds(await solve({ ...request, model: writing(NEAR_MISS) })).slice(9)).toBe('pWWpWW');
  expect(kinds(await solve({ ...request, model: writing('^[0-9]{3,}$') })).slice(9)).toBe('WppWpp');
});

test('a run from before that option goes on as it was made', async () => {
  const model = writing(NEAR_MISS);
  const run = await solve({ ...request, model, options: { giveWay: false } });
  delete run.settings.options.giveWay;
  const continued = await resumeRun(run, { model, addBudget: { steps: 3 } }).result;
  expect(kinds(continued)).toBe('Wpp'.repeat(6));
});
