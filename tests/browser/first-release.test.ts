// What the first release made must open in this page. The fixtures came from one sitting at the page built from
// commit b482022, and are never regenerated: the files that it exported, the links that it copied, a dump of its
// localStorage and IndexedDB, and the logs of two of those runs after it had continued them by 5 steps.
// Its server, http://model.test, was the `obedient` mock, except in the unfinished experiment.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { completion, obedient } from '../support/mock-endpoint.ts';
import {
  button,
  codeIn,
  comparison,
  downloaded,
  dropFile,
  field,
  fillIn,
  inspector,
  pageLink,
  pastRuns,
  result,
  serverModel,
  shownAnswer,
  storedRuns,
  unfold,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { questionOf, replying } from '../support/task-replies.ts';

const site = useSite({ webgpu: false });

const frozen = (name) => readFileSync(`tests/fixtures/release-0.1.0/${name}`, 'utf8');
const [RUN, RESULTS, TASK, LINKS, STORAGE, CONTINUED] = [
  'run',
  'results',
  'task',
  'links',
  'storage',
  'continued',
].map((name) => JSON.parse(frozen(`${name}.json`)));

const titles = (page) => pastRuns(page).locator('.title');
const untimed = (rows) => rows.map((row) => ({ ...row, seconds: 0 }));
const follow = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);

async function expectForm(page, values) {
  for (const [label, value] of Object.entries(values))
    await expect.poll(() => field(page, label).inputValue(), { message: label }).toBe(value);
}

