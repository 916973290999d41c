// The built page, its worker, WebLLM, WebGPU and IndexedDB, with nothing mocked. The model is the rig's.
import { expect, test } from 'vitest';
import { METHODS } from '../../src/methods/registry.ts';
import { findEntry } from '../../src/models/webllm/catalog.ts';
import { TASKS } from '../../src/tasks/registry.ts';
import { makes24 } from '../support/makes-24.ts';
import { shareOf } from '../support/matrix.ts';
import { FULL_MATRIX } from '../support/matrix.ts';
import {
  button,
  downloaded,
  field,
  fillIn,
  game24,
  inspector,
  pastRuns,
  result,
  shownAnswer,
  shownFigure,
  solveWith,
  storedRuns,
  unfold,
  waitForStatus,
  pageLink,
} from '../support/page.ts';
import { nodesOf, repliesOf } from '../support/scripted-model.ts';
import { useSite } from '../support/site.ts';

const site = useSite({ webgpu: true });

const downloads = () => site.requested.filter((path) => /\.bin$|model\.wasm$/.test(path));

test('a typed puzzle becomes a verified answer, which is saved and can be run afresh', async () => {
  const page = await site.visit();
  await solveWith(page, { ...game24('[1, 24, 1, 1]'), ...site.rigChoice, Budget: '5000' });
  await expect.poll(() => page.getByRole('dialog').innerText()).toMatch(/about 8\d kB/);
  expect(downloads()).toEqual([]);
  await button(page, 'Download').click();
  await waitForStatus(page, 'Verified');
  const answer = await shownAnswer(page);
  expect(makes24('1 1 1 24', answer)).toBe(true);

  await page.getByText(/On the fast path[^]*very roughly \d+ (s|min)/).waitFor();
  const [run] = await storedRuns(page);
  expect(run.spent.computedPromptTokens).toBeLessThan(run.spent.promptTokens / 5);
  expect(run.notes).toEqual([]);
  expect(nodesOf(run).filter((node) => node.rejected)).toEqual([]);
  expect(run.spent.generatedTokens).toBeGreaterThan(run.spent.steps);
  const values = repliesOf(run, 'value');
  expect(new Set(values.map(({ result }) => result.value)).size).toBeGreaterThan(5);
  for (const { cost, calls, result } of values) {
    expect(cost).toMatchObject({ calls: 1, generatedTokens: 1 });
    expect(calls[0].probabilities.No).toBeCloseTo(1 - result.value);
  }
  await page.getByRole('treeitem').nth(1).click();
  await expect
    .poll(() => inspector(page).innerText())
    .toMatch(/Numbers: 1 1 1 24[^]*Yes \d+\.\d%, No \d+\.\d%/);

  await page.reload();
  site.requested.length = 0;
  await button(page, 'Solve').click();
  await result(page).getByText('Saved run').waitFor();
  expect(await shownAnswer(page)).toBe(answer);
  expect(site.requested.filter((path) => /worker|engine|rig/.test(path))).toEqual([]);

  await button(page, 'Run afresh').click();
  await result(page).getByText('Saved run').waitFor({ state: 'hidden' });
  await waitForStatus(page, 'Verified');
  expect(downloads()).toEqual([]);
  const runs = await storedRuns(page);
  expect(runs).toHaveLength(2);
  // Batches add up in another order from run to run, so values agree only to rounding.
  expect(nodesOf(runs[1])).toEqual(nodesOf(runs[0]));
});

test('with the fast path switched off, the page says so, and the public API solves the puzzle', async () => {
  const page = await site.visit();
  const twoNumbers = { Task: 'Game of 24', [TASKS.game24.options.count.label]: '2', Problem: '4 6' };
  await fillIn(page, {
    ...(FULL_MATRIX ? game24('1 1 1 24') : twoNumbers),
    ...site.rigChoice,
    Budget: '5000',
  });
  await unfold(page, 'More settings');
  await field(page, 'Fast path').uncheck();
  await button(page, 'Solve').click();
  await button(page, 'Download').click();
  await waitForStatus(page, 'Verified');
  await page.getByText(/public API, which is slower. The fast path is switched off/).waitFor();
  const [run] = await storedRuns(page);
  expect([run.spent.computedPromptTokens, run.notes]).toEqual([run.spent.promptTokens, []]);
});

