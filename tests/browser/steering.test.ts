// Steering a search on the built page.
import { expect, test } from 'vitest';
import { completion } from '../support/mock-endpoint.ts';
import {
  button,
  expectSound,
  field,
  fillIn,
  game24,
  inspector,
  result,
  serverModel,
  shownAnswer,
  shownFigure,
  solveWith,
  storedRuns,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { testFlow } from '../support/ways.ts';

const site = useSite({ webgpu: false });

const steering = (page) => page.getByRole('group', { name: 'Steer' });
const told = (page, words) => steering(page).getByRole('status').getByText(words).waitFor();

testFlow(
  site,
  'keyboard, wide',
  'a paused search is expanded, pruned and led to its answer',
  async ({ visit, user }) => {
    const page = await visit('#/solve');
    await fillIn(page, game24());
    await user.press(button(page, 'Start paused'));
    await user.press(button(page, 'Expand'));
    await told(page, 'The model added 3 steps');
    expect(await shownFigure(page, 'Steps')).toBe(3);

    const step = field(page, 'Your own next step');
    const add = async (text, words) => {
      await user.type(step, text);
      await user.press(button(page, 'Add'));
      await told(page, words);
    };
    expect(await steering(page).locator('option[value="13 - 9"]').count()).toBe(1);
    await add('5 + 9', '5');
    expect(await step.inputValue()).toBe('5 + 9');
    await expectSound(page);
    await add('13 - 9', 'Added');
    await inspector(page).getByRole('heading', { name: '13 - 9 = 4' }).waitFor();
    await add('4 * 10', 'Added');
    await inspector(page).getByRole('heading', { name: '4 * 10 = 40' }).waitFor();
    await user.press(button(page, 'Prune'));
    await told(page, 'Pruned');
    expect(await button(page, 'Prune').evaluate((prune) => prune.matches(':focus'))).toBe(true);

    await user.press(button(page, 'Search on'));
    await waitForStatus(page, 'Verified');
    expect(await shownAnswer(page)).toContain('(13 - 9)');
    await result(page).getByText('Steered', { exact: true }).waitFor();
    const [{ events }] = await storedRuns(page);
    const actions = events.flatMap(({ steering }) => steering?.action ?? []);
    expect(actions).toEqual(['expand', 'type', 'type', 'prune']);
  },
);

test('a run that has ended is taken up, and its answer is mended by hand', async () => {
  const { choice } = await serverModel(() => completion('\\d'));
  const page = await site.visit();
  await solveWith(page, { Task: 'Regular expression', ...choice, Method: 'Direct answer' });
  await waitForStatus(page, 'Not found');
  await button(page, 'Steer from here').click();
  const answer = field(page, 'Your own answer');
  await answer.fill('\\d+');
  await button(page, 'Check it').click();
  await told(page, 'It fails the check');
  await expectSound(page);
  await answer.fill('\\d+(\\.\\d+)*');
  await button(page, 'Check it').click();
  await waitForStatus(page, 'Verified');
  expect(await shownAnswer(page)).toContain('\\d+(\\.\\d+)*');
  await inspector(page).getByText('The check passed.').waitFor();
});
