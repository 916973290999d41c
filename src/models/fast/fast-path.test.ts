// The planning of passes, over a runtime that refuses whatever would abort the real one.
import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { deriveSeed } from '../../search/random.ts';
import { BatchSizes } from './batch-sizes.ts';
import { measureDevice } from './device-speed.ts';
import { FastPath } from './fast-path.ts';
import { likeliestOf } from './sampling.ts';

const PAGE = 16;
const STOP = 0;
const codes = (text) => [...text].map((character) => character.codePointAt(0));
const vocabulary = {
  encodeChat: (messages) => codes(messages.map(({ content }) => content).join('')),
  encode: codes,
  decode: (tokens) => String.fromCodePoint(...tokens),
  stopTokens: [STOP],
  stopStrings: ['zz'],
  contextTokens: 1000,
};

/** Its logits are a hash of the whole sequence, so any token out of place changes the reply. Greedy text never ends. */
function strictRuntime(pages, { tablePages = pages, maxRows = 4, maxPassTokens = 24 } = {}) {
  const sequences = new Map();
  let used = 0;
  const freePages = () => pages - used;
  const release = (id) => sequences.get(id)?.held.forEach((page) => --page.users === 0 && used--);
  const put = (id, tokens, shared) => {
    const held = Array.from(
      { length: Math.ceil(tokens.length / PAGE) },
      (_, page) => shared[page] ?? { users: 0 },
    );
    for (const page of held) if (page.users++ === 0) used++;
    release(id);
    sequences.set(id, { tokens, held });
    if (freePages() < 0) throw new Error('out of pages');
  };
  const fork = (parent, child, length) => {
    const { tokens, held } = sequences.get(parent);
    if (length > tokens.length) throw new Error('fork past the end');
    put(child, tokens.slice(0, length), held.slice(0, Math.floor(length / PAGE)));
  };
  const answer = (hash, probe) =>
    probe.tokens?.map((token) => (deriveSeed(hash, token) % 1000) / 300) ??
    (probe.likeliest &&
      likeliestOf(
        codes('abcdefgh').map((token) => [token, deriveSeed(hash, token) % 1000]),
        probe.likeliest,
      )) ?? [codes('\0abcdefghijklmnz')[probe.temperature === 0 ? 1 : deriveSeed(hash, probe.seed) % 16]];
  return {
    ...{ pages, tablePages, maxRows, maxPassTokens, freePages, fork, sequences, passes: [] },
    add: (id) => put(id, [], []),
    trim: (id, count) => fork(id, id, sequences.get(id).tokens.length - count),
    remove: (id) => (release(id), expect(sequences.delete(id)).toBe(true)),
    async forward(rows) {
      this.passes.push(rows.map(({ tokens }) => vocabulary.decode(tokens)));
      for (const { sequence, tokens } of rows)
        put(sequence, [...sequences.get(sequence).tokens, ...tokens], sequences.get(sequence).held);
      const listed = rows.flatMap(({ sequence }) => sequences.get(sequence).held).length;
      if (
        listed > tablePages ||
        rows.length > maxRows ||
        rows.flatMap(({ tokens }) => tokens).length > maxPassTokens
      )
        throw new Error('pass too large');
      return rows.flatMap(({ sequence, probes }) =>
        probes.map((probe) => answer(sequences.get(sequence).tokens.reduce(deriveSeed, 1), probe)),
      );
    },
  };
}

function open(pages = 100, limits) {
  const runtime = strictRuntime(pages, limits);
  const fast = new FastPath(runtime, vocabulary, pLimit(1), () => undefined);
  const ask = ({ prompt, signal = new AbortController().signal, techniques, ...request }) =>
    fast.generate(
      { messages: [{ content: prompt }], maxTokens: 20, temperature: 1, seed: 1, ...request },
      signal,
      techniques,
    );
  return { runtime, fast, ask };
}
const VERDICT = { choices: ['Y', 'N'], readFirstToken: true, maxTokens: 1 };

test('a reply goes on from an opening as if it had written that, and is charged only for the rest', async () => {
  const { ask } = open();
  const request = { prompt: 'x = ', temperature: 0, readTokens: true };
  const whole = await ask({ ...request, maxTokens: 8 });
  const rest = await ask({ ...request, maxTokens: 5, opening: whole.text.slice(0, 3) });
  expect(whole.tokens.map(({ token }) => token).join('')).toBe(whole.text);
  expect(rest).toMatchObject({
    text: whole.text,
    tokens: whole.tokens.slice(3),
    usage: { generatedTokens: 5, promptTokens: 7 },
  });
});

