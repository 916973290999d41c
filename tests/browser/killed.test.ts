// The page's process is crashed at seeded moments, so no unload or visibility handler runs.
// `npm run check:kills` takes all 50 moments, and `npm test` the first few.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeArithmeticProblems } from '../../src/index.ts';
import { randomSource } from '../../src/search/random.ts';
import { obedient } from '../support/mock-endpoint.ts';
import {
  button,
  downloaded,
  field,
  pageLink,
  serverModel,
  solveWith,
  storedExperiments,
  storedRuns,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';

const site = useSite({ webgpu: false, newTabs: true });
const KILLS = Number(process.env.KILLS ?? 3);
const timeout = 300_000 + KILLS * 30_000;
/** Time is counted in the page's own ticks, so a page that the machine holds up is not blamed for it. */
const TICK_MS = 25;
const TICKS_A_SECOND = 1000 / TICK_MS;

/** Two in three come after more than a second of work, and one in three waits for the middle of a write. */
function seededMoments(seed) {
  const random = randomSource(seed);
  return Array.from({ length: KILLS }, (_, at) => ({
    ticks: 1 + Math.ceil((at % 3 === 2 ? random() : 1.1 + 0.6 * random()) * TICKS_A_SECOND),
    afterPuts: (at + Math.floor(at / 3)) % 3 === 1 ? Math.ceil(random() * 4) : undefined,
  }));
}

/**
 * The simulated model is instant, and Chromium throttles no worker. So the worker is given a clock on which
 * its every break is due, and each break lasts until the page's next tick: two requests a tick, on any machine.
 */
function slowWorker() {
  const { postMessage } = MessagePort.prototype;
  const [ticks, breaks] = [new BroadcastChannel('ticks'), []];
  ticks.onmessage = () => breaks.splice(0).forEach((port) => postMessage.call(port, undefined));
  let now = 0;
  performance.now = () => (now += 16);
  MessagePort.prototype.postMessage = function (...message) {
    if (message[0] === undefined) breaks.push(this);
    else postMessage.apply(this, message);
  };
}

function paceWorkers(isSlow) {
  site.intercept = ({ url }, response) => {
    const [file] = /assets\/search\.worker.*\.js$/.exec(url) ?? [];
    if (!file) return false;
    response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'no-store' });
    return response.end(`${isSlow ? `(${slowWorker})();` : ''}${readFileSync(`dist/${file}`)}`);
  };
}

/** In the page: notes what the progress bar shows, until the work ends or the moment comes, counted from its first move. */
function watch(bar, { ticks, afterPuts, tickMs }) {
  window.shown = [];
  return new Promise((resolve) => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...entry) {
      const request = put.apply(this, entry);
      // eslint-disable-next-line no-debugger -- holds the transaction open until the crash
      if (window.shown.length >= ticks && --afterPuts === 0) debugger;
      return request;
    };
    const worker = new BroadcastChannel('ticks');
    setInterval(() => {
      worker.postMessage('tick');
      if (bar.value === window.shown[0]) ticks++;
      if (!bar.isConnected) resolve('ended');
      else if (window.shown.push(bar.value) >= ticks && afterPuts === undefined) resolve('due');
    }, tickMs);
  });
}

/** Resolves to a new tab at the same address. */
async function crash(page, devtools) {
  const address = page.url();
  const crashed = page.waitForEvent('crash');
  (devtools ?? (await page.context().newCDPSession(page))).send('Page.crash').catch(() => undefined);
  await crashed;
  const next = await page.context().newPage();
  await page.close();
  await next.goto(address);
  return next;
}

/** Resolves to the shares that were shown, and the next tab; or to nothing, if the work ended first. */
async function killAt(moment, page, barName) {
  const devtools = await page.context().newCDPSession(page);
  const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
  if (moment.afterPuts) await devtools.send('Debugger.enable');
  const bar = page.getByRole('progressbar', { name: barName });
  const watching = bar.evaluate(watch, { ...moment, tickMs: TICK_MS });
  if ((await Promise.race([watching, paused])) === 'ended') return undefined;
  const { result } = await devtools.send('Runtime.evaluate', { expression: 'shown', returnByValue: true });
  return { shares: result.value, next: await crash(page, devtools) };
}

/** Kills one piece of work until it or the moments run out. Resolves to what each kill left. */
async function killRepeatedly(work, moments) {
  paceWorkers(false);
  const whole = await work.ending(await work.start());
  paceWorkers(true);
  let page = await work.start();
  let before = { done: 0, items: [] };
  const kills = [];
  while (moments.length > 0) {
    const killed = await killAt(moments[0], page, work.barName);
    if (!killed) break;
    const moment = moments.shift();
    page = killed.next;
    const shown = killed.shares.map((share) => Math.round(share * work.total));
    const stored = await work.stored(page);
    const due = shown.at(-1 - TICKS_A_SECOND) ?? before.done;
    const label = `kill ${KILLS - moments.length}, at ${JSON.stringify(moment)}`;
    expect(stored.done, `${label}: lost more than a second`).toBeGreaterThanOrEqual(due);
    expect(shown[0], `${label}: went back over saved work`).toBeGreaterThanOrEqual(before.done);
    expect(stored.items.slice(0, before.items.length), label).toEqual(before.items);
    kills.push({ inWrite: moment.afterPuts !== undefined, wasDue: due > before.done, at: shown.at(-1) });
    before = stored;
    if (stored.done === work.total) break;
    paceWorkers(moments.length > 0);
    await (stored.done === 0 ? work.startIn(page) : work.resume(page, kills.length));
  }
  expect(await work.ending(page)).toEqual(whole);
  return kills;
}

