// The Models page. The listed models' hosts are mocked, with the rig's files.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listedFiles } from '../../src/models/webllm/catalog.ts';
import { completion, heldBack } from '../support/mock-endpoint.ts';
import {
  button,
  expectSound,
  field,
  fillIn,
  game24,
  pageLink,
  result,
  serverModel,
  solveWith,
  storedRuns,
  waitForStatus,
} from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { mouse, testFlow } from '../support/ways.ts';

const RIG = 'tests/fixtures/rig';
const site = useSite({ webgpu: true });

const card = (page, name) => page.getByRole('group', { name });
const chosenModel = (page) => field(page, 'Model').evaluate((select) => select.selectedOptions[0].label);
const isFocusKept = (page) => page.evaluate(() => document.activeElement !== document.body);

/** Answers for every other origin, and returns the addresses asked for. */
async function mockHosts(page, isHeld = () => false) {
  const asked = [];
  await page.context().route(/^https:/, (route) => {
    const url = route.request().url();
    asked.push(url);
    if (isHeld(url)) return undefined;
    const path = join(RIG, url.endsWith('.wasm') ? 'model.wasm' : basename(url));
    return route.fulfill({ path, headers: { 'access-control-allow-origin': '*' } });
  });
  return asked;
}

/** A copy of the rig's folder, also called `rig`. */
function rigCopy(change) {
  const parent = mkdtempSync(join(tmpdir(), 'branchwork-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  cpSync(RIG, join(parent, 'rig'), { recursive: true });
  change((name) => join(parent, 'rig', name));
  return join(parent, 'rig');
}

async function pick(page, name, path, user = mouse) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), user.press(button(page, name))]);
  await chooser.setFiles(path);
}

async function remove(page, model, user = mouse) {
  await user.press(button(model, 'Delete'));
  await user.press(button(page.getByRole('dialog'), 'Delete'));
  await page.getByRole('status').getByText('was deleted').waitFor({ state: 'attached' });
}

function cachedUrls(page) {
  return page.evaluate(async () => {
    const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(lists)).flat().map(({ url }) => url);
  });
}

testFlow(
  site,
  'keyboard, narrow',
  'models are downloaded, added, used and deleted',
  async ({ visit, user }) => {
    const page = await visit('#/models');
    const asked = await mockHosts(page, (url) => url.endsWith('shard_2.bin'));
    const listed = card(page, 'Qwen3 0.6B');
    await expect.poll(() => listed.innerText()).toMatch(/351 MB[^]*1\.9 GB[^]*f32[^]*Apache-2\.0/);
    expect(await page.getByRole('region', { name: 'This device' }).innerText()).toMatch(
      /swiftshader[^]*Storage free\s+About [\d.]+ [MG]B[^]*software/i,
    );
    await user.press(button(listed, 'Download'));
    await page.getByRole('dialog').waitFor();
    expect([asked, site.requested.filter((path) => /engine/.test(path))]).toEqual([[], []]);
    await user.press(button(page.getByRole('dialog'), 'Download'));
    await listed.getByRole('progressbar', { name: 'Downloading the model' }).waitFor();
    await user.press(button(listed, 'Cancel'));
    await listed.getByText('Partly stored').waitFor();
    expect(await isFocusKept(page)).toBe(true);

    asked.length = 0;
    await pick(
      page,
      'From a folder',
      rigCopy((path) => rmSync(path('model.wasm'))),
      user,
    );
    await pick(page, 'Pick the library', join(RIG, 'model.wasm'), user);
    await card(page, /^rig/).getByText('Stored, 2 MB').waitFor();
    await expectSound(page);
    await user.press(button(card(page, /^rig/), 'Use'));
    await expect.poll(() => chosenModel(page)).toMatch(/^rig \(\w{6}\)$/);
    expect(await field(page, 'Model').innerText()).toContain('Qwen3 0.6B (partly stored)');

    await user.press(pageLink(page, 'Models'));
    await remove(page, card(page, /^rig/), user);
    await remove(page, listed, user);
    await expect.poll(() => cachedUrls(page)).toEqual([]);
    expect([await card(page, /^rig/).count(), await isFocusKept(page), asked]).toEqual([0, true, []]);
  },
);

