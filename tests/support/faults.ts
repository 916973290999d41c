// What the tests of faults share. Each fault strikes a page that already has a saved run and a worker.
import { expect } from 'vitest';
import { button, game24, pageLink, pastRuns, result, shownAnswer, solveWith, waitForStatus } from './page.ts';
import { makes24 } from './makes-24.ts';

const EARLIER = '1 2 3 4';

export async function withEarlierRun(page) {
  await solveWith(page, { ...game24(EARLIER), Model: 'Blind search, no model' });
  await waitForStatus(page, 'Verified');
  return page;
}

export async function expectEarlierRunOpens(page) {
  await pageLink(page, 'History').click();
  await pastRuns(page).locator('.title', { hasText: EARLIER }).click();
  await result(page).getByText('Saved run').waitFor();
  expect(makes24(EARLIER, await shownAnswer(page))).toBe(true);
}

export async function expectFault(page, message) {
  await expect.poll(() => page.getByRole('alert').allInnerTexts()).toEqual([expect.stringMatching(message)]);
}

export const press = (page, name) => button(page, name).click();

export const searchWorker = (page) => page.workers().findLast((worker) => worker.url().includes('search'));

/** Playwright's clock does not reach workers. This cuts their waits of a minute or more to a second. */
export function hurry(page) {
  return searchWorker(page).evaluate(() => {
    const { setTimeout } = self;
    self.setTimeout = (act, ms) => setTimeout(act, ms >= 60_000 ? 1000 : ms);
    self.unhurry = () => void (self.setTimeout = setTimeout);
  });
}

export const unhurry = (page) => searchWorker(page).evaluate(() => self.unhurry());
