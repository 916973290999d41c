// Every method in the built page, with the models that need no GPU.
import { expect, onTestFinished, test } from 'vitest';
import { METHODS } from '../../src/methods/registry.ts';
import { TASKS } from '../../src/tasks/registry.ts';
import { shareOf } from '../support/matrix.ts';
import { mockEndpoint } from '../support/mock-endpoint.ts';
import {
  button,
  field,
  fillIn,
  game24,
  inspector,
  pastRuns,
  result,
  shownAnswer,
  solveWith,
  storedRuns,
  unfold,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';

const site = useSite({ webgpu: false });

async function selectNewest(page) {
  const nodes = await page.getByRole('treeitem').count();
  await page.locator(`#node-${nodes - 1}`).click();
}

test('a first visit solves with one click, labelled as simulated', async () => {
  const page = await site.visit();
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toBe(String((97 + 41 - 49 + 38) * 3 - 27));
  await result(page).getByText('Simulated', { exact: true }).waitFor();
  expect(await pastRuns(page).innerText()).toContain('Simulated');
  const chosen = METHODS[TASKS.arithmetic.auto.method].label;
  expect(await field(page, 'Method').inputValue()).toBe('auto');
  await unfold(page, 'Method');
  await page.getByText(`Chooses ${chosen}.`).waitFor();
  for (const place of [result(page), pastRuns(page)])
    expect(await place.innerText()).toContain(`Auto: ${chosen}`);
});

const REASONS = {
  'tot-bfs': /Pass \d+ (kept \d+ of|goes back to the start)/,
  'tot-dfs': /the search enters|went back up/,
  'best-first': /had the highest priority, \d/,
  lats: /weakest step on the path.*strength \d/,
  'ab-mcts': /going wider drew \d/,
  reflexion: /was reminded/,
  wider: /A fresh attempt/,
  deeper: /A refinement of the best/,
  alternate: /its turn/,
  thompson: /generating drew \d/,
};

test.each([
  ['Game of 24', 1, { ...game24('5 10 12 11'), Model: 'Blind search, no model' }],
  ['chain arithmetic', 0, { 'Wrong approach': '1' }],
])('methods show their trees and their reasons on %s', async (_, turn, task) => {
  const page = await site.visit();
  await fillIn(page, { ...task, Budget: '40' });
  for (const [index, { id, label }] of shareOf(Object.values(METHODS), turn, 2).entries()) {
    await solveWith(page, { Method: label });
    await expect.poll(async () => (await storedRuns(page)).length).toBe(index + 1);
    await waitForStatus(page, 'Not found');
    await selectNewest(page);
    await expect.poll(() => inspector(page).innerText()).toMatch(REASONS[id] ?? /at random|simulated model/);
  }
});

test('a preset shows only the options of its form, and PUCT is explained term by term', async () => {
  const page = await site.visit();
  await fillIn(page, { Method: 'LATS', 'Wrong approach': '1', Budget: '60' });
  expect(await field(page, 'Samples').count()).toBe(0);
  await solveWith(page, { Preset: 'Arithmetic study, original (overspends)', Samples: '4' });
  await waitForStatus(page, 'Not found');
  expect(await result(page).innerText()).toMatch(/overspends: it used 6\d steps of a budget of 60/);
  await selectNewest(page);
  await expect
    .poll(() => inspector(page).innerText())
    .toMatch(/PUCT chose [^]*Prior\s+\d[^]*Mean\s+\d[^]*Bonus\s+\d/);
});

test('a puzzle typed under the wrong task is offered the right one, and each task keeps its problem', async () => {
  const page = await site.visit();
  await fillIn(page, { Problem: '4 9 10 13' });
  await button(page, 'Switch to Game of 24').click();
  expect(await field(page, 'Model').inputValue()).toBe('built-in');
  await fillIn(page, { Task: 'Chain arithmetic', Problem: '12, + 30, * 2' });
  await field(page, 'Problem').press('Enter');
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toBe('84');
  await page.reload();
  await fillIn(page, { Task: 'Game of 24' });
  expect(await field(page, 'Problem').inputValue()).toBe('4 9 10 13');
});

test('an evaluator gives the values, and each server gets its own key alone', async () => {
  const [writer, evaluator] = [await mockEndpoint(), await mockEndpoint()];
  onTestFinished(() => Promise.all([writer.close(), evaluator.close()]));
  const page = await site.visit();
  await solveWith(page, {
    ...game24('5 10 12 11'),
    ...{ Budget: '10', Model: 'On a server', 'Server address': writer.origin, Key: 'first-secret' },
    'Counted in': 'steps',
    ...{
      Evaluator: 'On a server',
      'Evaluator’s server address': evaluator.origin,
      'Evaluator’s key': 'second-secret',
    },
  });
  await waitForStatus(page, 'Not found');
  const seen = ({ requests }) => [
    ...new Set(requests.map(({ authorization, body }) => `${authorization} ${Boolean(body.logprobs)}`)),
  ];
  expect([seen(writer), seen(evaluator)]).toEqual([
    ['Bearer first-secret false'],
    ['Bearer second-secret true'],
  ]);
  expect(
    JSON.stringify([await storedRuns(page), await page.evaluate(() => ({ ...localStorage }))]),
  ).not.toContain('secret');
});
