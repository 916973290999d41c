// The built worker must find SQLite's worker and wasm under a sub-path, and only when a query needs them.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useSite } from '../support/site.ts';

const site = useSite({ webgpu: false, newTabs: true });

test('the worker queries a loaded file, also after a query that had to be ended', async () => {
  const page = await site.visit({ serviceWorkers: 'block' });
  const fetched = () => site.requested.filter((url) => url.includes('sql-wasm'));
  const script = readdirSync('dist/assets').find((name) => name.startsWith('search.worker'));
  await page.evaluate(readFileSync('node_modules/comlink/dist/umd/comlink.js', 'utf8'));
  const problem = await page.evaluate(async (address) => {
    window.api = window.Comlink.wrap(new Worker(address, { type: 'module' }));
    const { line } = await window.api.tables.loadFile('sql', new File(['n\n"7,169"\n1'], 'sums.csv'));
    return `Files:\n${line}`;
  }, `assets/${script}`);
  expect(fetched()).toEqual([]);

  const settings = { task: 'sql', problem, taskOptions: { seconds: 0.5 } };
  const query = (sql) => page.evaluate((given) => window.api.tables.query(...given), [settings, sql]);
  const endless = 'WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) SELECT max(x) FROM c';
  expect(await query(endless)).toEqual({ error: 'It ran for more than 0.5 s.' });
  expect(await query('SELECT sum(n) AS n FROM sums')).toEqual({ columns: ['n'], rows: [[7170]] });
  expect(fetched()).not.toEqual([]);
});
