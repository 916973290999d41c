// The tasks that people bring, in the built page, against a scripted server.
import { expect, test } from 'vitest';
import { methodsFor } from '../../src/settings.ts';
import { TASKS } from '../../src/tasks/registry.ts';
import { shareOf } from '../support/matrix.ts';
import { completion } from '../support/mock-endpoint.ts';
import {
  button,
  codeIn,
  expectSound,
  field,
  fillIn,
  inspector,
  result,
  serverModel,
  shownAnswer,
  solveWith,
  storedRuns,
  unfold,
  waitForStatus,
  hasFocus,
  offeredModels,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import {
  codeProblem,
  fenced,
  MARKUP,
  openProblem,
  questionOf,
  regexProblem,
  replying,
  RIGHT_CODE,
  wordProblem,
  WRONG_CODE,
} from '../support/task-replies.ts';

const site = useSite({ webgpu: false });
const answerBlock = (page) => result(page).getByRole('group', { name: 'Answer' });
const examples = (page) => page.getByRole('group', { name: 'Examples' }).getByRole('button');

test('a function is mended from its failing test, shown as written, and copied', async () => {
  const { choice } = await serverModel(
    replying((request) => fenced(questionOf(request).includes('has a bug') ? RIGHT_CODE : WRONG_CODE)),
  );
  const page = await site.visit({ permissions: ['clipboard-read', 'clipboard-write'] });
  await solveWith(page, { ...codeProblem(), ...choice, Method: 'Direct answer' });
  await waitForStatus(page, 'Not found');
  expect(await result(page).innerText()).toMatch(/return n \+ 2;[^]*double\(5\)[^]*10/);

  await solveWith(page, { Method: 'Deeper' });
  await waitForStatus(page, 'Verified');
  expect(await answerBlock(page).innerText()).toBe(RIGHT_CODE);
  expect(await inspector(page).innerText()).toContain(RIGHT_CODE);
  expect(await result(page).innerText()).toContain('It passed your 2 tests');
  expect(await page.locator('main img').count()).toBe(0);
  await button(page, 'Copy').click();
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(RIGHT_CODE);
  await expectSound(page);
});

test('the editor loads on demand, keeps what is typed, and can be left by keyboard', async () => {
  const page = await site.visit();
  await field(page, 'Problem').waitFor();
  const editorFetches = () => site.requested.filter((path) => path.includes('code-mirror'));
  expect(editorFetches()).toEqual([]);
  await fillIn(page, codeProblem('double(2) => 4'));
  expect(editorFetches()).toHaveLength(1);

  await field(page, 'Description').press('End');
  await field(page, 'Description').pressSequentially(' Or\nTests: none ');
  await field(page, 'Tests').press('Control+End');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  await page.getByText('Esc, then Tab, leaves').last().waitFor();
  expect(await hasFocus(field(page, 'Tests'))).toBe(true);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  expect(await hasFocus(field(page, 'Tests'))).toBe(false);

  await examples(page).nth(1).click();
  await examples(page).nth(2).click();
  expect(await codeIn(page, 'Signature')).toContain(await examples(page).nth(2).innerText());
  await button(page, 'Undo the change to the form').click();
  await page.reload();
  expect(await field(page, 'Description').inputValue()).toBe('Double a number. Or\nTests: none ');
  expect(await codeIn(page, 'Tests')).toBe('double(2) => 4\n  ');
});

test('without its editor a code field still works, and a broken test is named and kept', async () => {
  site.intercept = (request, response) =>
    request.url.includes('code-mirror') && response.writeHead(404).end();
  const { server, choice } = await serverModel();
  const page = await site.visit();
  await fillIn(page, choice);
  await field(page, 'Task').selectOption('code');
  const { Signature, Tests } = codeProblem('double(2) => 4\nassert(double(3) === ');
  await field(page, 'Signature').fill(Signature);
  await field(page, 'Tests').fill(Tests);
  await button(page, 'Solve').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/line 2[^]*double\(3\)/);
  expect(await field(page, 'Tests').inputValue()).toBe(Tests);
  expect(server.requests).toEqual([]);
});

test('model-written tests are offered where none ran, and only ticked ones are taken', async () => {
  const { choice } = await serverModel(
    replying(({ messages }) =>
      /tests/.test(messages[0].content) ? 'double(1) => 2\ndouble(3) => 7\nEnjoy!' : fenced(RIGHT_CODE),
    ),
  );
  const page = await site.visit({ colorScheme: 'dark', viewport: { width: 360, height: 800 } });
  await fillIn(page, { ...codeProblem(''), ...choice, Method: 'Direct answer' });
  await button(page, 'Suggest tests').click();
  await page.getByText('Written by the model, and possibly wrong').waitFor();
  expect(await button(page, 'Add the ticked tests').isDisabled()).toBe(true);
  await button(page, 'Dismiss').click();

  await button(page, 'Solve').click();
  await waitForStatus(page, 'Unverified');
  await result(page).getByRole('button', { name: 'Suggest tests' }).click();
  await field(page, 'double(1) => 2').check();
  expect(await result(page).getByRole('checkbox').count()).toBe(2);
  expect(await codeIn(page, 'Tests')).toBe('');
  await expectSound(page);
  await button(page, 'Add the ticked tests').click();
  expect(await codeIn(page, 'Tests')).toBe('double(1) => 2');
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Verified');
});