/** Answers for the server that the fixtures name. Resolves to the requests that it gets. */
async function mockServer(page, respond) {
  const { server } = await serverModel(respond);
  await page.context().route('http://model.test/**', async (route) => {
    const url = server.origin + new URL(route.request().url()).pathname;
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  return server.requests;
}

/** A visit from a browser that holds what the first release stored. */
async function returnTo(hash) {
  const page = await site.visit({ at: 'licences.txt', untouched: true });
  await page.evaluate(async (text) => {
    const stored = JSON.parse(text);
    Object.assign(localStorage, stored.localStorage);
    for (const { name, version, table, entries } of stored.databases) {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore(table);
        for (const [key, value] of entries) store.put(value, key);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }
  }, JSON.stringify(STORAGE));
  await page.goto(new URL(`./${hash}`, page.url()).href);
  return page;
}

async function openRun(page, title) {
  await pageLink(page, 'History').click();
  await titles(page).getByText(title).click();
  await result(page).getByText('Saved run').waitFor();
}

async function expectSumShown(page) {
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toBe('80');
  const steps = result(page).getByRole('list', { name: 'Steps' }).getByRole('button');
  expect(await steps.allInnerTexts()).toEqual(['12 + 30 = 42', '42 * 2 = 84', '84 - 4 = 80']);
  await expect.poll(() => page.getByRole('treeitem').count()).toBe(16);
  await steps.nth(1).click();
  await inspector(page).getByRole('heading', { name: '42 * 2 = 84' }).waitFor();
}

async function expectContinuesAlike(page, title) {
  await openRun(page, title);
  await fillIn(page, { 'more steps': '5' });
  await button(page, 'Continue with more budget').click();
  await result(page)
    .getByText(/of [89] steps/)
    .first()
    .waitFor();
  await waitForStatus(page, 'Not found');
  expect(JSON.parse(await downloaded(page, 'Export this run')).events).toEqual(CONTINUED[title]);
}

async function expectComparisonShown(page) {
  await comparison(page).getByText('LATS solved 50% and Chain of thought 0%').waitFor();
  expect(await page.getByRole('group', { name: 'Table of differences' }).innerText()).toMatch(
    /−33 to \+33[^]*\+100[^]*\+17 to \+100/,
  );
  expect(untimed(JSON.parse(await downloaded(page, 'Export JSON')))).toMatchObject(untimed(RESULTS));
}

async function expectBoldTaskSolved(page) {
  const requests = await mockServer(
    page,
    replying(({ messages }, count) => (messages[0].content === 'Be bold.' && count > 1 ? 'Zed' : 'Tom')),
  );
  expect(await codeIn(page, 'Check function')).toBe(TASK.check);
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Verified');
  expect(await result(page).getByRole('group', { name: 'Answer' }).innerText()).toBe('Zed');
  expect(questionOf(requests[0].body)).toMatch(/It starts with Z\.[^]*Name a cat/);
}

test('its stored runs open, and go on as they did there, steered or prompted', async () => {
  const page = await returnTo('#/history');
  const requests = await mockServer(page, obedient);
  await expect.poll(() => titles(page).allInnerTexts()).toEqual(['5 10 11 12', '4 9 10 13', 'My sum']);
  await expectContinuesAlike(page, '5 10 11 12');
  expect(requests).not.toEqual([]);
  await expectContinuesAlike(page, '4 9 10 13');
  await result(page).getByText('Steered', { exact: true }).waitFor();
  await openRun(page, 'My sum');
  await expectSumShown(page);

  await follow(page, LINKS.solve.replace('seed=5', 'seed=6'));
  await button(page, 'Solve').click();
  await result(page).getByText('seed 6').waitFor();
  await waitForStatus(page, 'Verified');
  await follow(page, LINKS.solve);
  await expectForm(page, { Seed: '5' });
  await button(page, 'Solve').click();
  await result(page).getByText('Saved run').waitFor();
});

test('its stored experiments open with their figures and runs, and an unfinished one resumes', async () => {
  const page = await returnTo('#/compare');
  const requests = await mockServer(page, () => completion('The answer is 3.'));
  const past = page.getByRole('region', { name: 'Past experiments' }).getByRole('listitem');
  await page.getByText('Unfinished. Every method got through 2 of 3 problems.').waitFor();
  await page.getByRole('button', { name: /runs of Direct answer/ }).click();
  await page.getByRole('dialog').getByText('Pears?').click();
  await expect.poll(() => shownAnswer(page)).toBe('2');
  await page.keyboard.press('Escape');
  await button(page, 'Resume').click();
  await page.getByText('Direct answer solved 67%').waitFor();
  expect(requests.map(({ body }) => questionOf(body))).toEqual([expect.stringContaining('Plums?')]);

  await button(past.last(), 'Open').click();
  await expectComparisonShown(page);
});

test('its stored form, theme, custom task and prompt variant are kept', async () => {
  const page = await returnTo('#/solve');
  await unfold(page, 'Prompts');
  await expectForm(page, {
    ...{ Question: 'Name a cat.', Criteria: TASK.criteria, 'System text': 'Be bold.', Theme: 'dark' },
    ...{
      Method: 'deeper',
      Budget: '7',
      Seed: '9',
      'Server address': 'http://model.test',
      'Requests at once': '1',
    },
  });
  expect(await field(page, 'Task').locator('option:checked').innerText()).toContain('Cat names');
  await expectBoldTaskSolved(page);
  await fillIn(page, { Task: 'Chain arithmetic' });
  await expectForm(page, { Problem: '12, + 30, * 2, - 4' });

  await fillIn(page, { Task: 'Your own question' });
  await unfold(page, 'Prompts');
  await button(page, 'Use Shy').click();
  await expectForm(page, { 'System text': 'Be shy.' });
});

test('its run, history and task files are imported', async () => {
  const page = await site.visit();
  await dropFile(button(page, 'Solve'), 'run.json', frozen('run.json'));
  await button(page, 'Open it').click();
  await expectSumShown(page);
  await dropFile(button(page, 'Solve'), 'history.jsonl', frozen('history.jsonl'));
  await page.getByText('Imported 2 runs. 1 run was here already.').waitFor();
  await expectContinuesAlike(page, '4 9 10 13');

  await dropFile(button(page, 'Solve'), 'task.json', frozen('task.json'));
  await expectForm(page, { Question: 'Name a cat.' });
  expect(await field(page, 'Task').locator('option:checked').innerText()).toContain('Cat names');
  await fillIn(page, { Model: 'On a server', 'Server address': 'http://model.test' });
  await expectBoldTaskSolved(page);
});

test('its links fill in the form, and give the same run and the same figures', async () => {
  const page = await site.visit({ at: LINKS.solve, untouched: true });
  await expectForm(page, { Task: 'arithmetic', Method: 'tot-bfs', Beam: '2', Seed: '5', Budget: '50' });
  await button(page, 'Solve').click();
  await expectSumShown(page);
  const [{ settings, events }] = await storedRuns(page);
  expect([settings, events]).toEqual([RUN.settings, RUN.events]);

  await follow(page, LINKS.compare);
  await expectForm(page, { Problems: '4', Budgets: '1 4' });
  await button(page, 'Compare').click();
  await expectComparisonShown(page);
  await follow(page, LINKS.sideBySide);
  await expectForm(page, { 'First method': 'tot-bfs', 'Second method': 'deeper' });

  await follow(page, LINKS.prompts);
  await expectForm(page, { Task: 'open', Method: 'deeper', Budget: '7', Seed: '9' });
  await expectBoldTaskSolved(page);
});
