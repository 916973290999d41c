// The fast path on real WebLLM and WebGPU, held against the plain one. The model is the rig's.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openInBrowser } from '../../bench/in-browser.ts';
import manifest from '../../package.json' with { type: 'json' };
import { labelProbabilities } from '../../src/models/text-model.ts';
import { firstOrAll } from '../support/matrix.ts';

let page;
beforeAll(async () => {
  page = await openInBrowser('tests/support/fast-path-page.ts');
});
afterAll(() => page?.close());
const inPage = (name, ...values) => page.call(name, page.source, ...values);

test('WebLLM is pinned to the version whose private parts the seam uses', () => {
  expect(manifest.dependencies['@mlc-ai/web-llm']).toBe('0.2.86');
});

test('logits match the plain path over random forks, decodes and trims, 50 forks deep', async () => {
  const { gap, depth, leakedPages } = await inPage('wander', {
    seed: 1,
    cacheTokens: 4096,
    rounds: 55,
    longest: 400,
  });
  expect(depth).toBeGreaterThanOrEqual(50);
  expect(gap).toBeLessThan(1e-3);
  expect(leakedPages).toBe(0);
});

test.each(firstOrAll([2, 3]))(
  'and in a cache of 96 tokens, which evicts all the time (seed %i)',
  async (seed) => {
    const { gap, evictions, leakedPages } = await inPage('wander', {
      seed,
      cacheTokens: 96,
      rounds: 40,
      longest: 96,
    });
    expect(evictions).toBeGreaterThan(30);
    expect(gap).toBeLessThan(1e-3);
    expect(leakedPages).toBe(0);
  },
);

test('16 rows of 150 tokens after a shared 400 take one pass together, in a cache of 2,960', async () => {
  const shape = { cacheTokens: 2960, rows: 16, promptTokens: 400, replyTokens: 150 };
  const { gap, evictions, lastWidth } = await inPage('writeWide', shape);
  expect([lastWidth, evictions]).toEqual([16, 0]);
  expect(gap).toBeLessThan(1e-3);
});

test('the longer page table takes no memory for pages that are never used', async () => {
  // Keys and values, in 2 layers, of 8 floats each.
  const bytesAToken = 2 * 2 * 8 * 4;
  const [small, large] = [await inPage('cacheBytesFor', 1024), await inPage('cacheBytesFor', 4096)];
  expect(large - small).toBe((4096 - 1024) * bytesAToken);
});

test('a fork that is one token off fails that comparison', async () => {
  const { gap } = await inPage('wander', {
    seed: 1,
    cacheTokens: 4096,
    rounds: 4,
    longest: 400,
    faulty: true,
  });
  expect(gap).toBeGreaterThan(0.1);
});

test('prompts, greedy replies, masks and label probabilities mean the same on both paths', async () => {
  const chat = (question) => [
    { role: 'system', content: 'Mind the $& signs.' },
    { role: 'user', content: '2 12' },
    { role: 'assistant', content: 'Yes' },
    { role: 'user', content: question },
  ];
  const kinds = [
    { maxTokens: 8, temperature: 0 },
    { maxTokens: 1, temperature: 1, choices: ['Yes', 'No'], readFirstToken: true },
    { maxTokens: 9, temperature: 1, choices: ['1', '10', '1 + 2'] },
  ];
  const requests = ['3 8', '3 9 é'].flatMap((question) =>
    kinds.map((kind) => ({ ...kind, messages: chat(question), seed: 7e8 })),
  );
  const { quick, plain } = await inPage('onBothPaths', requests);
  for (const [index, { choices, readFirstToken }] of requests.entries()) {
    const [ours, theirs] = [quick[index], plain[index]];
    expect(ours.usage.promptTokens).toBe(theirs.usage.promptTokens);
    const yes = ({ firstTokens }) => labelProbabilities(firstTokens, choices).Yes;
    if (readFirstToken) expect(yes(ours)).toBeCloseTo(yes(theirs), 3);
    else if (choices) expect(choices).toContain(ours.text);
    else
      expect(ours).toMatchObject({
        text: theirs.text,
        cutOff: true,
        usage: { generatedTokens: theirs.usage.generatedTokens },
      });
  }
  const computed = quick.reduce((sum, { usage }) => sum + usage.computedPromptTokens, 0);
  expect(computed).toBeLessThan(1.5 * plain[0].usage.promptTokens);
});

