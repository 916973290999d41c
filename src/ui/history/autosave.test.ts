import { afterEach, expect, test, vi } from 'vitest';
import { Autosave, SAVE_EVERY_MS } from './autosave.ts';

vi.mock('./tabs.ts', () => ({ lockEntry: async () => () => {} }));
afterEach(() => vi.useRealTimers());

test('a stream of events is written at a steady rate, and its last one though no other follows', async () => {
  vi.useFakeTimers();
  const [view, written] = [{ id: 'a', events: 0 }, []];
  const autosave = new Autosave(view, async ({ events }) => written.push(events) > 0);
  for (let count = 0; count < 13; count++) {
    view.events++;
    autosave.soon();
    await vi.advanceTimersByTimeAsync(SAVE_EVERY_MS / 5);
  }
  expect(written).toEqual([1, 5, 10]);
  await vi.advanceTimersByTimeAsync(SAVE_EVERY_MS);
  expect(written).toEqual([1, 5, 10, 13]);
});

test('writes that fail are tried again seldom, since each holds all that the last one did', async () => {
  vi.useFakeTimers();
  let [works, tries] = [false, 0];
  const autosave = new Autosave({ id: 'a' }, async () => ++tries && works);
  const triesIn = async (seconds) => {
    tries = 0;
    for (let count = 0; count < seconds * 10; count++) {
      autosave.soon();
      await vi.advanceTimersByTimeAsync(100);
    }
    return tries;
  };
  expect(await triesIn(10)).toBe(4);
  works = true;
  expect(await triesIn(10)).toBe(17);
});
