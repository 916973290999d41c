// Rivals and questions, in the built page, against a scripted server.
import { expect, test } from 'vitest';
import { TASKS } from '../../src/tasks/registry.ts';
import { asksForInputs, BARE, BARE_TOO, CLOCK_TESTS, PADDED, PADDED_TOO } from '../support/clocks.ts';
import { completion } from '../support/mock-endpoint.ts';
import {
  button,
  codeIn,
  comparison,
  dropFile,
  expectSound,
  field,
  fillIn,
  pageLink,
  result,
  serverModel,
  solveWith,
  storedRuns,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { questionOf, regexProblem } from '../support/task-replies.ts';
import { testFlow } from '../support/ways.ts';

const site = useSite({ webgpu: false });
const CLOCK = {
  Task: TASKS.code.label,
  Description: 'Minutes.',
  Signature: 'function clock(s)',
  Tests: CLOCK_TESTS,
};
const answerIn = (page) => result(page).getByRole('group', { name: 'Answer' }).innerText();
const says = (page, words) => result(page).getByText(words).waitFor();

/** The first attempt is the one at temperature 0. */
const server = (first, later) =>
  serverModel(async (request) => {
    if (asksForInputs(request)) return completion('clock(1)');
    return completion(await (request.temperature === 0 ? first : later)(questionOf(request)));
  });

testFlow(site, 'keyboard, narrow', 'one reply settles which answer is right', async ({ visit, user }) => {
  const { choice } = await server(
    () => PADDED,
    () => BARE,
  );
  const page = await visit();
  await solveWith(page, { ...CLOCK, ...choice });
  await says(page, /passed your 2 tests, but so did 1 other answer that behaves differently/);
  await waitForStatus(page, 'Verified');
  expect(await answerIn(page)).toBe(BARE);
  await says(page, 'What should clock(1) give?');
  await expectSound(page);

  await user.press(button(page, '"0:01"'));
  await says(page, /passed your 3 tests\. No other answer/);
  await waitForStatus(page, 'Verified');
  expect(await answerIn(page)).toBe(PADDED);
  expect(await codeIn(page, 'Tests')).toBe(`${CLOCK_TESTS}\nclock(1) => "0:01"`);
  expect(await button(page, 'Continue with the new tests').count()).toBe(0);
  expect(await storedRuns(page)).toMatchObject([{ answer: PADDED, questions: { asked: 1 } }]);
});

testFlow(
  site,
  'mouse, wide',
  'a wrong result that all agree on sends the search on',
  async ({ visit, user }) => {
    const either = (before, after) => (question) => (question.includes('must return') ? after : before);
    const { choice } = await server(either(BARE, PADDED), either(BARE_TOO, PADDED_TOO));
    const page = await visit();
    await solveWith(page, { ...CLOCK, ...choice });
    await says(page, /passed your 2 tests; 1 other answer agrees on \d+ further inputs/);
    await waitForStatus(page, 'Verified');
    await user.press(button(page, 'Wrong: clock(1) gives "0:1"'));
    await user.type(field(page, 'It should be'), '0:01');
    await user.press(button(page, 'Add as a test'));
    await says(page, /Put text in quotes/);
    await expectSound(page);
    await user.type(field(page, 'It should be'), '"0:01"');
    await user.press(button(page, 'Add as a test'));
    await says(page, /passed your 3 tests; 1 other answer agrees/);
    expect(await answerIn(page)).toBe(PADDED);
  },
);

test('the first answer is shown while rivals are sought, and Stop keeps it', async () => {
  const { choice } = await server(
    () => PADDED,
    () => new Promise(() => {}),
  );
  const page = await site.visit();
  await solveWith(page, { ...CLOCK, ...choice });
  await says(page, /looking for other answers/);
  expect(await answerIn(page)).toBe(PADDED);
  await button(page, 'Stop').click();
  await waitForStatus(page, 'Verified');
  expect(await answerIn(page)).toBe(PADDED);
});

test('a question about a pattern can be set aside', async () => {
  const { choice } = await server(
    () => '^\\d{1,2}$',
    () => '^\\d+$',
  );
  const page = await site.visit();
  await solveWith(page, { ...regexProblem(), ...choice, 'Attempts after a pass': '3' });
  await waitForStatus(page, 'Verified');
  const heading = page.getByRole('region', { name: 'Question' }).getByRole('heading');
  const asked = await heading.innerText();
  expect(await button(page, 'Something else').count()).toBe(0);
  await button(page, 'Doesn’t matter').click();
  await expect.poll(() => heading.innerText()).not.toBe(asked);
  expect(await field(page, 'Match').inputValue()).toBe(regexProblem().Match);
});

test('Compare lets a file’s solutions reply, and labels that', async () => {
  const { choice } = await server(
    () => BARE,
    () => PADDED,
  );
  const page = await site.visit();
  await pageLink(page, 'Compare').click();
  await fillIn(page, { Task: CLOCK.Task, ...choice });
  const row = {
    signature: CLOCK.Signature,
    tests: CLOCK_TESTS,
    hidden_tests: 'clock(65) => "1:05"',
    solution: PADDED,
  };
  await dropFile(page.locator('main'), 'clocks.jsonl', JSON.stringify(row));
  await field(page, 'Also try each with questions').check();
  await button(page, 'Compare').click();
  await comparison(page).getByText('The reference answered 3.0 questions a run').first().waitFor();
  expect(await comparison(page).innerText()).toContain('asks the reference up to 3 questions');
});
