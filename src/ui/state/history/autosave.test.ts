import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Autosave } from './autosave.ts';

const EVERY_MS = 500;
let page;

beforeEach(() => {
  vi.useFakeTimers();
  page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
});
afterEach(() => vi.useRealTimers());

test('a stream of events is written at a steady rate, and its last one though no other follows', async () => {
  const [run, written] = [{ events: 0 }, []];
  const autosave = new Autosave(async ({ events }) => written.push(events), EVERY_MS);
  for (let count = 0; count < 13; count++) {
    run.events++;
    autosave.soon(run);
    await vi.advanceTimersByTimeAsync(EVERY_MS / 5);
  }
  expect(written).toEqual([1, 5, 10]);
  await vi.advanceTimersByTimeAsync(EVERY_MS);
  expect(written).toEqual([1, 5, 10, 13]);
});

test('writes that fail are tried again seldom, and the page asks before it closes on them', async () => {
  const run = {};
  let [works, tries] = [false, 0];
  const autosave = new Autosave(async () => {
    tries++;
    if (!works) throw new Error('No room.');
  }, EVERY_MS);
  const triesIn = async (seconds) => {
    tries = 0;
    for (let count = 0; count < seconds * 10; count++) {
      autosave.soon(run);
      await vi.advanceTimersByTimeAsync(100);
    }
    return tries;
  };
  const mayClose = () => page.dispatchEvent(new Event('beforeunload', { cancelable: true }));
  expect([await triesIn(10), autosave.unsaved.get(run), mayClose()]).toEqual([4, 'No room.', false]);
  works = true;
  expect([await triesIn(10), autosave.unsaved.size, mayClose()]).toEqual([17, 0, true]);
});

test('hiding the page writes what was waiting, and one item’s rest does not hold up another', async () => {
  const [first, second, written] = [{ name: 'first' }, { name: 'second' }, []];
  const autosave = new Autosave(async ({ name }) => written.push(name), EVERY_MS);
  await autosave.now(first);
  autosave.soon(first);
  autosave.soon(second);
  await vi.advanceTimersByTimeAsync(0);
  expect(written).toEqual(['first', 'second']);
  page.dispatchEvent(new Event('visibilitychange'));
  await vi.advanceTimersByTimeAsync(0);
  expect(written).toEqual(['first', 'second', 'first']);
});
