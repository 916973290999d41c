import 'fake-indexeddb/auto';
import { createStore, entries, keys, setMany } from 'idb-keyval';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import layout from '../../tests/fixtures/runs/stored-1.json';
import { blindModel, solve } from '../index.ts';
import { exportRun, importRun } from './file.ts';
import { RunStore } from './store.ts';

const run = await solve({
  task: 'game24',
  problem: '5 10 12 11',
  model: blindModel(),
  budget: { steps: 30 },
});
const upTo = (count) => ({ ...run, status: 'running', events: run.events.slice(0, count) });
const seeded = (seed) => ({ ...run, settings: { ...run.settings, seed } });
const table = () => createStore('branchwork', 'runs');
const idsOf = (summaries) => summaries.map(({ id }) => id);

let store;
beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  store = new RunStore();
});
afterEach(() => vi.restoreAllMocks());

test('a run saved as it goes writes each event once, keeps its name, and opens whole', async () => {
  const put = vi.spyOn(IDBObjectStore.prototype, 'put');
  await store.save(upTo(3), { id: 'a', savedAt: 1 });
  expect((await store.load('a')).run).toMatchObject({ status: 'cancelled', stopReason: 'interrupted' });
  await store.amend('a', (summary) => ({ ...summary, name: 'Mine' }));
  await store.save(upTo(7), { id: 'a', savedAt: 2 });
  await store.save(run, { id: 'a', savedAt: 3 });
  expect(put.mock.calls.flatMap(([value]) => (Array.isArray(value) ? value : (value.events ?? [])))).toEqual(
    run.events,
  );
  expect((await store.load('a')).run).toEqual({ ...run, name: 'Mine' });
  expect(await store.list()).toMatchObject([{ id: 'a', savedAt: 3, name: 'Mine' }]);
});

test('a failed write changes nothing, and the next one makes up for it', async () => {
  await store.save(upTo(3), { id: 'a', savedAt: 1 });
  const { put } = IDBObjectStore.prototype;
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (value, key) {
    if (key[0] === 'summary') throw new DOMException('', 'QuotaExceededError');
    return put.call(this, value, key);
  });
  await expect(store.save(upTo(7), { id: 'a', savedAt: 2 })).rejects.toMatchObject({
    name: 'QuotaExceededError',
  });
  full.mockRestore();
  expect((await store.load('a')).run.events).toHaveLength(3);
  await store.save(run, { id: 'a', savedAt: 3 });
  expect((await store.load('a')).run).toEqual(run);
});

test('a run stored whole by the first releases is listed, found, opened, continued and removed', async () => {
  const { settings, status, stopReason, answer, spent } = run;
  const summary = { id: 'old', savedAt: 5, reusable: true, settings, status, stopReason, answer, spent };
  await setMany(Object.entries({ 'summary:old': summary, 'run:old': run }), table());
  expect(await store.withSettings(settings)).toEqual([summary]);
  expect(await store.list()).toEqual([summary]);
  expect((await store.load('old')).run).toEqual(run);

  const longer = { ...run, events: [...run.events, { type: 'budget', added: { steps: 1 } }] };
  await store.save(longer, { id: 'old', savedAt: 6 });
  expect(await store.remove('old')).toMatchObject({ run: longer, summary: { reusable: false } });
  expect(await keys(table())).toEqual([]);
});

// Never to be regenerated: it stands for what users' browsers hold.
test('a run stored in the first layout is listed, found and opened, and is still stored so', async () => {
  await setMany(layout, table());
  const [summary] = await store.list();
  const { run: opened } = await store.load(summary.id);
  expect(opened).toMatchObject({ name: 'Frozen', stopReason: 'interrupted' });
  expect(importRun(exportRun(opened)).events).toHaveLength(summary.chunked);
  expect(await store.withSettings(opened.settings)).toEqual([summary]);

  await store.remove(summary.id);
  expect(await keys(table())).toEqual([]);
  for (const count of [4, summary.chunked])
    await store.save(
      { ...opened, status: 'running', stopReason: undefined, events: opened.events.slice(0, count) },
      summary,
    );
  expect(await entries(table())).toEqual(layout);
});

test('undoing the deletion of a run that has gone on since leaves it whole', async () => {
  await store.save(upTo(3), { id: 'a', savedAt: 1 });
  const removed = await store.remove('a');
  await store.save(upTo(7), { id: 'a', savedAt: 2 });
  await store.save(removed.run, removed.summary);
  await store.save(run, { id: 'a', savedAt: 3 });
  expect((await store.load('a')).run).toEqual(run);
});

test('a connection that is lost without a word is replaced', async () => {
  const transaction = vi.spyOn(IDBDatabase.prototype, 'transaction');
  await store.save(upTo(3), { id: 'a', savedAt: 1 });
  transaction.mock.contexts[0].close();
  await expect(store.save(run, { id: 'a', savedAt: 2 })).rejects.toThrow();
  await store.save(run, { id: 'a', savedAt: 3 });
  expect((await store.load('a')).run).toEqual(run);
});

test('a page of a long history, or the runs with given settings, is read without the rest', async () => {
  for (let at = 0; at < 450; at++)
    await store.save({ ...seeded(at), events: [] }, { id: `${at}`, savedAt: at });
  const get = vi.spyOn(IDBObjectStore.prototype, 'get');
  expect(idsOf(await store.list(3))).toEqual(['449', '448', '447']);
  expect(idsOf(await store.withSettings(seeded(7).settings))).toEqual(['7']);
  expect(get).toHaveBeenCalledTimes(4);
  expect(idsOf(await store.list(9, ({ savedAt }) => savedAt % 200 === 49))).toEqual(['449', '249', '49']);
  expect(new Set(idsOf(await store.list())).size).toBe(450);
  expect(await store.count()).toBe(450);
});

test.each([
  ['imported', run, { imported: true }],
  ['steered', { ...run, events: [...run.events, { type: 'steer' }] }, {}],
  ['unfinished', upTo(3), {}],
])('a run that is %s is not what its settings give', async (_kind, other, entry) => {
  await store.save(run, { id: 'own', savedAt: 1 });
  await store.save(other, { id: 'other', savedAt: 2, ...entry });
  expect((await store.withSettings(run.settings)).map(({ reusable }) => reusable)).toEqual([false, true]);
});

test('a copy is known by its log, and only a run that holds the stored log extends it', async () => {
  await store.save(run, { id: 'a', savedAt: 1 });
  const other = { ...run, events: run.events.with(2, { type: 'note', text: 'Another search' }) };
  expect(await store.findCopy(importRun(exportRun({ ...run, name: 'Renamed' })))).toMatchObject({ id: 'a' });
  expect(await store.findCopy(other)).toBeUndefined();
  const fits = await Promise.all([run, other, upTo(3)].map((one) => store.isExtendedBy('a', one)));
  expect(fits).toEqual([true, false, false]);
});