test('writing tests can be cancelled, and a reply with none says so', async () => {
  const { server, choice } = await serverModel((_, count) =>
    count === 1 ? new Promise(() => undefined) : completion('No idea.'),
  );
  const page = await site.visit();
  await fillIn(page, { ...codeProblem(''), ...choice });
  await button(page, 'Suggest tests').click();
  await expect.poll(() => server.requests.length).toBe(1);
  await button(page, 'Cancel').click();
  await button(page, 'Suggest tests').click();
  expect(await page.getByRole('alert').innerText()).toContain('wrote no test');
});

test('a pattern is verified by its examples alone, and a vote shows its support', async () => {
  const { choice } = await serverModel(
    replying((request, count) => {
      if (questionOf(request).includes('Whole numbers')) return '`\\d+`';
      return count % 3 === 0 ? 'The answer is 7.' : '3 * 4 = 12\nThe answer is $12.00.';
    }),
  );
  const page = await site.visit();
  await solveWith(page, { ...wordProblem(), ...choice, Method: 'Self-consistency', 'Requests at once': '1' });
  await waitForStatus(page, 'Unverified');
  const [{ support }] = await storedRuns(page);
  expect(support.votes).toBeLessThan(support.of);
  expect(await shownAnswer(page)).toBe('12');
  expect(await result(page).innerText()).toContain(`${support.votes} of ${support.of} chains`);

  await solveWith(page, { ...regexProblem(), Method: 'Auto' });
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toContain('\\d+');
  expect(await result(page).innerText()).toContain('It passed your 4 tests');
  await expectSound(page);
});

test('a newcomer with no WebGPU is led to a server, and the budget is two minutes until it is changed', async () => {
  const page = await site.visit();
  for (const id of ['code', 'word', 'open']) {
    await fillIn(page, { Task: TASKS[id].label });
    await page.getByText(/WebGPU.*needs a real model.*Start a server/).waitFor();
    const offered = await offeredModels(page);
    expect(offered).toEqual(['On a server']);
    expect(await field(page, 'Budget').inputValue()).toBe('120');
    const labels = await examples(page).allInnerTexts();
    expect(new Set(labels).size).toBe(TASKS[id].examples.length);
    expect(labels.filter((label) => label.trim().length > 30)).toEqual([]);
  }
  await fillIn(page, { Budget: '77', Task: TASKS.code.label });
  expect(await field(page, 'Budget').inputValue()).toBe('77');
  await page.getByRole('button', { name: /^Use the usual/ }).click();
  expect(await field(page, 'Budget').inputValue()).toBe('120');
});

test('with no WebGPU, the blind search writes a pattern, and is labelled blind', async () => {
  const page = await site.visit();
  await solveWith(page, regexProblem());
  await waitForStatus(page, 'Verified');
  const pattern = new RegExp(await shownAnswer(page));
  expect(['7', '42', 'x', '4a'].filter((text) => pattern.test(text))).toEqual(['7', '42']);
  expect(await result(page).innerText()).toContain('Blind search, no model');
});

test('Game of 24 takes another target and count, and says what it checked', async () => {
  const page = await site.visit();
  const { target, count } = TASKS.game24.options;
  await solveWith(page, { Task: 'Game of 24', [target.label]: '10', [count.label]: '2', Problem: '2 5' });
  await waitForStatus(page, 'Verified');
  expect(await result(page).innerText()).toContain('it makes 10');
  await button(page, 'Random').click();
  expect(await field(page, 'Problem').inputValue()).toMatch(/^\d+ \d+$/);
});

test.each([
  ['code', 0, codeProblem, (n) => fenced(`function double(n) {\n  // ${MARKUP}\n  return ${n + 10};\n}`)],
  ['regex', 1, regexProblem, (n) => `\`${MARKUP}{${n}}\``],
  ['word', 2, wordProblem, (n) => `${MARKUP} 3 * ${n} = ${3 * n}\nThe answer is ${3 * n}.`],
  ['open', 3, openProblem, (n) => `${MARKUP}\n${'A long line. '.repeat(40)}\n${n}`],
])('methods show their trees on %s, with the model’s text as text', async (id, turn, problem, reply) => {
  const { choice } = await serverModel(replying((_, count) => reply(count)));
  const page = await site.visit();
  await fillIn(page, { ...problem(), ...choice, 'Counted in': 'steps', Budget: id === 'word' ? '24' : '3' });
  await unfold(page, 'Method');
  for (const [index, method] of shareOf(Object.keys(methodsFor(id)), turn, 4).entries()) {
    await field(page, 'Method').selectOption(method);
    await button(page, 'Solve').click();
    await expect.poll(async () => (await storedRuns(page)).length).toBe(index + 1);
    await result(page)
      .getByText(/^(Not found|Unverified)$/)
      .waitFor();
    await page.getByRole('tree').press('Home');
    await page.keyboard.press('ArrowRight');
    expect(await inspector(page).innerText(), method).toContain(MARKUP);
  }
  expect(await page.locator('main img').count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(1280);
});
