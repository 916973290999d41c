// Problem files in the built page: loading, browsing, grading one run, and running them all.
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { TASKS } from '../../src/tasks/registry.ts';
import {
  button,
  comparison,
  downloaded,
  dropFile,
  expectSound,
  field,
  fillIn,
  pickFile,
  result,
  serverModel,
  solveWith,
  storedRuns,
  waitForStatus,
  pageLink,
  unfold,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { fenced, MARKUP, replying, WRONG_CODE } from '../support/task-replies.ts';

const site = useSite({ webgpu: false });
const browser = (page) => page.getByRole('dialog');
const listed = (page) => browser(page).getByRole('listitem');
const answers = (page) => comparison(page).getByRole('group', { name: 'Table of answers' });

const PEARS = `id,question,answer\r\nfew,"Ana has 3 bags of 4 pears.\r\nHow many? ${MARKUP.replaceAll('"', '""')}",12\r\nmany,How many pears grow in Oslo?,987654\r\n`;
const alwaysTwelve = () => serverModel(replying(() => '3 * 4 = 12\nThe answer is 12.'));

test('problems are picked, dropped or pasted, and a bad row is named without losing anything', async () => {
  const page = await site.visit({ permissions: ['clipboard-read', 'clipboard-write'] });
  await dropFile(field(page, 'Problem'), 'hands.txt', '1 2 3 4\n4 9 10 13\n');
  expect(await page.getByRole('alert').innerText()).toMatch(/hands\.txt.*Chain arithmetic/);
  await fillIn(page, { Task: 'Game of 24' });
  await button(page, 'Try it with the chosen task').click();
  await expect.poll(() => listed(page).count()).toBe(2);
  await page.keyboard.press('Escape');

  await button(page, 'Paste').click();
  await fillIn(page, { 'Pasted problems': '1 1 4 6\n2 2 2 3\n1 2 x 4' });
  await button(page, 'Load them').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/(Row|Line) 3.*"x"/);
  expect(await field(page, 'Pasted problems').inputValue()).toContain('1 2 x 4');
  await page.getByText('hands.txt: 2 problems').waitFor();

  await pickFile(page, 'Pick a file', 'windows.txt', Buffer.from('\uFEFFpuzzle\r\n3 3 8 8\r\n', 'utf16le'));
  await listed(page).getByText('3 3 8 8').click();
  expect(await field(page, 'Problem').inputValue()).toBe('3 3 8 8');

  await page.evaluate(() => navigator.clipboard.writeText('["1 5 5 5", "1 3 4 6", "2 3 4 5"]'));
  await page.getByRole('heading', { level: 1 }).click();
  await page.keyboard.press('Control+V');
  await expect.poll(() => listed(page).count()).toBe(3);
});

test('an opened problem is graded by its reference, which reaches neither the model nor storage', async () => {
  const { server, choice } = await alwaysTwelve();
  const page = await site.visit({ colorScheme: 'dark', viewport: { width: 360, height: 800 } });
  await fillIn(page, { Task: TASKS.word.label, ...choice, Method: 'Chain of thought' });
  await unfold(page, 'Problem file');
  await pickFile(page, 'Pick a file', 'pears.csv', PEARS);
  await listed(page).getByText(MARKUP).waitFor();
  await expectSound(page);
  await listed(page).getByText('few').click();
  await button(page, 'Solve').click();
  await result(page).getByText('It agrees with the reference in pears.csv').waitFor();

  await button(page, 'Browse').click();
  await fillIn(page, { Find: 'oslo' });
  await listed(page).getByRole('button').click();
  await button(page, 'Solve').click();
  await result(page)
    .getByText(/does not agree.*987654/)
    .waitFor();
  const stored = [await storedRuns(page), await page.evaluate(() => ({ ...localStorage }))];
  expect(JSON.stringify([stored, server.requests])).toContain('Oslo');
  expect(JSON.stringify([stored, server.requests])).not.toContain('987654');

  await solveWith(page, { Problem: 'How many pears grow in Bergen?' });
  await result(page).getByText('Bergen').waitFor();
  await waitForStatus(page, 'Unverified');
  expect(await result(page).innerText()).not.toContain('pears.csv');
});

test('a whole file is solved as a batch, and the results export', async () => {
  const { choice } = await alwaysTwelve();
  const page = await site.visit({ viewport: { width: 360, height: 800 } });
  await fillIn(page, { Task: TASKS.word.label, ...choice });
  await unfold(page, 'Problem file');
  await pickFile(page, 'Pick a file', 'pears.csv', `${PEARS}open,How many plums?,\r\n`);
  await button(page, 'Run them all in Compare').click();
  await button(page, 'Tick none').click();
  await field(page, 'Chain of thought').check();
  await button(page, 'Compare').click();
  await comparison(page).getByText('1 ungraded, and left out').waitFor();
  await answers(page).waitFor();
  expect(
    (await answers(page).getByRole('cell').allInnerTexts()).map((text) => text.replace(/\s+/g, ' ')),
  ).toEqual(['✓ Right 12', '✗ Wrong 12', '? Ungraded 12']);
  await expectSound(page);
  await field(page, 'Only rows with a miss').check();
  expect(await answers(page).getByRole('rowheader').innerText()).toContain('Oslo');

  const csv = Papa.parse(await downloaded(page, 'Export CSV'), { header: true, skipEmptyLines: true }).data;
  for (const rows of [csv, JSON.parse(await downloaded(page, 'Export JSON'))]) {
    expect(rows.map(({ problemId, answer, grade }) => `${problemId} ${answer} ${grade}`)).toEqual([
      'few 12 right',
      'many 12 wrong',
      'open 12 ungraded',
    ]);
  }
  expect(await page.locator('main img').count()).toBe(0);
});

test('code that passes only the visible tests is not counted as solved', async () => {
  const { choice } = await serverModel(replying(() => fenced(WRONG_CODE)));
  const problem = {
    prompt: '/* Double a number. */\nfunction double(n) {\n',
    example_test: 'console.assert(double(2) === 4)',
    test: 'console.assert(double(5) === 10)',
  };
  const page = await site.visit();
  await fillIn(page, { Task: TASKS.code.label, ...choice });
  await dropFile(field(page, 'Tests'), 'code.jsonl', JSON.stringify(problem));
  await listed(page).getByRole('button').click();
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Verified');
  expect(await result(page).innerText()).toMatch(/does not agree[^]*double\(5\)/);
  await pageLink(page, 'Compare').click();
  await button(page, 'Compare').click();
  await comparison(page).getByText('1 of 1 verified answers failed the reference').first().waitFor();
  await answers(page).getByText('Verified, but wrong').first().waitFor();
});

test('thousands of problems and answers are shown a page at a time', async () => {
  const page = await site.visit();
  const lines = Array.from({ length: 2000 }, (_, index) => `${index + 1} + 1`);
  await unfold(page, 'Problem file');
  await pickFile(page, 'Pick a file', 'sums.txt', lines.join('\n'));
  await button(page, 'Last').click();
  expect(await listed(page).count()).toBe(10);
  expect(await listed(page).last().innerText()).toContain('2000 + 1');
  await button(page, 'Run them all in Compare').click();
  await button(page, 'Tick none').click();
  await field(page, 'Deeper').check();
  await fillIn(page, { Budgets: '16' });
  await button(page, 'Compare').click();
  await button(page, 'Last').click();
  await comparison(page).getByText('1,976–2,000 of 2,000').waitFor();
  expect(await answers(page).getByRole('rowheader').count()).toBe(25);
  expect(await answers(page).getByRole('row').last().innerText()).toMatch(/2000 \+ 1[^]*2001/);
});