test('the speed panel times one search both ways, and exports the result', async () => {
  const page = await site.visit();
  await pageLink(page, 'Speed').click();
  await button(page, 'Time it both ways').click();
  await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/runs on your GPU/);
  await fillIn(page, { ...game24('5 10 12 11'), ...site.rigChoice, Budget: '5000' });
  await button(page, 'Time it both ways').click();
  await button(page, 'Download').click();
  await page.getByRole('heading', { name: 'Timing: Fast path' }).waitFor();
  await button(page, 'Cancel').click();
  const loadedModel = page.getByRole('region', { name: 'Loaded model' });
  await loadedModel.getByText('Prefill').waitFor();
  expect(await loadedModel.innerText()).not.toContain('Batch size so far');

  await fillIn(page, { Budget: '14' });
  await button(page, 'Time it both ways').click();
  const { adapter, engine, paths } = JSON.parse(await downloaded(page, 'Export'));
  const [fast, plain] = paths;
  expect([adapter.name, engine.path]).toEqual([expect.stringMatching(/swiftshader/i), 'fast']);
  expect([fast.promptTokens, fast.distinctPromptTokens]).toEqual([
    plain.promptTokens,
    plain.distinctPromptTokens,
  ]);
  expect(fast.computedPromptTokens).toBeLessThan(1.1 * fast.distinctPromptTokens);
  expect(fast.passes).toBeLessThan(plain.passes / 2);
  const facts = await loadedModel.innerText();
  expect(facts).toMatch(/Prefill\s+[\d,.]+ tokens/);
  expect(facts).not.toContain('Batch size so far');
});

test('every method runs on WebLLM, and the engine serves the next run after one is stopped mid-reply', async () => {
  const page = await site.visit();
  const problems = [game24('5 10 12 11'), { Task: 'Chain arithmetic', Problem: '47 + 38, * 2' }];
  await fillIn(page, site.rigChoice);
  let count = 0;
  for (const [turn, problem] of problems.entries()) {
    await fillIn(page, { ...problem, Budget: '4' });
    for (const { label } of shareOf(Object.values(METHODS), turn, problems.length)) {
      await solveWith(page, { Method: label, 'Tokens a reply': '4' });
      if (count++ === 0) await button(page, 'Download').click();
      await expect.poll(async () => (await storedRuns(page)).length, { timeout: 120_000 }).toBe(count);
      await waitForStatus(page, 'Not found');
    }
  }
  const wrote = (await storedRuns(page)).filter(({ spent }) => spent.generatedTokens > 0);
  expect(wrote).toHaveLength(count);
  expect(new Set(wrote.map(({ settings }) => settings.method))).toEqual(new Set(Object.keys(METHODS)));

  await solveWith(page, { ...game24(), Method: 'Self-consistency', Budget: '500', 'Tokens a reply': '100' });
  await button(page, 'Stop').click();
  await waitForStatus(page, 'Stopped');

  await solveWith(page, { Method: 'Chain of thought', Budget: '40', 'Counted in': 'generated tokens' });
  await waitForStatus(page, 'Not found');
  expect(await shownFigure(page, 'Generated tokens')).toBe(40);
  expect(await page.getByRole('treeitem', { name: /rejected/ }).count()).toBeGreaterThan(0);
});

test('a second WebLLM model can give the values, and needs its own consent', async () => {
  const page = await site.visit();
  await solveWith(page, {
    ...game24('5 10 12 11'),
    ...site.rigChoice,
    Budget: '3',
    Method: 'LATS',
    Evaluator: 'My own, from a URL',
    'Evaluator’s weights address': site.rig.weights,
    'Evaluator’s library address': `${site.rig.library}?evaluator`,
  });
  await button(page, 'Download').click();
  await button(page, 'Download').click();
  await waitForStatus(page, 'Not found');
  const [run] = await storedRuns(page);
  expect(repliesOf(run, 'value').map(({ cost }) => cost.generatedTokens)).toEqual([1, 1, 1]);
  expect(site.requested.filter((path) => path.endsWith('?evaluator'))).toHaveLength(1);
});

