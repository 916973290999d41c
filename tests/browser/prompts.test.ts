// Prompt edits, their variants and custom tasks, in the built page.
import { expect, test } from 'vitest';
import { TASKS } from '../../src/tasks/registry.ts';
import {
  button,
  codeIn,
  comparison,
  downloaded,
  dropFile,
  expectSound,
  field,
  fillIn,
  pastRuns,
  pickFile,
  serverModel,
  solveWith,
  storedRuns,
  unfold,
  waitForStatus,
  pageLink,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { openProblem, questionOf, replying } from '../support/task-replies.ts';

const site = useSite({ webgpu: false });

/** A model that finds a name with Z only when it is told to be bold. */
const boldOnly = () =>
  serverModel(replying(({ messages }) => (messages[0].content === 'Be bold.' ? 'Zed' : 'Tom')));
const savedTasks = async (page) =>
  (await field(page, 'Task').locator('optgroup[label="Saved tasks"] option').allTextContents()).map((name) =>
    name.trim(),
  );

test('every part of a prompt reaches the model and the run, and comes back with the run', async () => {
  const { server, choice } = await boldOnly();
  const page = await site.visit({ colorScheme: 'dark', viewport: { width: 360, height: 800 } });
  await fillIn(page, {
    ...openProblem(),
    ...choice,
    Method: 'Direct answer',
    'Counted in': 'steps',
    Budget: '3',
  });
  await unfold(page, 'Prompts');
  await solveWith(page, {
    'System text': 'Be bold.',
    'Question text': 'Well?',
    'Stop strings': 'END\n"\\n\\n"\n',
  });
  expect(await page.getByRole('alert').innerText()).toContain('must hold {state}');
  await page.getByText('Worked examples (0)').click();
  await button(page, 'Add an example').click();
  await solveWith(page, {
    'Question text': 'Q: {state}',
    'Example 1: state': 'A dog?',
    'Example 1: reply': 'Rex',
  });
  await waitForStatus(page, 'Verified');
  await expectSound(page);
  const [{ body }] = server.requests;
  expect(body.messages.slice(0, 3).map(({ content }) => content)).toEqual(['Be bold.', 'Q: A dog?', 'Rex']);
  expect(body.stop).toEqual(['END', '\n\n']);
  const [{ settings }] = await storedRuns(page);
  expect(settings.promptEdits.answer).toMatchObject({ system: 'Be bold.', examples: [['A dog?', 'Rex']] });

  await page.reload();
  await unfold(page, 'Prompts');
  expect(await field(page, 'System text').inputValue()).toBe('Be bold.');
  await button(page, 'Reset this prompt').click();
  expect(await field(page, 'System text').inputValue()).toBe(TASKS.open.prompts.answer.system);
  await unfold(page, 'Budget');
  await page.getByRole('button', { name: /^Use the usual/ }).click();
  await fillIn(page, { Task: 'Game of 24', Method: 'LATS', Seed: '9' });
  await page.reload();
  await pastRuns(page).getByRole('button').first().click();
  await button(page, 'Undo the change to the form').click();
  expect([await field(page, 'Task').inputValue(), await field(page, 'Budget').inputValue()]).toEqual([
    'game24',
    '120',
  ]);
  await pastRuns(page).getByRole('button').first().click();
  await page.getByText('1 edited').click();
  expect(await field(page, 'Question text').inputValue()).toBe('Q: {state}');
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Verified');
  expect(server.requests).toHaveLength(1);
});

test('variants and the default are compared, crossed with the ticked methods', async () => {
  const { choice } = await boldOnly();
  const page = await site.visit();
  await fillIn(page, { ...openProblem(), ...choice });
  await unfold(page, 'Prompts');
  for (const [name, system] of Object.entries({ Bold: 'Be bold.', Shy: 'Be shy.' })) {
    await fillIn(page, { 'System text': system, 'Variant name': name });
    await field(page, 'Variant name').press('Enter');
  }
  await button(page, 'Reset all prompts').click();
  await page.reload();
  await pageLink(page, 'Compare').click();
  expect(
    await page.getByRole('group', { name: 'Methods' }).getByRole('checkbox', { checked: true }).count(),
  ).toBe(2);
  await field(page, 'Bold').check();
  await fillIn(page, { Repeats: '2', 'Counted in': 'generated tokens', Budgets: '1,000' });
  await button(page, 'Compare').click();
  expect(await page.getByRole('alert').innerText()).toContain('one budget or two');
  await fillIn(page, { Budgets: '6' });
  await button(page, 'Compare').click();
  const summary = comparison(page).getByRole('group', { name: 'Table of results' });
  await summary.getByText('6 generated tokens').waitFor();
  expect(await summary.getByRole('row').allInnerTexts()).toEqual([
    expect.anything(),
    expect.stringMatching(/^Auto.* · Default prompts\s+0%/),
    expect.stringMatching(/^Auto.* · Bold\s+100%/),
    expect.stringMatching(/^Direct answer · Default prompts\s+0%/),
    expect.stringMatching(/^Direct answer · Bold\s+100%/),
  ]);
});

test('a custom task is saved, exported, deleted and imported, and a damaged one harms no other', async () => {
  const { server, choice } = await boldOnly();
  const page = await site.visit();
  await fillIn(page, openProblem());
  await unfold(page, 'Prompts');
  await fillIn(page, { 'System text': 'Be bold.', 'Task name': 'Cat names' });
  await field(page, 'Task name').press('Enter');
  const file = await downloaded(page, 'Export');
  await page.evaluate(() => localStorage.setItem('branchwork:task:Torn', '{"format":'));
  await page.reload();
  await page.getByText('“Torn” is damaged').waitFor();
  expect(await savedTasks(page)).toEqual(['Cat names']);
  await expectSound(page);
  await button(page, 'Delete').click();
  await button(page, 'Bring it back').click();
  expect(await savedTasks(page)).toEqual(['Cat names']);
  await button(page, 'Delete').click();
  await fillIn(page, { Task: TASKS.open.label });
  expect(await savedTasks(page)).toEqual([]);

  await pickFile(page, 'Import', 'other.json', '{"a": 1}');
  expect(await page.getByRole('alert').innerText()).toContain('not a Branchwork task');
  await pickFile(page, 'Import', 'cats.json', file);
  await expect.poll(() => savedTasks(page)).toEqual(['Cat names']);
  await dropFile(page.getByRole('heading', { level: 1 }), 'cats.json', file.replace('with Z.', 'with a Z.'));
  await expect.poll(() => savedTasks(page)).toEqual(['Cat names', 'Cat names (2)']);
  expect(await codeIn(page, 'Check function')).toBe(openProblem()['Check function']);
  const sandboxFetches = () => site.requested.filter((path) => /sandbox|\.wasm/.test(path));
  expect(sandboxFetches()).toEqual([]);

  await solveWith(page, choice);
  await waitForStatus(page, 'Verified');
  expect(questionOf(server.requests[0].body)).toMatch(/with a Z\.[^]*Name a cat/);
  expect(sandboxFetches()).not.toEqual([]);
});

test('a stored form keeps whatever of it can be read', async () => {
  const page = await site.visit();
  const form = {
    task: 'open',
    budget: '600',
    problems: { open: 'Kept?', word: 7 },
    taskOptions: { open: { criteria: 'Kept.', check: 7 }, feedback: 'partial' },
    prompts: { open: { answer: { system: 'Kept!' }, verdict: { examples: 'torn' } } },
  };
  await page.evaluate((text) => localStorage.setItem('branchwork:form', text), JSON.stringify(form));
  await page.reload();
  await page.getByText('1 edited').click();
  const shown = ['Question', 'Criteria', 'System text'].map((label) => field(page, label).inputValue());
  expect(await Promise.all(shown)).toEqual(['Kept?', 'Kept.', 'Kept!']);
});
