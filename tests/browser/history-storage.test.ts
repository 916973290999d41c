// Storage that is full or blocked, under runs and under experiments.
import { expect, test } from 'vitest';
import { importRun } from '../../src/index.ts';
import {
  button,
  downloaded,
  expectSound,
  field,
  fillIn,
  pageLink,
  pastRuns,
  result,
  serverModel,
  solveWith,
  storedRuns,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { replying } from '../support/task-replies.ts';

const site = useSite({ webgpu: false, newTabs: true });
const experiments = (page) => page.getByRole('region', { name: 'Past experiments' }).getByRole('listitem');
const alert = (page, text) => page.getByRole('alert').filter({ hasText: text });

const ROOM = 1_000_000;

async function quotaOf(page) {
  const browser = await page.context().newCDPSession(page);
  return (quotaSize) => browser.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize });
}

async function fillStorage(page, setQuota) {
  await setQuota(1);
  // Chromium asks about the quota afresh only for a write larger than the room that it last heard of.
  await page.evaluate(async (bytes) => {
    const opening = indexedDB.open('branchwork');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('runs', 'readwrite');
    const noise = Float64Array.from({ length: bytes / 4 }, Math.random);
    transaction.objectStore('runs').put(noise, 'too large');
    await new Promise((resolve) => (transaction.onabort = resolve));
  }, ROOM);
  return () => setQuota(ROOM);
}

/** What Chromium does where site data is blocked, a setting that a test's profile cannot change. */
async function blockStorage(page) {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = new Proxy(IDBFactory.prototype.open, {
      apply(...call) {
        if (!window.isAllowed) throw new DOMException('', 'SecurityError');
        return Reflect.apply(...call);
      },
    });
  });
  await page.reload();
  return () => page.evaluate(() => (window.isAllowed = true));
}

async function compareOn(page, Problems) {
  await pageLink(page, 'Compare').click();
  await fillIn(page, { Problems, Budgets: '2' });
  await button(page, 'Compare').click();
  await page.getByText(`${Problems} problems ·`).waitFor();
  await button(page, 'Compare').click({ trial: true });
}

async function openFirstRun(page) {
  await pageLink(page, 'History').click();
  await pastRuns(page).getByText('1 1 1 1', { exact: true }).click();
  await result(page).getByText('Saved run').waitFor();
}

test.each([
  ['storage is full. Delete runs', fillStorage],
  ['blocks this page’s storage. Allow site data', blockStorage],
])('when the message says “%s”, new work is held and earlier work is safe', async (cause, spoil) => {
  const page = await site.visit({ at: '#/solve?task=game24&problem=1+1+1+1&model=blind&steps=40' });
  const setQuota = await quotaOf(page);
  await setQuota(ROOM);
  await expect.poll(() => field(page, 'Problem').inputValue()).toBe('1 1 1 1');
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Not found');
  await compareOn(page, '2');
  await experiments(page).waitFor();
  await pageLink(page, 'Solve').click();
  const mend = await spoil(page, setQuota);

  await solveWith(page, { Problem: '1 1 1 2' });
  await waitForStatus(page, 'Not found');
  await alert(page, 'A run could not be saved.').getByText(cause).waitFor();
  const { events } = importRun(await downloaded(page, 'Export it'));
  if (spoil === fillStorage) {
    await openFirstRun(page);
    await button(page, 'Delete 1 1 1 1').click();
    await button(page, 'Undo').click();
    await alert(page, 'cannot be brought back').getByText(cause).waitFor();
  }
  await compareOn(page, '3');
  await alert(page, 'export it before you leave').getByText(cause).waitFor();
  const rows = await downloaded(page, 'Export JSON');
  await compareOn(page, '4');
  await button(page, 'Show it').click();
  expect(await downloaded(page, 'Export JSON')).toBe(rows);
  await expectSound(page);
  await button(page, 'Discard').click();
  const [leaving] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  await leaving.dismiss();

  await mend();
  for (const left of [1, 0]) {
    await button(page, 'Save again').first().click();
    await expect.poll(() => button(page, 'Save again').count()).toBe(left);
  }
  expect(await storedRuns(page)).toContainEqual(expect.objectContaining({ status: 'not-found', events }));
  await expect.poll(() => experiments(page).count()).toBe(2);
  await experiments(page).last().getByRole('button', { name: 'Open' }).click();
  await page.getByText('2 problems ·').waitFor();
  await experiments(page).first().getByRole('button', { name: 'Open' }).click();
  await page.getByText('3 problems ·').waitFor();
  expect(await downloaded(page, 'Export JSON')).toBe(rows);
  await pageLink(page, 'History').click();
  if (spoil === fillStorage) await button(page, 'Undo').click();
  await openFirstRun(page);
});

test('an experiment that is left alone catches up once storage works again', async () => {
  const answer = replying(() => 'The answer is 1.');
  const { choice } = await serverModel(async (...request) => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    return answer(...request);
  });
  const page = await site.visit({ at: '#/compare?task=word&methods=direct&problems=5000' });
  await expect.poll(() => field(page, 'Task').inputValue()).toBe('word');
  const mend = await blockStorage(page);
  await fillIn(page, choice);
  await button(page, 'Compare').click();
  await alert(page, 'An experiment could not be saved').waitFor();
  await mend();
  await experiments(page)
    .getByText(/[1-9]\d* of 5,000 runs/)
    .waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('Save again, pressed twice on a slow disk, saves the run once', async () => {
  const page = await site.visit();
  const mend = await blockStorage(page);
  await button(page, 'Solve').click();
  await waitForStatus(page, 'Verified');
  await mend();
  await page.evaluate(() => {
    // A transaction stays open for as long as each request leads to another.
    IDBObjectStore.prototype.put = new Proxy(IDBObjectStore.prototype.put, {
      apply(put, table, args) {
        const linger = () => window.isWritten || (table.count().onsuccess = linger);
        window.isWriting = linger();
        return put.apply(table, args);
      },
    });
  });
  await button(page, 'Save again').click();
  await page.waitForFunction(() => window.isWriting);
  await button(page, 'Save again').click();
  await page.evaluate(() => (window.isWritten = true));
  await button(page, 'Save again').waitFor({ state: 'detached' });
  await pastRuns(page).first().waitFor();
  expect(await storedRuns(page)).toHaveLength(1);
});