const SHORT = { messages: [{ role: 'user', content: '3 8' }], maxTokens: 8, temperature: 1, seed: 7e8 };

test('on both paths a reply shows as it grows, and watching does not change it', async () => {
  const results = await inPage('watchBothPaths', [SHORT, { ...SHORT, choices: ['1 + 2', '1 + 3'] }]);
  for (const { plain, watched, shown } of results) {
    expect(watched).toEqual(plain);
    expect(shown.at(-1)).toBe(plain.text);
    expect(shown[0].length).toBeLessThan(plain.text.length);
    expect(shown.filter((text) => !plain.text.startsWith(text))).toEqual([]);
  }
});

test('on the public API, a reply ends at the line that makes it whole, and the next is unharmed', async () => {
  // The rig's model writes lines only under a mask.
  const request = { ...SHORT, maxTokens: 20, choices: ['1\n2 3 4 5'] };
  const [full, ended, next] = await inPage('endEarlyInPublic', request);
  expect(ended).toEqual({ text: '1\n', cutOff: false, usage: { ...full.usage, generatedTokens: 2 } });
  expect(next).toEqual(full);
});

test('on the public API, a stop keeps the rest of a long prompt from the GPU', async () => {
  const { ending, passes, before, after } = await inPage('stopLongPrompt', SHORT);
  expect([ending, passes, after]).toEqual(['AbortError', 1, before]);
});

test.each([0.7, 2])('draws on the GPU follow the softmax at temperature %d', async (temperature) => {
  const counts = await inPage('drawMany', temperature, 4000);
  const rare = counts.filter(({ expected }) => expected < 20);
  const sum = (key) => rare.reduce((total, count) => total + count[key], 0);
  const groups = [
    ...counts.filter((count) => !rare.includes(count)),
    { expected: sum('expected'), drawn: sum('drawn') },
  ];
  expect(groups.length).toBeGreaterThan(3);
  for (const { expected, drawn } of groups)
    expect(Math.abs(drawn - expected)).toBeLessThan(4 * Math.sqrt(expected));
});

test('the GPU picks out the likeliest tokens, with their logits', async () => {
  const { expected, read } = await inPage('readLikeliest', 4);
  expect(read).toEqual([
    ...expected.map(([token]) => token),
    ...expected.map(([, logit]) => expect.closeTo(logit, 2)),
  ]);
});

test('fifty searches, some cancelled mid-batch, leave no sequences or GPU buffers behind', async () => {
  const { statuses, buffers, full, emptied } = await inPage('fiftySearches');
  expect(statuses).toEqual(statuses.map((_, seed) => (seed % 4 === 0 ? 'cancelled' : 'not-found')));
  expect(full.fast.evictions).toBeGreaterThan(0);
  expect(full.work.largestBatch).toBeGreaterThan(1);
  expect(buffers.at(-1)).toBe(buffers[12]);
  expect(emptied.fast).toMatchObject({ cachedSequences: 0, cacheTokensUsed: 0 });
});

test.each([
  [{}, 'fast', 4096],
  [{ cacheTokens: 128 }, 'fast', 128],
  [{ fastPath: false }, 'public', 4096],
])(
  'with %j, a prompt that is too long gets a clear error, and the model goes on',
  async (options, path, limit) => {
    const { errors, report } = await inPage('tooLongThenShort', options);
    expect(errors).toEqual([
      expect.stringMatching(`prompt of \\d+ tokens does not fit .* ${limit} tokens`),
      null,
    ]);
    expect(report.path).toBe(path);
  },
);

test('when the self-check fails, the public API takes over and says why', async () => {
  expect(await inPage('withFaultyFork')).toMatchObject({
    status: 'not-found',
    report: { path: 'public', reason: expect.stringMatching(/self-check failed.* off by \d/) },
  });
});

test('a model that cannot fork is told from one that can', async () => {
  const reasons = [/recurrent/, /sliding window/, /no batch functions/].map((reason) =>
    expect.stringMatching(reason),
  );
  expect(await inPage('obstacles')).toEqual([null, ...reasons]);
});
