// Faults of the download, the cache and the GPU, with real WebLLM on the rig's model.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import {
  expectEarlierRunOpens,
  expectFault,
  hurry,
  press,
  searchWorker,
  unhurry,
  withEarlierRun,
} from '../support/faults.ts';
import { fillIn, game24, result, shownFigure, solveWith, waitForStatus } from '../support/page.ts';
import { useSite } from '../support/site.ts';

const site = useSite({ webgpu: true, newTabs: true });
const SHARD = 'params_shard_2.bin';

const rigFile = (name) => readFileSync(`tests/fixtures/rig/${name}`);
const fetched = () =>
  site.requested.splice(0).flatMap((path) => (path.startsWith('/rig/') ? basename(path) : []));
const serve = (name, send) =>
  (site.intercept = ({ url }, response) => url.endsWith(name) && (send(response), true));
const offers = (page) => result(page).locator('.top button').allInnerTexts();

async function visitWithRig(Budget) {
  const page = await withEarlierRun(await site.visit());
  await fillIn(page, {
    ...game24('5 10 12 11'),
    ...site.rigChoice,
    Budget,
  });
  return page;
}

async function agreeTo(page, name) {
  await press(page, name);
  await press(page, 'Download');
}

function overwrite(page, name, text) {
  return page.evaluate(
    async ([url, text]) => (await caches.open('webllm/model')).put(url, new Response(text)),
    [`${site.rig.weights}/resolve/main/${name}`, text],
  );
}

test('a download gets past a blocked and a full cache, and files that fail, stall, are cut or are corrupt', async () => {
  const page = await visitWithRig('2');
  await searchWorker(page).evaluate(() => {
    caches.has = () => Promise.reject(new DOMException('Denied', 'SecurityError'));
  });
  await press(page, 'Solve');
  await expectFault(page, /blocks this site’s storage.*Allow site data/);
  await searchWorker(page).evaluate(() => delete caches.has);

  const devtools = await page.context().newCDPSession(page);
  const { usage } = await devtools.send('Storage.getUsageAndQuota', { origin: site.origin });
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: usage + 1e6 });
  await agreeTo(page, 'Solve');
  await expectFault(page, /storage is full. Delete a model/);
  expect(await offers(page)).toEqual(['Try again']);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin });

  const begin = (response, then) =>
    response.writeHead(200, { 'content-length': rigFile(SHARD).length }).write('half', then);
  for (const [name, send, message] of [
    [
      'model.wasm',
      (response) => response.end('<html>Sign in'),
      /model\.wasm is not a WebAssembly model library/,
    ],
    [SHARD, (response) => response.writeHead(503).end(), /shard_2\.bin answered 503. Try again later/],
    [SHARD, (response) => response.end('short'), /shard_2\.bin has 5 bytes, and should have/],
    [
      SHARD,
      (response) => begin(response, () => setTimeout(() => response.destroy(), 100)),
      /shard_2\.bin was cut off/,
    ],
  ]) {
    serve(name, send);
    await agreeTo(page, 'Try again');
    await expectFault(page, message);
  }
  serve(SHARD, begin);
  await hurry(page);
  await agreeTo(page, 'Try again');
  await expectFault(page, /shard_2\.bin stalled for 60 seconds/);
  await unhurry(page);

  site.intercept = () => false;
  await overwrite(page, 'params_shard_0.bin', 'rotten');
  await agreeTo(page, 'Try again');
  await expectFault(page, /Damaged in the browser’s cache, and now removed: params_shard_0\.bin/);
  // This passes the check, and only WebLLM can find it wanting.
  await overwrite(page, 'tokenizer.json', '{}');
  fetched();
  await agreeTo(page, 'Try again');
  await expectFault(page, /download the model again/);
  expect(fetched().sort()).toEqual(['params_shard_0.bin', SHARD, 'tensor-cache.json']);
  await agreeTo(page, 'Download again');
  await waitForStatus(page, 'Not found');
  await expectEarlierRunOpens(page);
});

test('a search outlives a GPU that is full or lost, and a prompt that overflows is named', async () => {
  const page = await visitWithRig('12');
  const worker = searchWorker(page);
  /** The fault strikes at the next call of that method of a device. */
  const strikeAt = (method, fault) =>
    worker.evaluate(
      ([method, fault]) => {
        const real = GPUDevice.prototype[method];
        GPUDevice.prototype[method] = function (descriptor) {
          GPUDevice.prototype[method] = real;
          self.lastDevice = this;
          if (fault === 'lost') this.destroy();
          return real.call(this, fault === 'too large' ? { ...descriptor, size: 2 ** 40 } : descriptor);
        };
      },
      [method, fault],
    );

  await strikeAt('createBuffer', 'too large');
  await agreeTo(page, 'Solve');
  await expectFault(page, /could not be loaded. The GPU has too little memory.*smaller model/);
  expect(await offers(page)).toEqual(['Try again']);
  fetched();
  await strikeAt('createBuffer', 'lost');
  await press(page, 'Try again');
  await expectFault(page, /could not be loaded. The browser lost the GPU/);

  await press(page, 'Start paused');
  await press(page, 'Step');
  await expect.poll(() => shownFigure(page, 'Model calls')).toBeGreaterThan(0);
  const calls = await shownFigure(page, 'Model calls');
  await strikeAt('createCommandEncoder', 'lost');
  await press(page, 'Resume');
  await expectFault(page, /stopped working. The browser lost the GPU/);
  expect(await offers(page)).toEqual(['Continue']);
  expect(await shownFigure(page, 'Model calls')).toBeGreaterThanOrEqual(calls);
  await strikeAt('createBuffer', 'none');
  await press(page, 'Continue');
  await waitForStatus(page, 'Not found');
  expect(await shownFigure(page, 'Steps')).toBe(12);

  // A device that is lost between runs is replaced without a word.
  await worker.evaluate(() => self.lastDevice.destroy());
  const question = { Task: 'Word problem', Method: 'Direct answer' };
  await solveWith(page, { ...question, Problem: 'How many is 1 2 3? '.repeat(600) });
  await expectFault(page, /does not fit the model's context of 4096 tokens. Shorten the problem/);
  expect(await offers(page)).toEqual([]);
  await solveWith(page, { Problem: 'How many is 1 + 2?', 'Tokens a reply': '4' });
  await expect.poll(() => shownFigure(page, 'Generated tokens')).toBeGreaterThan(0);
  expect(fetched()).toEqual([]);
  await expectEarlierRunOpens(page);
});