test('batched in a cache of any size, replies are those of each request alone', () => {
  const requests = fc.record({
    prompt: fc
      .array(fc.constantFrom('a', 'b', 'shared start of prompts'), { minLength: 1, maxLength: 2 })
      .map((parts) => parts.join('')),
    seed: fc.nat(3),
    kind: fc.constantFrom({}, { maxTokens: 2 }, VERDICT, { choices: ['1', '10', '1 + 2', '3 + 4'] }),
  });
  const property = async (list, pages, longer) => {
    const [together, alone] = [open(pages, { tablePages: pages + longer }), open(pages)];
    const techniques = { sharing: false, skipping: false, batching: false };
    const replies = async ({ ask }, more) =>
      (await Promise.all(list.map(({ kind, ...request }) => ask({ ...request, ...kind, ...more })))).map(
        (reply) => ({ ...reply, usage: reply.usage.generatedTokens }),
      );
    expect(await replies(together)).toEqual(await replies(alone, { techniques }));
    together.fast.cache.clear();
    expect(together.runtime.sequences.size).toBe(0);
  };
  return fc.assert(
    fc.asyncProperty(
      fc.array(requests, { maxLength: 12, size: 'max' }),
      fc.integer({ min: 4, max: 12 }),
      fc.nat(8),
      property,
    ),
    { seed: 1, numRuns: 40 },
  );
});

test('a shared prefix is computed once, and logits that were read need no second pass', async () => {
  const { runtime, ask } = open();
  await Promise.all(
    ['rules: 12', 'rules: 34', 'rules: 56', 'rules: 12'].map((prompt) => ask({ prompt, ...VERDICT })),
  );
  expect((await ask({ prompt: 'rules: 34', ...VERDICT })).usage.computedPromptTokens).toBe(0);
  expect(runtime.passes).toEqual([['rules: 12'], ['34', '56']]);
});

test('tokens that the choices force are fed in one pass, and charged as if decoded', async () => {
  const { runtime, ask } = open();
  const { text, usage } = await ask({ prompt: 'q', choices: ['13 - 9 left', '13 - 4 left'] });
  expect(runtime.passes).toEqual([['q13 - ']]);
  expect(usage.generatedTokens).toBe(text.length + 1);
});

test('a finished branch leaves the batch, and a waiting one joins at once', async () => {
  const { runtime, ask } = open();
  await Promise.all(
    [1, 3, 3, 3, 1].map((maxTokens, index) => ask({ prompt: String(index), maxTokens, temperature: 0 })),
  );
  expect(runtime.passes.map((rows) => rows.length)).toEqual([4, 4, 3]);
  expect(runtime.passes[1].at(-1)).toBe('4');
});

test('the least recently used prompt is the one evicted', async () => {
  const { ask } = open(3);
  const computed = [];
  for (const prompt of ['aa', 'bb', 'cc', 'aa', 'dd', 'aa', 'bb'])
    computed.push((await ask({ prompt, ...VERDICT })).usage.computedPromptTokens);
  expect(computed).toEqual([2, 2, 2, 0, 2, 0, 2]);
});

test('a cancelled request takes no further pass, and the others go on', async () => {
  const [{ runtime, ask }, stopper] = [open(), new AbortController()];
  const { forward } = runtime;
  runtime.forward = (rows) => (stopper.abort(new Error('stopped')), forward.call(runtime, rows));
  const [cancelled, other] = await Promise.allSettled([
    ask({ prompt: '1', temperature: 0, signal: stopper.signal }),
    ask({ prompt: '2', maxTokens: 3, temperature: 0 }),
  ]);
  expect([cancelled.reason.message, other.status]).toEqual(['stopped', 'fulfilled']);
  expect(runtime.passes.map((rows) => rows.length)).toEqual([2, 1, 1]);
});

test('a reply that ends leaves alone the tokens that its twin still needs', async () => {
  const { runtime, ask } = open();
  await Promise.all([5, 7].map((maxTokens) => ask({ prompt: 'q', maxTokens, temperature: 0 })));
  expect(runtime.passes.flat().join('')).toBe('qaaaaaa');
});

test('a pass that fails fails every waiting request', async () => {
  const { runtime, ask } = open();
  runtime.forward = () => Promise.reject(new Error('device lost'));
  const outcomes = await Promise.allSettled([...'123456'].map((prompt) => ask({ prompt })));
  expect(outcomes.map(({ reason }) => reason.message)).toEqual(Array(6).fill('device lost'));
});

/** Each row writes its own text, to its limit. */
async function sampleWide({ pages, rows, promptTokens, maxTokens }) {
  const { runtime, ask } = open(pages, { tablePages: 2053, maxRows: 32, maxPassTokens: 1024 });
  const { forward } = runtime;
  runtime.forward = async (batch) => {
    await forward.call(
      runtime,
      batch.map((row) => ({ ...row, probes: [] })),
    );
    return batch.flatMap(({ probes }) => probes.map(({ seed }) => [256 + (seed % 9973)]));
  };
  const prompt = 'p'.repeat(promptTokens);
  await Promise.all(Array.from({ length: rows }, (_, seed) => ask({ prompt, seed, maxTokens })));
  const { passes } = runtime;
  const recomputed = passes.flat().join('').length - promptTokens - rows * (maxTokens - 1);
  return { widths: passes.map(({ length }) => length), recomputed };
}

