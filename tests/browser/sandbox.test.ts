// The sandbox's worker and wasm must be found however the code is served.
import { readdirSync } from 'node:fs';
import { createServer } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ENGINE, LOCALES, outcomeOf, WEB } from '../support/like-node.ts';
import { completion, mockEndpoint } from '../support/mock-endpoint.ts';
import { fillIn, result, solveWith, waitForStatus } from '../support/page.ts';
import { useSite } from '../support/site.ts';

async function devServer() {
  const server = await createServer({
    cacheDir: '.cache/sandbox/deps',
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  onTestFinished(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

describe('the page', () => {
  const site = useSite({ webgpu: false, newTabs: true });
  const RIGHT = 'return text.replace(/(.)\\1+/g, (run, first) => first + run.length)';

  /** Solves the first example, with a model that runs away in each manner before it is right. */
  async function solveExample(page) {
    const bodies = [
      'for (;;);',
      'for (const kept = []; ; ) kept.push(Array(1e6).fill(0))',
      'return 1 + squeeze(text)',
      RIGHT,
    ];
    const server = await mockEndpoint(() =>
      completion(`function squeeze(text) { ${bodies.shift() ?? RIGHT} }`),
    );
    onTestFinished(server.close);
    await fillIn(page, { Task: 'JavaScript function', Model: 'On a server' });
    await solveWith(page, { 'Server address': server.origin, Method: 'Deeper' });
  }

  test('built, under a sub-path, it fetches QuickJS only when code is checked', async () => {
    const page = await site.visit();
    const fetched = () => site.requested.filter((url) => /sandbox|\.wasm/.test(url));
    await solveWith(page, { Task: 'Game of 24', Problem: '4 6 1 1', Model: 'Blind search, no model' });
    await waitForStatus(page, 'Verified');
    expect(fetched()).toEqual([]);
    await solveExample(page);
    await result(page).getByText(RIGHT).first().waitFor();
    await waitForStatus(page, 'Verified');
    expect(fetched()).not.toEqual([]);
  });

  test('built, it gives the results of the browser itself', async () => {
    const page = await site.visit({ locale: 'en-US', timezoneId: 'UTC' });
    const expressions = [...LOCALES, ...WEB, ...ENGINE];
    const script = `Promise.all([${expressions.map(outcomeOf)}])`;
    const file = readdirSync('dist/assets').find((name) => name.startsWith('sandbox.worker'));
    const ending = await page.evaluate(
      ([address, job]) =>
        new Promise((resolve) => {
          const worker = new Worker(address, { type: 'module' });
          worker.onmessage = ({ data }) => data.type !== 'started' && resolve(data.ending ?? data);
          worker.postMessage(job);
        }),
      [`assets/${file}`, { script, limits: { seconds: 1, megabytes: 64 } }],
    );
    expect(ending).toMatchObject({ type: 'value' });
    const named = (values) => Object.fromEntries(values.map((value, at) => [expressions[at], value]));
    expect(named(JSON.parse(ending.json))).toEqual(named(await page.evaluate(script)));
  });

  test('without its wasm, the run fails and says why', async () => {
    site.intercept = (request, response) => request.url.endsWith('.wasm') && response.writeHead(404).end();
    const page = await site.visit();
    await solveExample(page);
    await result(page).getByText('The sandbox could not start').waitFor();
  });

  test('under npm start', async () => {
    const page = await site.visit();
    await page.goto(`${await devServer()}#/solve`);
    await solveExample(page);
    await result(page).getByText(RIGHT).first().waitFor();
    await waitForStatus(page, 'Verified');
  });
});