/** A search that ends before the moments do is followed by another. */
async function expectNothingLost(name, workFor, seed) {
  const [moments, kills] = [seededMoments(seed), []];
  for (let round = 1; moments.length > 0; round++)
    kills.push(...(await killRepeatedly(workFor(round), moments)));
  const count = (fact) => kills.filter((kill) => kill[fact]).length;
  // Otherwise the bound on the loss would have asked for nothing.
  expect(count('wasDue')).toBeGreaterThanOrEqual(KILLS / 3);
  if (process.env.KILLS) {
    const points = kills.map(({ at }) => at).join(' ');
    console.log(
      `${name}: ${count('inWrite')} in a write, ${count('wasDue')} with new work due, at ${points}`,
    );
  }
}

const linkTo = (page, fields) => `#/${page}?${new URLSearchParams({ model: 'simulated', ...fields })}`;

async function startFrom(link, label, press) {
  const page = await site.visit({ at: link, viewport: { width: 400, height: 400 }, reducedMotion: 'reduce' });
  await expect.poll(() => field(page, label.name).inputValue()).toBe(label.value);
  await press(page);
  return page;
}

/** So small a model does not solve so long a sum. */
function search(seed) {
  const [{ text }] = makeArithmeticProblems({ count: 1, minSteps: 40, maxSteps: 40, seed: 1 });
  const total = 150 + KILLS * 60;
  const link = linkTo('solve', { task: 'arithmetic', problem: text, method: 'lats', seed, steps: total });
  const startIn = (page) => button(page, 'Solve').click();
  return {
    total,
    barName: 'Budget spent',
    startIn,
    start: () =>
      startFrom(`${link}&model.size=0.1&task.feedback=pass-fail`, { name: 'Problem', value: text }, startIn),
    async resume(page, kills) {
      if (kills % 2 === 1) return button(page, 'Continue it').click();
      await pageLink(page, 'History').click();
      await page.getByRole('button', { name: /^Continue Start/ }).click();
    },
    async stored(page) {
      await button(page, 'Solve').waitFor();
      await page
        .getByText(/was interrupted after|^None yet|Not found/)
        .first()
        .waitFor();
      const [run, ...others] = await storedRuns(page);
      expect(others).toEqual([]);
      return { done: run?.spent.steps ?? 0, items: run?.events ?? [] };
    },
    async ending(page) {
      await waitForStatus(page, 'Not found');
      const runs = await storedRuns(page);
      await page.context().close();
      return runs.map((run) => ({ ...run, spent: { ...run.spent, seconds: 0 } }));
    },
  };
}

const storedTrials = async (page) => (await storedExperiments(page)).flatMap(({ trials = [] }) => trials);

function experiment(seed) {
  const problems = 10 + KILLS * 4;
  const fields = { methods: 'lats,repeated-sampling', problems, budgets: '2 4', unit: 'solutions' };
  const link = linkTo('compare', { task: 'arithmetic', seed, ...fields });
  const startIn = (page) => button(page, 'Compare').click();
  return {
    total: problems * 4,
    barName: 'Runs done',
    startIn,
    start: () => startFrom(link, { name: 'Problems', value: String(problems) }, startIn),
    resume: (page) => button(page, 'Resume').click(),
    async stored(page) {
      await page.getByRole('region', { name: 'Past experiments' }).getByRole('listitem').waitFor();
      const items = await storedTrials(page);
      return { done: items.length, items };
    },
    async ending(page) {
      await page.getByText(/solved \d+%/).waitFor();
      await page.getByRole('button', { name: /^(Resume|Cancel)$/ }).waitFor({ state: 'detached' });
      const rows = JSON.parse(await downloaded(page, 'Export JSON'));
      const trials = await storedTrials(page);
      await page.context().close();
      expect([rows.length, trials.length]).toEqual([problems * 4, problems * 4]);
      return [
        rows.map((row) => ({ ...row, seconds: 0 })),
        trials.map((trial) => ({ ...trial, spent: { ...trial.spent, seconds: 0 } })),
      ];
    },
  };
}

test(`a search killed ${KILLS} times ends as the uninterrupted one`, { timeout }, () =>
  expectNothingLost('Search', search, 1),
);

test(`an experiment killed ${KILLS} times ends as the uninterrupted one`, { timeout }, () =>
  expectNothingLost('Experiment', experiment, 2),
);

test('a model is not asked again for a reply that was saved', async () => {
  let limit = Infinity;
  const { server, choice } = await serverModel((...request) =>
    server.requests.length > limit ? new Promise(() => {}) : obedient(...request),
  );
  const asked = () => server.requests.splice(0).map(({ body }) => JSON.stringify(body));
  const link = '#/solve?task=game24&problem=1+1+1+1&method=tot-dfs&steps=12';
  const start = () =>
    startFrom(link, { name: 'Problem', value: '1 1 1 1' }, (page) => solveWith(page, choice));
  const ended = async (page) => {
    await waitForStatus(page, 'Not found');
    return (await storedRuns(page))[0].events;
  };
  const [events, whole] = [await ended(await start()), asked()];

  limit = Math.floor(whole.length / 2);
  const first = await start();
  await first.getByRole('region', { name: 'Past runs' }).getByRole('listitem').waitFor();
  const page = await crash(first);
  const calls = (await storedRuns(page))[0].events.flatMap((event) => event.calls ?? []);
  [limit] = [Infinity, asked()];
  await button(page, 'Continue it').click();
  expect(await ended(page)).toEqual(events);
  expect(calls.length).toBeGreaterThan(0);
  expect(asked().length).toBe(whole.length - calls.length);
});