test('a folder’s model outlasts a reload and searches with no request, apart from its namesake', async () => {
  const page = await site.visit({ at: '#/models' });
  const asked = await mockHosts(page);
  await pick(
    page,
    'From a folder',
    rigCopy((path) => writeFileSync(path('params_shard_1.bin'), 'cut')),
  );
  await page.getByRole('alert').getByText('"params_shard_1.bin" is damaged').waitFor();
  expect(await cachedUrls(page)).toEqual([]);
  const otherWeights = readFileSync(join(RIG, 'params_shard_0.bin'));
  const namesake = rigCopy((path) => writeFileSync(path('params_shard_2.bin'), otherWeights));
  const rigs = card(page, /^rig/);
  for (const [folder, count] of [
    [RIG, 1],
    [RIG, 1],
    [namesake, 2],
  ]) {
    await pick(page, 'From a folder', folder);
    await page.getByText('was added.').waitFor({ state: 'attached' });
    await rigs.nth(count - 1).waitFor();
    await button(page, 'From a folder').waitFor();
  }
  await page.reload();
  await expect.poll(() => rigs.count()).toBe(2);
  const [first, second] = await rigs.getByRole('heading').allInnerTexts();

  await button(card(page, first), 'Use').click();
  await solveWith(page, { ...game24('5 10 12 11'), Budget: '3', 'Counted in': 'steps' });
  await waitForStatus(page, 'Not found');
  expect(await result(page).innerText()).toContain(first);
  const [run] = await storedRuns(page);
  expect(run.spent.generatedTokens).toBeGreaterThan(3);

  // The namesake gets no saved run, and with a file evicted it is refused rather than fetched.
  // It is chosen first, since its label changes once the page notices the loss.
  await fillIn(page, { Model: second });
  await page.evaluate(async (theirs) => {
    const cache = await caches.open('webllm/model');
    await cache.delete(
      (await cache.keys()).find(({ url }) => !url.startsWith(theirs) && url.endsWith('.bin')),
    );
  }, run.settings.model.model);
  await button(page, 'Solve').click();
  await page.getByRole('alert').getByText(`does not hold all of ${second}`).waitFor();
  await pageLink(page, 'Models').click();
  await remove(page, card(page, second));
  await card(page, first).getByText('Stored, 2 MB').waitFor();
  expect([asked, site.requested.filter((path) => path.startsWith('/rig'))]).toEqual([[], []]);
});

test('a deletion spares a shared library and other sites’ files, and waits for a running search', async () => {
  const page = await site.visit({ at: '#/models' });
  const asked = await mockHosts(page);
  const [coder, sibling] = [card(page, 'Qwen2.5 Coder 1.5B'), card(page, 'Qwen2.5-1.5B-Instruct')];
  await button(coder, 'Download').click();
  await button(page.getByRole('dialog'), 'Download').click();
  await button(coder, 'Use').waitFor();
  await coder.getByText('Stored, 2 MB').waitFor();

  const { folder, library } = listedFiles('Qwen2.5-1.5B-Instruct-q4f32_1-MLC');
  const [siblings, foreign] = [`${folder}tokenizer.json`, 'https://example.org/resolve/main/tokenizer.json'];
  await page.evaluate(
    async (urls) => {
      for (const url of urls) await (await caches.open('webllm/model')).put(url, new Response('{}'));
    },
    [siblings, foreign],
  );

  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { choice } = await serverModel(() => heldBack(completion('Let me see now'), 2, released));
  await button(card(page, 'A server'), 'Use').click();
  await solveWith(page, { ...game24(), ...choice, Method: 'Chain of thought' });
  await waitForStatus(page, 'Searching');
  await pageLink(page, 'Models').click();
  await page.getByText('A search is under way').waitFor();
  expect(await button(coder, 'Delete').isDisabled()).toBe(true);
  release();

  asked.length = 0;
  await remove(page, coder);
  expect((await cachedUrls(page)).sort()).toEqual([siblings, foreign, library].sort());
  await remove(page, sibling);
  await expect.poll(() => cachedUrls(page)).toEqual([foreign]);
  expect(asked).toEqual([]);
});

test('without WebGPU the form has a notice, which leads to what can still be done', async () => {
  const page = await site.visit({ at: '' });
  await page.evaluate(() => {
    delete Navigator.prototype.gpu;
    navigator.storage.estimate = async () => ({ usage: 50e6, quota: 500e6 });
  });
  await pageLink(page, 'Solve').click();
  await page.getByRole('link', { name: 'About models' }).click();
  await page.getByText(/WebGPU is not available here[^]*You can still use the built-in model/).waitFor();
  expect(await button(page, 'Download').count()).toBe(0);
  expect(await card(page, 'Qwen3 1.7B').innerText()).toContain('about 534 MB more storage');
  expect(await card(page, 'Qwen3 0.6B').innerText()).not.toContain('storage');
  await expectSound(page);
  await button(card(page, 'The blind search'), 'Use').click();
  await expect.poll(() => chosenModel(page)).toBe('Blind search, no model');
  expect(await field(page, 'Task').inputValue()).toBe('game24');
  await button(page, 'Use the built-in model').click();
  await expect.poll(() => chosenModel(page)).toBe('Built-in puzzle specialist');
});

test('any of WebLLM’s models can be found, downloaded and chosen', async () => {
  const page = await site.visit({ at: '#/models' });
  await mockHosts(page);
  await page.getByRole('searchbox').fill('smollm2 1.7b');
  await page.getByText('1 found.').waitFor();
  const found = card(page, 'SmolLM2-1.7B-Instruct');
  await button(found, 'Download').click();
  await page.getByRole('dialog').getByText('up to').waitFor();
  await button(page.getByRole('dialog'), 'Download').click();
  await button(found, 'Use').click();
  await expect.poll(() => chosenModel(page)).toBe('SmolLM2-1.7B-Instruct (stored)');
});

test('a back end whose code cannot be fetched says so, on Models and on Solve', async () => {
  site.intercept = (request, response) =>
    /\/(?:storage|model)-[\w-]+\.js$/.test(request.url) && response.writeHead(503).end();
  const page = await site.visit({ at: '#/models' });
  await page.getByRole('alert').getByText('could not be fetched').waitFor();
  await pageLink(page, 'Solve').click();
  await button(page, 'Solve').click();
  await page.getByRole('alert').getByText('could not be fetched').waitFor();
});
