// The Solve page: the folded form, a run's progress and controls, its result, and trying an answer.
import { expect, test } from 'vitest';
import { importRun } from '../../src/index.ts';
import { completion, heldBack } from '../support/mock-endpoint.ts';
import {
  button,
  codeIn,
  downloaded,
  expectSound,
  field,
  fillIn,
  inspector,
  result,
  serverModel,
  shownAnswer,
  shownFigure,
  solveWith,
  unfold,
  waitForStatus,
  hasFocus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import {
  codeProblem,
  fenced,
  MARKUP,
  questionOf,
  regexProblem,
  replying,
  RIGHT_CODE,
  wordProblem,
  WRONG_CODE,
} from '../support/task-replies.ts';
import { testFlow } from '../support/ways.ts';

const site = useSite({ webgpu: false });
const expectFocusOn = (control) => expect.poll(() => hasFocus(control)).toBe(true);
const textOf = (part) => expect.poll(() => part.innerText());
const inputsTried = (page) => page.getByRole('list', { name: 'Inputs tried' });

testFlow(
  site,
  'keyboard, narrow',
  'a search is stepped, given more budget and read',
  async ({ visit, user }) => {
    const page = await visit('#/solve', { permissions: ['clipboard-read', 'clipboard-write'] });
    await user.type(field(page, 'Problem'), '12, + 30, * 2, - 4');
    expect(await field(page, 'Budget').isVisible()).toBe(false);
    await unfold(page, 'Method', user);
    await user.choose(field(page, 'Method'), 'Tree of Thoughts');
    await unfold(page, 'Budget', user);
    await user.type(field(page, 'Budget'), '2');
    await page.locator('summary').getByText('2 steps').waitFor();
    await user.press(button(page, 'Start paused'));
    await user.press(button(page, 'Step'));
    await textOf(result(page)).toMatch(/Best so far[^]*[12] of 2 steps/);
    await user.press(button(page, 'Resume'));
    await waitForStatus(page, 'Not found');
    await expectFocusOn(result(page));

    await user.type(field(page, 'more steps'), '90');
    await user.press(button(page, 'Continue with more budget'));
    await waitForStatus(page, 'Verified');
    await expectFocusOn(result(page));
    expect(await shownAnswer(page)).toBe('80');
    await textOf(result(page)).toMatch(/Simulated[^]* of 92 steps/);
    const steps = result(page).getByRole('list', { name: 'Steps' }).getByRole('button');
    expect(await steps.allInnerTexts()).toEqual(['12 + 30 = 42', '42 * 2 = 84', '84 - 4 = 80']);
    await user.press(steps.nth(1));
    await inspector(page).getByRole('heading', { name: '42 * 2 = 84' }).waitFor();
    await user.press(button(page, 'Copy'));
    await result(page).getByText('Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('80');
    await user.press(result(page).getByText('Cost:'));
    await result(page).getByText('Seconds', { exact: true }).waitFor();
    await expectSound(page);
  },
);

testFlow(
  site,
  'keyboard, wide',
  'a wrong result becomes a test, and the search goes on',
  async ({ visit, user }) => {
    const { server, choice } = await serverModel(
      replying((request) => fenced(questionOf(request).includes('double(5)') ? RIGHT_CODE : WRONG_CODE)),
    );
    const page = await visit('#/solve');
    await solveWith(page, { ...codeProblem('assert.equal(double(2), 4);'), ...choice });
    await waitForStatus(page, 'Verified');
    await user.type(field(page, 'Try another input'), 'five');
    await user.press(button(page, 'Try'));
    await textOf(page.getByRole('alert')).toMatch(/five is not defined/);
    await user.type(field(page, 'Try another input'), '5');
    await user.press(button(page, 'Try'));
    await textOf(inputsTried(page)).toContain('double(5) → 7');
    await user.press(button(page, 'That is wrong'));
    await expectFocusOn(field(page, 'It should be'));
    await user.type(field(page, 'It should be'), '10');
    await expectSound(page);
    await user.press(button(page, 'Add as a test'));
    await expectFocusOn(button(page, 'Continue with the new tests'));
    expect(await codeIn(page, 'Tests')).toBe('assert.equal(double(2), 4);\ndouble(5) => 10');

    await user.press(button(page, 'Continue with the new tests'));
    await textOf(result(page)).toMatch(
      /Verified[^]*n \* 2[^]*1 earlier attempt was scored again.* 50% right/,
    );
    await expectFocusOn(result(page));
    expect(questionOf(server.requests.at(-1).body)).toContain('double(5) => 10');
  },
);

test('a pattern is tried only when asked, and a test that it passes costs nothing', async () => {
  const { server, choice } = await serverModel(replying(() => '`\\d+`'));
  const page = await site.visit();
  await solveWith(page, { ...regexProblem(), ...choice });
  await waitForStatus(page, 'Verified');
  await page.reload();
  site.requested.length = 0;
  await button(page, 'Solve').click();
  await fillIn(page, { 'Try another input': MARKUP });
  expect(site.requested.filter((path) => /worker|wasm/.test(path))).toEqual([]);

  await button(page, 'Try').click();
  await textOf(inputsTried(page)).toContain('→ no match');
  expect(await result(page).locator('img').count()).toBe(0);
  await fillIn(page, { Task: 'Game of 24' });
  await button(page, 'It should be: match').click();
  expect(await field(page, 'Match').inputValue()).toBe(`7\n42\n${MARKUP}`);
  await inputsTried(page).getByText('Now a test').waitFor();
  await button(page, 'Undo the change to the form').click();
  await button(page, 'It should be: match').waitFor();
  expect(await button(page, 'Continue with the new tests').count()).toBe(0);

  const asked = server.requests.length;
  await fillIn(page, { ...regexProblem(), ...choice, Match: '7\n42\n100' });
  await button(page, 'Continue with the new tests').click();
  await textOf(result(page)).toContain('it passes, so no new one was needed');
  expect(server.requests).toHaveLength(asked);
});

test('a vote shows its leader and holds still, and goes on after its budget cut it short', async () => {
  const held = [];
  let holding = true;
  const reply = completion('3 * 4 = 12\nThe answer is 12.');
  const { choice } = await serverModel(() =>
    holding ? heldBack(reply, 3, new Promise((resolve) => held.push(resolve))) : reply,
  );
  const page = await site.visit();
  await solveWith(page, { ...wordProblem(), ...choice, 'Requests at once': '1' });
  await textOf(result(page)).toMatch(/nothing yet[^]* [1-9]\d* of 120 seconds/);
  expect(await page.title()).toMatch(/^● /);
  const { height } = await result(page).boundingBox();
  await textOf(result(page)).toMatch(/The model is writing\s+3 \* 4\n/);
  held[0]();
  await textOf(result(page)).toMatch(/Best so far:\s+12/);
  expect((await result(page).boundingBox()).height).toBe(height);
  await button(page, 'Stop').click();
  await textOf(result(page)).toMatch(/Stopped[^]*The best so far[^]*12/);
  await expect.poll(() => page.title()).not.toContain('●');

  holding = false;
  await solveWith(page, { Budget: '13', 'Counted in': 'steps', Method: 'Repeated sampling' });
  await textOf(result(page)).toMatch(/Unverified[^]*when the budget ran out/);
  const before = await shownFigure(page, 'Steps');
  await fillIn(page, { 'more steps': '0' });
  await button(page, 'Continue with more budget').click();
  await textOf(page.getByRole('alert')).toContain('above 0');
  await fillIn(page, { 'more steps': '12' });
  await button(page, 'Continue with more budget').click();
  await textOf(result(page)).toMatch(/Unverified[^]* of 25 steps/);
  const exported = importRun(await downloaded(page, 'Export this run'));
  expect(exported.spent.steps).toBeGreaterThan(before);
});

test('the Solve bar never covers the field that has the focus', async () => {
  const page = await site.visit({ viewport: { width: 360, height: 640 } });
  await fillIn(page, { ...regexProblem(), Seed: '2' });
  await page.getByRole('group', { name: 'Examples' }).getByRole('button').first().click();
  const bar = button(page, 'Undo the change to the form');
  await field(page, 'Description').focus();
  for (let presses = 0; !(await hasFocus(bar)); presses++) {
    const [focused, cover] = [await page.locator(':focus').last().boundingBox(), await bar.boundingBox()];
    expect(focused.y + Math.min(focused.height, 30), `after ${presses} presses`).toBeLessThanOrEqual(cover.y);
    await page.keyboard.press('Tab');
  }
});
