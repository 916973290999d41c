// From the list of jobs to an answer: the form's room, a repair's diff, and Edit and Improve.
import { expect, test } from 'vitest';
import {
  button,
  codeIn,
  expectSound,
  field,
  fillIn,
  hasFocus,
  inspector,
  result,
  serverModel,
  solveWith,
  storedRuns,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { codeProblem, fenced, questionOf, replying, WRONG_CODE } from '../support/task-replies.ts';
import { testFlow } from '../support/ways.ts';

const site = useSite({ webgpu: false });
const FIXED = WRONG_CODE.replace('+', '*');
const link = (page, name) => page.getByRole('link', { name, exact: true });
const textOf = (part) => expect.poll(() => part.innerText());

testFlow(site, 'keyboard, narrow', 'a newcomer has a function fixed', async ({ visit, user }) => {
  const { choice } = await serverModel(replying(() => fenced(FIXED)));
  const page = await visit('#/solve', {
    untouched: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.getByText('you will need a model server').waitFor();
  await expectSound(page);
  await user.press(button(page, 'Fix my function'));
  expect(await field(page, 'Model').inputValue()).toBe('endpoint');
  expect(await codeIn(page, 'Signature')).toContain('return');
  expect(await field(page, 'Rewrites').count()).toBe(1);
  const inFold = page.locator('.fold', { has: field(page, 'Load files as repairs') });
  expect(await inFold.locator('summary span').first().textContent()).toBe('Problem file');
  await user.press(button(page, 'Clear the problem'));
  expect(await field(page, 'Rewrites').count()).toBe(0);
  expect(await codeIn(page, 'Tests')).toBe('');

  await solveWith(page, { Signature: WRONG_CODE, Tests: codeProblem().Tests, ...choice });
  await waitForStatus(page, 'Verified');
  const changes = result(page).getByRole('group', { name: 'Changes to your function' });
  expect(await changes.locator('del, ins').allTextContents()).toEqual([
    '-  return n + 2;',
    '+  return n * 2;',
  ]);
  expect(await changes.locator('mark').allTextContents()).toEqual(['+', '*']);
  const { y } = await changes.boundingBox();
  expect(y).toBeGreaterThan(0);
  expect(y).toBeLessThan(400);
  await expectSound(page);
  await user.press(button(page, 'Copy'));
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(FIXED);
  await user.press(button(page, 'Whole function'));
  await textOf(result(page).getByRole('group', { name: 'Answer' })).toBe(FIXED);
  await user.press(button(page, 'Change the problem'));
  expect(await hasFocus(field(page, 'Task'))).toBe(true);
});

test('a draft has the page’s width, and outlasts other jobs, a reload and a change of language', async () => {
  const page = await site.visit({ at: '#/solve?jobs' });
  await button(page, 'Write a JavaScript function').click();
  const typed = { Description: 'Twice.', Signature: 'def double(n):', Tests: 'double(2) => 4' };
  await fillIn(page, typed);
  expect((await field(page, 'Signature').boundingBox()).width).toBeGreaterThan(700);
  await button(page, 'Switch to Python function').click();
  await link(page, 'All jobs').click();
  await button(page, 'Write a pattern').click();
  expect(await field(page, 'Model').inputValue()).toBe('endpoint');
  await page.goBack();
  await button(page, 'Write a Python function').click();
  await field(page, 'Signature').waitFor();
  await page.reload();
  expect(await field(page, 'Task').inputValue()).toBe('python');
  expect(await field(page, 'Description').inputValue()).toBe(typed.Description);
  expect([await codeIn(page, 'Signature'), await codeIn(page, 'Tests')]).toEqual([
    typed.Signature,
    typed.Tests,
  ]);

  await fillIn(page, { Signature: 'function double(n)' });
  await button(page, 'Switch to JavaScript function').click();
  await expect.poll(() => codeIn(page, 'Signature')).toBe('function double(n)');
});

/** A search that has missed, by a model that is right only when it is shown an attempt with `hint` in it. */
async function miss(page, hint) {
  const { server, choice } = await serverModel(
    replying((request) => fenced(questionOf(request).includes(hint) ? FIXED : WRONG_CODE)),
  );
  await solveWith(page, { ...codeProblem(), ...choice, 'Counted in': 'steps', Budget: '2' });
  await waitForStatus(page, 'Not found');
  return server;
}

testFlow(site, 'keyboard, wide', 'the closest miss is edited until it passes', async ({ visit, user }) => {
  const page = await visit();
  const server = await miss(page, 'no attempt has this');
  const asked = server.requests.length;
  await user.press(button(result(page), 'Edit'));
  expect(await codeIn(page, 'Your edit')).toBe(WRONG_CODE);
  await expect.poll(() => hasFocus(field(page, 'Your edit'))).toBe(true);
  await user.type(field(page, 'Your edit'), WRONG_CODE.replace('2', '5'));
  await user.press(button(page, 'Check the edit'));
  await textOf(page.getByRole('alert')).toMatch(/It fails the check[^]*double\(2\)/);
  expect(server.requests).toHaveLength(asked);
  await expectSound(page);

  await user.type(field(page, 'Your edit'), FIXED);
  await user.press(button(page, 'Check the edit'));
  await waitForStatus(page, 'Verified');
  expect(await storedRuns(page)).toMatchObject([{ answer: FIXED, steered: true }]);
  await user.press(button(result(page), 'Improve'));
  await result(page).getByText('Add a test that it fails').waitFor();

  const tidier = 'function double(n) {\n  return n + n;\n}';
  await user.press(button(result(page), 'Edit'));
  await fillIn(page, { 'Your edit': tidier });
  await user.press(button(page, 'Check the edit'));
  await textOf(result(page).getByRole('group', { name: 'Answer' })).toBe(tidier);
});

test('Improve searches on from a miss, in a run that has ended and in one that is solved', async () => {
  const page = await site.visit();
  await miss(page, 'n + 2');
  await button(result(page), 'Improve').click();
  await waitForStatus(page, 'Verified');
  expect(await storedRuns(page)).toMatchObject([{ answer: FIXED }]);

  await page.getByRole('tree').press('Home');
  await page.keyboard.press('ArrowRight');
  await textOf(inspector(page)).toContain('n + 2');
  await button(inspector(page), 'Improve').click();
  await textOf(result(page)).toMatch(/Verified[^]*n \* 2[^]*1 earlier attempt/);
});

test('Improve takes an edit that fails as its start', async () => {
  const page = await site.visit();
  await miss(page, 'Multiply here');
  await button(inspector(page), 'Edit').click();
  await fillIn(page, { 'Your edit': WRONG_CODE.replace(';', '; // Multiply here.') });
  await button(inspector(page), 'Improve').click();
  await waitForStatus(page, 'Verified');
  await textOf(result(page)).toMatch(/n \* 2[^]*Your edit: 50% right/);
});

test('Improve works while a search is under way', async () => {
  const { choice } = await serverModel(
    replying((request) => fenced(questionOf(request).includes('n + 2') ? FIXED : WRONG_CODE)),
  );
  const page = await site.visit();
  await fillIn(page, { ...codeProblem(), ...choice });
  await button(page, 'Start paused').click();
  await button(page, 'Step').click();
  await button(inspector(page), 'Improve').click();
  await waitForStatus(page, 'Verified');
});

test('an edit that no check can judge becomes the answer, and is not called verified', async () => {
  const { choice } = await serverModel(replying(() => '```sql\nSELECT max(n) FROM data\n```'));
  const page = await site.visit({ at: '#/solve?jobs' });
  await button(page, 'Ask about a table').click();
  await button(page, 'Clear the problem').click();
  await solveWith(page, { Question: 'What is the total?', Tables: 'n\n1\n2', ...choice });
  await waitForStatus(page, 'Unverified');
  await button(result(page), 'Edit').click();
  await fillIn(page, { 'Your edit': 'SELECT sum(n) FROM data' });
  await button(page, 'Check the edit').click();
  await textOf(result(page)).toMatch(/Unverified[^]*SELECT sum\(n\) FROM data[^]*No check could confirm/);
});
