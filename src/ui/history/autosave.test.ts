import { afterEach, expect, test, vi } from 'vitest';
import { Autosave, SAVE_EVERY_MS } from './autosave.ts';

vi.mock('./tabs.ts', () => ({ lockRun: async () => () => {} }));
afterEach(() => vi.useRealTimers());

test('a stream of events is written at a steady rate, and its last one though no other follows', async () => {
  vi.useFakeTimers();
  const [view, written] = [{ id: 'a', events: 0 }, []];
  const autosave = new Autosave(view, async ({ events }) => void written.push(events));
  for (let count = 0; count < 13; count++) {
    view.events++;
    autosave.soon();
    await vi.advanceTimersByTimeAsync(SAVE_EVERY_MS / 5);
  }
  expect(written).toEqual([1, 5, 10]);
  await vi.advanceTimersByTimeAsync(SAVE_EVERY_MS);
  expect(written).toEqual([1, 5, 10, 13]);
});
