// The form lists the tests as they were understood, before any run.
import { expect, test } from 'vitest';
import { TASKS } from '../../src/tasks/registry.ts';
import { expectSound, fillIn, pickFile, unfold } from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { MARKUP } from '../support/task-replies.ts';

const site = useSite({ webgpu: false });
const reading = (page, label) => page.getByRole('group', { name: `${label}, as understood` });
const listed = async (page, label) =>
  (await reading(page, label).getByRole('listitem').allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));

test('the tests of a function are listed under their field, and so is a refusal', async () => {
  const page = await site.visit();
  const more = [3, 4, 5, 6].map((n) => `${n} -> ${2 * n}`);
  const Tests = ['twice(2) // => 4', `it('a', () => expect(twice('${MARKUP}')).toBeNaN())`, ...more].join(
    '\n',
  );
  await fillIn(page, { Task: TASKS.code.label, Signature: 'function twice(n)', Tests });
  await reading(page, 'Tests').getByText('Read as 6 tests').waitFor();
  expect((await listed(page, 'Tests')).slice(0, 3)).toEqual([
    '1 twice(2) => 4',
    `2 expect(twice('${MARKUP}')).toBeNaN()`,
    '3 twice(3) => 6',
  ]);
  await reading(page, 'Tests').getByText('1 more').click();
  await reading(page, 'Tests').getByText('twice(6) => 12').waitFor();
  await expectSound(page);

  await fillIn(page, { Tests: 'twice(2) => 4\nassert(twice(4), 8)' });
  await reading(page, 'Tests')
    .getByText(/line 2.*only a message/)
    .waitFor();
  expect(await listed(page, 'Tests')).toEqual([]);
});

test('the strings of a pattern are listed in quotes', async () => {
  const page = await site.visit({ colorScheme: 'dark', viewport: { width: 360, height: 800 } });
  await fillIn(page, { Task: TASKS.regex.label, Match: 'Accept: text/html\n"a", ""', Reject: ' b ' });
  await expect.poll(() => listed(page, 'Reject')).toEqual(['"b"']);
  expect(await listed(page, 'Match')).toEqual(['"Accept: text/html"', '"a"', '""']);
  await fillIn(page, { Reject: 'a' });
  await reading(page, 'Reject').getByText('"a" is listed both').waitFor();
  await expectSound(page);
});

test('a reference that cannot grade is named when its file loads', async () => {
  const page = await site.visit();
  await fillIn(page, { Task: TASKS.word.label });
  await unfold(page, 'Problem file');
  await pickFile(page, 'Pick a file', 'times.csv', 'question,answer\nHow many?,4\nWhen?,3:30 PM');
  expect(await page.getByRole('alert').innerText()).toMatch(/Row 3.*"3:30 PM" is not one number/);
});