test('a download shows progress, is cancelled, goes on from its shards, is no consent to another library, and is deleted', async () => {
  const held = [];
  site.intercept = (request, response) => request.url.endsWith('shard_2.bin') && held.push(response);
  const page = await site.visit();
  await solveWith(page, { ...game24(), ...site.rigChoice, Budget: '3' });
  await button(page, 'Download').click();
  await page.getByRole('heading', { name: 'Downloading the model' }).waitFor();
  await expect.poll(() => page.getByRole('progressbar').evaluate(({ value }) => value)).toBeGreaterThan(0);
  await button(page, 'Cancel').click();
  await expect.poll(() => held[0].destroyed).toBe(true);
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await pastRuns(page).count()).toBe(0);
  expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY');

  site.intercept = () => false;
  site.requested.length = 0;
  await button(page, 'Solve').click();
  await button(page, 'Download').click();
  await waitForStatus(page, 'Not found');
  expect(downloads()).toContain('/rig/resolve/main/params_shard_2.bin');
  expect(downloads().length).toBeLessThan(3);

  await solveWith(page, { 'Library address': `${site.rig.library}?other` });
  await page.getByRole('dialog').waitFor();
  expect(site.requested.filter((path) => path.endsWith('?other'))).toEqual([]);

  await button(page, 'Not now').click();
  await pageLink(page, 'Models').click();
  const own = page.getByRole('group', { name: /\/rig$/ });
  await own.getByText('Stored, 2 MB').waitFor();
  await button(own, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await own.waitFor({ state: 'detached' });
});

test('a listed model shows its size, waits for consent, and is fetched in f32 without shader-f16', async () => {
  const page = await site.visit();
  const outside = [];
  await page.context().route(/^https:/, (route) => {
    outside.push(route.request().url());
    return route.fulfill({ status: 404, headers: { 'access-control-allow-origin': '*' } });
  });
  await fillIn(page, { ...game24(), Model: 'Qwen3 0.6B (351 MB)' });
  await page.getByText(/Runs on your GPU in f32/).waitFor();
  await button(page, 'Solve').click();
  await expect.poll(() => page.getByRole('dialog').innerText()).toMatch(/Qwen3 0.6B[^]*351 MB/);
  await button(page, 'Not now').click();
  await button(page, 'Solve').click();
  await page.getByRole('dialog').waitFor();
  expect(outside).toEqual([]);

  await button(page, 'Download').click();
  await waitForStatus(page, 'Failed');
  expect(outside[0]).toContain('Qwen3-0.6B-q4f32_1-MLC');
  expect(await page.getByRole('alert').innerText()).toMatch(/could not be loaded/);
});

test('a task that needs a real model starts on the recommended one, and one click brings it back', async () => {
  // A software adapter is given the smallest.
  const model = 'Qwen3-0.6B';
  const page = await site.visit();
  await fillIn(page, { Task: TASKS.code.label });
  await page.getByText('Recommended for this task').waitFor();
  expect(await field(page, 'Model').inputValue()).toBe(model);
  await fillIn(page, { Model: 'On a server' });
  await button(page, `Use ${findEntry(model).label}`).click();
  expect(await field(page, 'Model').inputValue()).toBe(model);
});

test('wrong addresses for a model of one’s own get messages that name them', async () => {
  const page = await site.visit();
  await solveWith(page, { ...site.rigChoice, 'Weights address': `${site.origin}/nowhere` });
  await expect
    .poll(() => page.getByRole('alert').innerText())
    .toMatch(/nowhere.*tensor-cache\.json answered 404/);

  await fillIn(page, site.rigChoice);
  await solveWith(page, { 'Library address': site.rig.library.replace('model.wasm', 'tokenizer.json') });
  await button(page, 'Download').click();
  await waitForStatus(page, 'Failed');
  expect(await page.getByRole('alert').innerText()).toMatch(
    /tokenizer\.json is not a WebAssembly model library/,
  );
});

test('the Speed page times the built-in model on both paths, with nothing to download', async () => {
  const page = await site.visit({ at: '#/speed', untouched: true });
  await fillIn(page, { Budget: '2' });
  await button(page, 'Time it both ways').click();
  await page.getByText(/The fast path ran at [\d.]+ times the speed/).waitFor();
  await page.getByText(/cannot chat, through WebLLM/).waitFor();
  await page.getByText('its self-check passed').waitFor();
});
