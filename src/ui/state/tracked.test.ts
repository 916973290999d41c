import { effect } from '@preact/signals-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { simulatedModel, solve } from '../../index.ts';
import { Jobs } from './jobs.ts';
import { RunView } from './run-view.ts';
import { Setup } from './setup.ts';

vi.stubGlobal('addEventListener', () => {});

/** The values that `read` gives, at first and after each change that it follows. */
function follow(read) {
  const seen = [];
  onTestFinished(effect(() => void seen.push(read())));
  return seen;
}

test('a reader follows its own view’s log as that grows in place, but not the selection', async () => {
  const { events, ...head } = await solve({ task: 'arithmetic', problem: '4, + 3', model: simulatedModel() });
  const [view, other] = [RunView.empty(head.settings), RunView.empty(head.settings)];
  const seen = follow(() => view.log.events.length);
  view.advance({ head, events: events.slice(0, 2) });
  other.advance({ head, events });
  view.select(0);
  view.advance({ head, events: events.slice(2) });
  expect(seen).toEqual([0, 2, events.length]);
});

test('a stream of updates does not wake what only asks whether the worker is busy', async () => {
  const jobs = new Jobs(new Setup());
  jobs.worker.follow = async (_send, listener) => [1, 2, 3].forEach(() => listener({ type: 'run' }));
  const [seen, receive] = [follow(() => jobs.busy), vi.fn()];
  await jobs.start(() => jobs.follow(() => {}, receive));
  expect([seen, receive.mock.calls.length]).toEqual([[false, true, false], 3]);
});

test('an edit clears a job’s error', async () => {
  const setup = new Setup();
  await setup.probe;
  const jobs = new Jobs(setup);
  const seen = follow(() => jobs.error);
  await jobs.start(() => Promise.reject(new Error('Refused.')));
  setup.edit({ seed: '2' });
  expect(seen).toEqual([undefined, 'Refused.', undefined]);
});