test('16 rows that share 400 tokens write 150 each, side by side, in a real model’s cache', async () => {
  // Qwen3 1.7B's smallest: 4,096 tokens in 448 MiB.
  const { widths, recomputed } = await sampleWide({
    pages: 257,
    rows: 16,
    promptTokens: 400,
    maxTokens: 150,
  });
  expect(widths.filter((rows) => rows > 1)).toEqual(Array(149).fill(16));
  expect(recomputed).toBe(0);
});

test('rows that outgrow the cache take turns, and little of their work is done twice', async () => {
  const { widths, recomputed } = await sampleWide({ pages: 65, rows: 8, promptTokens: 39, maxTokens: 250 });
  expect(widths.length).toBeLessThan((8 * 250) / 3);
  expect(recomputed).toBeLessThan(0.25 * 8 * 250);
});

/** Each pass takes the milliseconds that `cost` gives for its rows. */
async function timed(cost) {
  const opened = open(100, { tablePages: 2053, maxRows: 32, maxPassTokens: 320 });
  const { runtime, fast } = opened;
  const clock = vi.spyOn(performance, 'now');
  onTestFinished(() => clock.mockRestore());
  clock.mockImplementation(() =>
    runtime.passes.reduce((sum, { length }, index) => sum + cost(length, index), 0),
  );
  const speed = await measureDevice(runtime, 320);
  fast.batcher.sizes = new BatchSizes(speed.passTimes);
  runtime.passes.length = 0;
  return { ...opened, speed };
}

test.each([
  [100, { maxRows: 32, maxPassTokens: 8, tablePages: 2053 }],
  [5, { maxRows: 32, tablePages: 2053 }],
  [100, { maxRows: 32 }],
])('timing keeps within %i pages and %j', async (pages, limits) => {
  const runtime = strictRuntime(pages, limits);
  const { passTimes } = await measureDevice(runtime, 32);
  expect([passTimes[0].rows, runtime.freePages()]).toEqual([1, pages]);
});

test('a reply’s room ends with the cache, where that is smaller than the context', () => {
  const { fast } = open(5);
  const roomFor = (length) => fast.roomFor({ messages: [{ content: 'a'.repeat(length) }], maxTokens: 20 });
  expect([roomFor(10), roomFor(60)]).toEqual([20, 5]);
  expect(() => roomFor(65)).toThrow(/65/);
});

test.each([
  ['cost no more than a row', () => 20, [12]],
  ['were delayed in the first timings', (rows, pass) => (rows === 16 && pass < 20 ? 90 : 20), [12]],
  ['jump in cost above 8 rows', (rows) => (rows > 8 ? 300 : 15 + 5 * rows), [8, 4]],
  ['pay only when they are large', (rows) => (rows > 1 ? 300 : 20), Array(12).fill(1)],
  ['never pay', (rows) => 20 * rows ** 2, Array(12).fill(1)],
])('where batches %s, twelve rows are split to suit', async (_, cost, widths) => {
  const { runtime, ask } = await timed(cost);
  expect(runtime.sequences.size).toBe(0);
  await Promise.all([...'abcdefghijkl'].map((prompt) => ask({ prompt, maxTokens: 1 })));
  expect(runtime.passes.map(({ length }) => length)).toEqual(widths);
});

test('timing stops at the first size that takes too long, and no batch is larger', async () => {
  const { speed, fast } = await timed((rows) => 400 + 125 * rows);
  expect(speed.passTimes.map(({ rows }) => rows)).toEqual([1, 2, 4]);
  expect(speed.decodeTokensPerSecond).toBeCloseTo(1 / 0.525);
  expect(fast.batcher.sizes.largest).toBe(4);
});

test('whatever passes cost, the batches chosen take no longer than single rows', () => {
  const rises = fc.array(fc.nat(60), { minLength: 32, maxLength: 32 });
  const property = fc.property(rises, fc.integer({ min: 1, max: 64 }), (steps, pending) => {
    const cost = (rows) => steps.slice(0, rows).reduce((sum, step) => sum + step, 1);
    const sizes = new BatchSizes([1, 2, 4, 8, 16, 32].map((rows) => ({ rows, seconds: cost(rows) })));
    let total = 0;
    for (let left = pending; left > 0; left -= sizes.batchFor(left)) total += cost(sizes.batchFor(left));
    expect(total).toBeLessThanOrEqual(pending * cost(1));
  });
  fc.assert(property, { seed: 1 });
});

test('passes shrink to suit a slow device', async () => {
  const [{ runtime, ask }, clock] = [open(), vi.spyOn(performance, 'now')];
  onTestFinished(() => clock.mockRestore());
  // Each token takes 40 ms.
  clock.mockImplementation(() => 40 * runtime.passes.flat().join('').length);
  await ask({ prompt: 'x'.repeat(54), ...VERDICT });
  expect(runtime.passes.map(([tokens]) => tokens.length)).toEqual([24, 20, 10]);
});

test("a reply ends before the request's stop string", async () => {
  const { ask } = open();
  expect(await ask({ prompt: 'a', temperature: 0, stop: ['aaa'] })).toMatchObject({
    text: '',
    cutOff: false,
    usage: { generatedTokens: 3 },
  });
});
