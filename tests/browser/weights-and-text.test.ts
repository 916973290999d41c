// What real WebLLM makes of the built-in model's weights, and of the text that it is given.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openInBrowser } from '../../bench/in-browser.ts';

const REFERENCE = JSON.parse(readFileSync('tests/fixtures/built-in-logits.json', 'utf8'));

let page;
beforeAll(async () => {
  page = await openInBrowser('tests/support/webllm-page.ts');
});
afterAll(() => page?.close());

test('the built-in model’s tokens and logits are PyTorch’s, on both paths', async () => {
  const results = await page.call(
    'builtInLogits',
    REFERENCE.map(({ prompt }) => prompt),
  );
  for (const [index, { tokens, logits }] of REFERENCE.entries()) {
    const gap = (ours) => Math.max(...logits.map((logit, token) => Math.abs(logit - ours[token])));
    expect(results[index].tokens).toEqual(tokens);
    expect(gap(results[index].plain)).toBeLessThan(0.005);
    expect(gap(results[index].fast)).toBeLessThan(0.005);
  }
});

test('a greedy search has the same steps and values on the CPU and on both paths', async () => {
  const request = {
    task: 'game24',
    problem: '4 9 10 13',
    options: { temperature: 0, firstRuns: 1 },
    budget: { steps: 3 },
  };
  const { calls } = await page.call('builtInSearch', {}, request);
  const alike = calls.map(({ question, reply, probabilities }) =>
    probabilities
      ? { question, probabilities: { Yes: expect.closeTo(probabilities.Yes, 2) } }
      : { question, reply },
  );
  expect(calls.filter(({ probabilities }) => probabilities)).not.toEqual([]);
  for (const [fastPath, path] of [
    [true, 'fast'],
    [false, 'public'],
  ]) {
    const search = await page.call('builtInSearch', { engine: 'webllm', fastPath }, request);
    expect(search).toMatchObject({ error: undefined, path, calls: alike });
  }
});

const TRAPS = ['$$', "$'", '$`', '$&', '$1', '$<a>', '$', '\\', '\n', 'é😀', ' '];
const PLACEHOLDERS = ['system', 'user', 'assistant', 'tool'].map((role) => `{${role}_message}`);
const TEXTS = [
  "return '$' + n",
  [...TRAPS, ...PLACEHOLDERS, '{function_string}'].join(''),
  ...fc.sample(fc.string({ unit: fc.constantFrom(...TRAPS, '{function_string}'), minLength: 3 }), {
    seed: 1,
    numRuns: 4,
  }),
];
const turn = (role, text) => `<|im_start|>${role}\n${text}<|im_end|>\n`;

test.each([true, false])('any text reaches the tokenizer as written (fast path: %s)', async (fastPath) => {
  const roles = ['system', 'user', 'assistant', 'user'];
  const requests = TEXTS.map((content) => ({ messages: roles.map((role) => ({ role, content })) }));
  const inputs = await page.call('tokenizerInput', page.source, requests, { fastPath });
  for (const [index, text] of TEXTS.entries())
    expect(inputs[index]).toEqual(expect.arrayContaining(roles.map((role) => turn(role, text))));
  expect(inputs.flat().join('')).not.toContain('<think>');
});

test.each([true, false])('a thinking block is closed unless asked for (fast path: %s)', async (fastPath) => {
  const requests = [false, true].map((think) => ({ think, messages: [{ role: 'user', content: 'Hm?' }] }));
  const inputs = await page.call('tokenizerInput', page.source, requests, { fastPath, thinks: true });
  expect(inputs.map((texts) => texts.at(-1))).toEqual([
    '<|im_start|>assistant\n<think>\n\n</think>\n\n',
    '<|im_start|>assistant\n<think>\n',
  ]);
});

test('a model with no thinking mode says so', async () => {
  expect(await page.call('thinkingError', page.source)).toMatch(/no thinking mode/);
});
