// The built page in a browser without WebGPU, with the blind model and a mock server.
import { expect, test } from 'vitest';
import { makes24 } from '../support/makes-24.ts';
import { firstOrAll } from '../support/matrix.ts';
import { completion, obedient } from '../support/mock-endpoint.ts';
import {
  button,
  expectSound,
  field,
  fillIn,
  game24,
  inspector,
  pastRuns,
  result,
  serverModel,
  shownAnswer,
  shownFigure,
  solveWith,
  storedRuns,
  waitForStatus,
  pageLink,
  offeredModels,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';

const site = useSite({ webgpu: false });
const BLIND = { Model: 'Blind search, no model' };

test('without WebGPU the page says so, and the blind search solves a puzzle', async () => {
  const page = await site.visit();
  await page.getByText(/WebGPU[^]*or a model that needs no GPU/).waitFor();
  await fillIn(page, game24());
  await page.getByText('Chat models need a server').waitFor();
  expect(await offeredModels(page)).toEqual(['Built-in puzzle specialist', BLIND.Model, 'On a server']);
  await solveWith(page, { ...game24('3, 3, 8, 8'), ...BLIND, Budget: '5000' });
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toBe('8 / (3 - 8 / 3)');
  expect(await result(page).innerText()).toContain('Blind');
  expect(await pastRuns(page).innerText()).toContain('Blind');
  expect(site.requested.filter((path) => path.includes('engine'))).toEqual([]);
});

test('bad input gets a message that names the cause, and stays in its box', async () => {
  const page = await site.visit();
  for (const [values, message] of [
    [{ ...game24('4 9 10') }, /four numbers, but has 3/],
    [{ ...game24('4 9 x 13') }, /"x" is not a number/],
    [{ ...game24('') }, /empty/],
    [{ ...game24('1 2 3 4'), Budget: '-5' }, /budget in steps must be a whole number/],
    [{ Budget: '5', Model: 'On a server', 'Server address': 'localhost:8080' }, /starts with http/],
  ]) {
    await solveWith(page, values);
    await expect.poll(() => page.getByRole('alert').innerText()).toMatch(message);
  }
  expect(await field(page, 'Server address').inputValue()).toBe('localhost:8080');
});

test('runs survive a reload, a delete and its undo', async () => {
  const page = await site.visit();
  const setups = [
    { Method: 'Tree of Thoughts', Preset: 'Minimal (free text)' },
    { Preset: 'Paper (free text)' },
    ...['Self-consistency', 'Chain of thought', 'Direct answer'].map((Method) => ({ Method })),
  ];
  for (const [index, setup] of setups.entries()) {
    await solveWith(page, { ...game24('5 10 12 11'), ...BLIND, ...setup });
    await expect.poll(() => pastRuns(page).count()).toBe(index + 1);
    await waitForStatus(page, 'Not found');
    await page.getByRole('treeitem').last().click();
    expect(await inspector(page).innerText()).toContain('Picked at random');
  }
  await page.reload();
  await pastRuns(page).last().getByRole('button').first().click();
  await expect.poll(() => result(page).innerText()).toMatch(/minimal preset.*Saved run/);

  await pastRuns(page)
    .last()
    .getByRole('button', { name: /Delete/ })
    .click();
  await expect.poll(async () => (await storedRuns(page)).length).toBe(4);
  await button(page, 'Undo').click();
  await expect.poll(async () => (await storedRuns(page)).length).toBe(5);
});

test('only the same settings bring back a saved run', async () => {
  const page = await site.visit();
  await solveWith(page, { ...game24('1 1 1 1'), ...BLIND });
  await waitForStatus(page, 'Not found');
  await solveWith(page, { ...game24('(1,1,1,1)') });
  await result(page).getByText('Saved run').waitFor();
  await solveWith(page, { Beam: '2' });
  await expect.poll(() => pastRuns(page).count()).toBe(2);
  expect(await result(page).innerText()).not.toContain('Saved run');
});

test('a live search can be paused, stepped, stopped and continued, and its key is not stored', async () => {
  let delay = 100;
  const { server, choice } = await serverModel(async (body) => {
    await new Promise((resolve) => setTimeout(resolve, delay));
    return obedient(body);
  });
  const page = await site.visit();
  await solveWith(page, {
    ...game24('1 5 5 5'),
    ...choice,
    Key: 'secret-key',
    Budget: '5000',
    'Requests at once': '1',
  });
  await expect.poll(() => page.getByRole('treeitem').count()).toBeGreaterThan(2);
  await button(page, 'Pause').click();
  await waitForStatus(page, 'Paused');
  await expect
    .poll(() => shownFigure(page, 'Model calls').then((calls) => calls === server.requests.length))
    .toBe(true);
  const calls = server.requests.length;
  await button(page, 'Step').click();
  await expect.poll(() => shownFigure(page, 'Model calls')).toBe(calls + 1);
  await button(page, 'Stop').click();
  await waitForStatus(page, 'Stopped');
  expect(server.requests).toHaveLength(calls + 1);

  delay = 0;
  await button(page, 'Continue').click();
  await waitForStatus(page, 'Verified');
  expect(makes24('1 5 5 5', await shownAnswer(page))).toBe(true);
  expect(await shownFigure(page, 'Model calls')).toBe(server.requests.length);
  expect(server.requests[0].authorization).toBe('Bearer secret-key');
  const stored = JSON.stringify([await storedRuns(page), await page.evaluate(() => ({ ...localStorage }))]);
  expect(stored).toContain(server.origin);
  expect(stored).not.toContain('secret-key');
});

test('a run that a reload cut short is kept, and one out of budget can be given more', async () => {
  const page = await site.visit();
  await fillIn(page, { ...game24('5 10 12 11'), Budget: '30' });
  await button(page, 'Start paused').click();
  await button(page, 'Step').click();
  await pastRuns(page).waitFor();
  await page.reload();
  await pastRuns(page).getByRole('button').first().click();
  await result(page).getByText('saved part-way').waitFor();
  await button(page, 'Continue').click();
  await button(page, 'Continue with more budget').click();
  await result(page).getByText('60 of 60 steps').waitFor();
  await expect.poll(() => pastRuns(page).count()).toBe(1);
});

test('a continued run can be paused and stopped while its server stalls', async () => {
  const { choice } = await serverModel(() => new Promise(() => undefined));
  const page = await site.visit();
  await solveWith(page, { ...game24(), ...choice });
  await button(page, 'Stop').click();
  await button(page, 'Continue').click();
  await button(page, 'Pause').click();
  await waitForStatus(page, 'Paused');
  await button(page, 'Stop').click();
  await waitForStatus(page, 'Stopped');
});

test('a rejected line stays in the tree with its reason, as text', async () => {
  const markup = '<img src=x onerror="document.title=1">';
  const { choice } = await serverModel(() => completion(`7 + 9 = 16\n${markup}`));
  const page = await site.visit();
  await solveWith(page, { ...game24(), ...choice, Method: 'Tree of Thoughts', Preset: 'Paper (free text)' });
  await waitForStatus(page, 'Not found');
  await page.getByRole('tree').press('Home');
  await page.getByRole('tree').press('ArrowRight');
  await expect.poll(() => inspector(page).innerText()).toContain('7 is not among 4 9 10 13.');
  await page.getByRole('tree').press('ArrowDown');
  await inspector(page).getByRole('heading', { name: markup }).waitFor();
  expect(await page.locator('main img').count()).toBe(0);
});

test('a view that once fails to render goes on following the state', async () => {
  const page = await site.visit();
  await page.locator('bw-setup-form').evaluate((form) => {
    for (const type of ['error', 'unhandledrejection'])
      addEventListener(type, (event) => event.preventDefault());
    form.render = () => {
      delete form.render;
      throw new Error(`It cannot show ${form.store.form.task}.`);
    };
  });
  await fillIn(page, { Task: 'Game of 24' });
  await fillIn(page, { Problem: '1 2 3 4' });
  await expect.poll(() => field(page, 'Model').inputValue()).toBe('built-in');
});

test('a worker that cannot start gives a message, and the next try works', async () => {
  site.intercept = (request, response) =>
    request.url.includes('search.worker') && response.writeHead(500).end();
  const page = await site.visit();
  await solveWith(page, { ...game24('1 2 3 4') });
  await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/worker stopped/);
  site.intercept = () => false;
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Verified');
});

test.each(
  firstOrAll([
    ['dark', 360],
    ['light', 1280],
  ]),
)(
  'the %s page at %i px fits its width and has no serious accessibility fault',
  async (colorScheme, width) => {
    const page = await site.visit({ colorScheme, viewport: { width, height: 800 } });
    await solveWith(page, { ...game24('1 2 3 4') });
    await waitForStatus(page, 'Verified');
    await page.getByText('More settings').click();
    await expectSound(page);
    await pageLink(page, 'Compare').click();
    await fillIn(page, { Problems: '2' });
    await button(page, 'Compare').click();
    await page.getByRole('table').first().waitFor();
    await expectSound(page);
  },
);
