// Python in the built page: when its runtime is fetched, how it is kept, and what its code can reach.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../support/http.ts';
import { useSite } from '../support/site.ts';
import { escapesTo } from '../support/python-escapes.ts';

const site = useSite({ webgpu: false, newTabs: true });
const RUNTIME = /pyodide|python_stdlib|python\.worker|\.py$|sql-wasm|sql\.worker/;
const asset = (start) => readdirSync('dist/assets').find((name) => name.startsWith(start));
const runner = () => asset('python.worker');
const scriptOf = (expression) => JSON.stringify({ imports: [], expression });

/** Gives the scripts to a new runner, one after another, and resolves to all that it reports. */
const reportsOn = (page, scripts, file = runner()) =>
  page.evaluate(
    async ([address, scripts]) => {
      const [worker, reports] = [new Worker(address, { type: 'module' }), []];
      for (const script of scripts)
        await new Promise((resolve, reject) => {
          worker.onerror = () => reject(new Error('The runner did not load.'));
          worker.onmessage = ({ data }) =>
            reports.push(data) && /ended|unavailable/.test(data.type) && resolve();
          worker.postMessage({ script, limits: { seconds: 20, megabytes: 64 } });
        });
      worker.terminate();
      return reports;
    },
    [`assets/${file}`, scripts],
  );

test('its load is reported, and its code reaches no server and survives a full stack', async () => {
  const requests = [];
  const server = await listen((request, response) => response.end(String(requests.push(request.url))));
  onTestFinished(server.close);
  const page = await site.visit();
  const deep = scriptOf('(f := __import__("functools").cache(lambda n: f(n + 1)))(0)');
  const reports = await reportsOn(page, [
    ...escapesTo(server.origin, '/secret'),
    deep,
    scriptOf('str(6 * 7)'),
  ]);
  const endings = reports.flatMap(({ ending }) => ending ?? []);
  expect(endings.pop()).toEqual({ type: 'value', json: '42' });
  expect(new Set(endings.map(({ type }) => type))).toEqual(new Set(['fault']));
  expect(reports.some(({ fraction }) => fraction > 0 && fraction < 1)).toBe(true);
  expect(requests).toEqual([]);
});

test('without its files, it says why it did not load', async () => {
  site.intercept = (request, response) => request.url.endsWith('.zip') && response.writeHead(404).end();
  const reports = await reportsOn(await site.visit(), [scriptOf('"1"')]);
  expect(reports.at(-1).reason).toMatch(/^Python did not load.*404/);
});

// It is last, because it stops the server.
test('it is not in the offline copy, but once used it is kept, also through an update', async () => {
  // The first use comes before the service worker has been installed.
  const held = [];
  site.intercept = (request, response) => request.url.endsWith(asset('runtimes')) && held.push(response);
  const page = await site.visit({ serviceWorkers: 'allow' });
  await expect.poll(() => held.length).toBe(1);
  expect(site.requested.filter((url) => RUNTIME.test(url))).toEqual([]);
  await reportsOn(page, [scriptOf('"1"')]);
  const [script, type] = [
    readFileSync(`dist/assets/${asset('runtimes')}`, 'utf8'),
    { 'content-type': 'text/javascript' },
  ];
  site.intercept = () => false;
  held[0].writeHead(200, type).end(script);
  await page.getByText('App: ready offline').waitFor();

  const newer = {
    'runtimes-newer.js': script.replace(runner(), 'python.worker-newer.js'),
    'python.worker-newer.js': readFileSync(`dist/assets/${runner()}`, 'utf8'),
    'sw.js': readFileSync('dist/sw.js', 'utf8').replaceAll(asset('runtimes'), 'runtimes-newer.js'),
  };
  site.intercept = (request, response) => {
    const text = newer[request.url.split('/').at(-1)];
    return text && response.writeHead(200, type).end(text);
  };
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Update and reload' }).click(),
  ]);
  expect(site.requested.filter((url) => /sql-wasm|sql\.worker/.test(url))).toEqual([]);

  await site.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  const reports = await reportsOn(page, [scriptOf('str(6 * 7)')], 'python.worker-newer.js');
  expect(reports.at(-1).ending).toEqual({ type: 'value', json: '42' });
  await expect(reportsOn(page, [scriptOf('"1"')])).rejects.toThrow('did not load');
});
